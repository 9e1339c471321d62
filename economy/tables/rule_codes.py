"""What each built-in rule is about, for where only its code is at hand."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

from economy.tables.schema import Schema
from economy.text.messages import Message

LIVE_RELEASE = "the release that players have"


@dataclass(frozen=True)
class RuleCode:
    # What the rule finds, in a sentence without figures.
    title: Message
    # What its findings are until a team says otherwise. With both, it depends on the case.
    severities: tuple[str, ...]
    # Set where the export or the runtime would be wrong without it. No team can then change its level.
    fixed_because: Message | None = None
    # What it reads that shop-data.json lacks, in the words of `validate --file`, which therefore cannot run it.
    needs_unexported: str = ""

    def needing(self, unexported: str) -> "RuleCode":
        return replace(self, needs_unexported=unexported)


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


def rule_codes(schema: Schema, modules: Container[str] | None = None) -> dict[str, RuleCode]:
    """Those of modules that are off too, unless `modules` are named."""
    return {code: rule for part in schema.parts(RuleCodes, modules) for code, rule in part.by_code.items()}
