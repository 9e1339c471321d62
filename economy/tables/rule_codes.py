"""What each built-in rule is about, for where only its code is at hand."""

from collections.abc import Mapping
from dataclasses import dataclass

from economy.tables.schema import Schema
from economy.text.messages import Message


@dataclass(frozen=True)
class RuleCode:
    # What the rule finds, in a sentence without figures.
    title: Message
    # What its findings are until a team says otherwise. With both, it depends on the case.
    severities: tuple[str, ...]
    # Set where the export or the runtime would be wrong without it. No team can then change its level.
    fixed_because: Message | None = None


@dataclass(frozen=True)
class RuleCodes:
    """A module's part."""

    by_code: Mapping[str, RuleCode]


def warns(title: Message) -> RuleCode:
    return RuleCode(title, ("warning",))


def blocks(title: Message) -> RuleCode:
    return RuleCode(title, ("error",))


def blocks_or_warns(title: Message) -> RuleCode:
    return RuleCode(title, ("error", "warning"))


def always_blocks(title: Message, because: Message) -> RuleCode:
    return RuleCode(title, ("error",), because)


def rule_codes(schema: Schema) -> dict[str, RuleCode]:
    """Those of modules that are off too."""
    return {code: rule for part in schema.parts(RuleCodes) for code, rule in part.by_code.items()}
