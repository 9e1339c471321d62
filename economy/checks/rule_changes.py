"""How the rules differ between two snapshots: what Review tells, and what needs a publisher."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

from economy.checks.finding import Severity
from economy.formulas.names import Constant, Named, TableColumn
from economy.formulas.rewriting import mentions_in
from economy.formulas.tables import CONSTANTS
from economy.tables.rule_codes import RuleCode, rule_codes
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.team_rules import CHECKS, OFF, RULE_LEVELS, RowCheck, RuleLevel
from economy.text.messages import Message, Wording, excerpt, joined, listing

_STRICTNESS = (OFF, Severity.WARNING, Severity.ERROR)
_LEVEL = RULE_LEVELS.column_by_name["level"]
_LONGEST_QUOTE = 200


@dataclass(frozen=True)
class RuleChange:
    table: Table[Row]
    # As it last was.
    row: Row
    # None for a row that is added or deleted.
    column: str | None
    sentence: Message
    # What was found before may now pass.
    loosens: bool
    needs_publisher: bool


def rule_changes(before: Snapshot, after: Snapshot) -> list[RuleChange]:
    """Those that loosen come first."""
    changes = [*_level_changes(before, after), *_check_changes(before, after)]
    return sorted(changes, key=lambda change: not change.loosens)


def own_level(rule: RuleCode) -> Wording:
    return joined(*map(_LEVEL.choice_label, rule.severities), by=" / ")


def _level_changes(before: Snapshot, after: Snapshot) -> Iterator[RuleChange]:
    old, new = before[RULE_LEVELS].by_key, after[RULE_LEVELS].by_key
    known = rule_codes(after.declared) if old is not new else {}
    for code, rule in sorted(known.items()):
        was, now = old.get((code,)), new.get((code,))
        if (row := now or was) and (was and was.level) != (now and now.level):
            sentence = Message(
                "The rule {code} goes from {was} to {now}. It finds: {title}",
                code=code,
                was=_LEVEL.choice_label(was.level) if was else own_level(rule),
                now=_LEVEL.choice_label(now.level) if now else own_level(rule),
                title=rule.title,
            )
            loosens = min(_strictness(rule, now)) < max(_strictness(rule, was))
            yield RuleChange(RULE_LEVELS, row, "level" if was and now else None, sentence, loosens, True)


def _strictness(rule: RuleCode, row: RuleLevel | None) -> list[int]:
    return list(map(_STRICTNESS.index, (row.level,) if row else rule.severities))


def _check_changes(before: Snapshot, after: Snapshot) -> Iterator[RuleChange]:
    old, new = before[CHECKS], after[CHECKS]
    if old is new and before[CONSTANTS] is after[CONSTANTS] and before.schema is after.schema:
        return
    unpaired = dict(new.by_uid)
    for was in old:
        namesake = new.find(was.id)
        now = new.by_uid.get(was.uid) or (namesake if namesake and namesake.uid not in old.by_uid else None)
        if now is None:
            sentence = Message("The check “{id}” is removed. It asked for: {was}", id=was.id, was=_asking(before, was))
            yield RuleChange(CHECKS, was, None, sentence, True, True)
        else:
            del unpaired[now.uid]
            yield from _changes_of(before, was, after, now)
    for now in sorted(unpaired.values(), key=CHECKS.key_of):
        sentence = Message("The check “{id}” is new. It asks for: {now}", id=now.id, now=_asking(after, now))
        yield RuleChange(CHECKS, now, None, sentence, False, False)


def _changes_of(before: Snapshot, was: RowCheck, after: Snapshot, now: RowCheck) -> Iterator[RuleChange]:
    if was.severity != now.severity:
        label, loosens = _LEVEL.choice_label, now.severity == Severity.WARNING
        sentence = Message(
            "The check “{id}” goes from {was} to {now}.", id=now.id, was=label(was.severity), now=label(now.severity)
        )
        yield RuleChange(CHECKS, now, "severity", sentence, loosens, loosens)
    # Nobody can tell in general whether another condition is weaker, so any other counts as such.
    if all(_meaning(before, was, by) != _meaning(after, now, by) for by in (_name, _identity)):
        sentence = Message(
            "The check “{id}” goes from “{was}” to “{now}”.",
            id=now.id,
            now=_asking(after, now),
            was=_asking(before, was),
        )
        yield RuleChange(CHECKS, now, "table" if was.condition == now.condition else "condition", sentence, True, True)
    elif moved := list(_moved_constants(before, after, now)):
        sentence = Message("The check “{id}” rests on other values: {values}.", id=now.id, values=listing(moved))
        yield RuleChange(CHECKS, now, "condition", sentence, True, False)


def _asking(snapshot: Snapshot, check: RowCheck) -> Wording:
    table = snapshot.tables.get(check.table)
    return joined(table.title if table else check.table, excerpt(check.condition, _LONGEST_QUOTE), by=" › ")


def _meaning(snapshot: Snapshot, check: RowCheck, known_by: Callable[[Snapshot, Named], Hashable]) -> list[Hashable]:
    """Its table and its condition, with what each word names in its place."""
    table = snapshot.tables.get(check.table)
    parts, done = [known_by(snapshot, table) if table else check.table], 0
    for mention in mentions_in(snapshot, check.table, check.condition):
        parts += [check.condition[done : mention.word.span.start].strip(), known_by(snapshot, mention.named)]
        done = mention.word.span.end
    return [*parts, check.condition[done:].strip()]


def _name(snapshot: Snapshot, named: Named) -> Hashable:
    return named.address if isinstance(named, TableColumn) else named.name


def _identity(snapshot: Snapshot, named: Named) -> Hashable:
    """It outlives a rename."""
    if isinstance(named, Constant):
        row = snapshot[CONSTANTS].find(named.name)
        return row and row.uid
    defined = named.column if isinstance(named, TableColumn) else named
    return defined.definition.uid if defined.definition else defined.name


def _moved_constants(before: Snapshot, after: Snapshot, check: RowCheck) -> Iterator[str]:
    mentions = mentions_in(after, check.table, check.condition)
    names = (each.named.name for each in mentions if isinstance(each.named, Constant))
    for now in filter(None, map(after[CONSTANTS].find, dict.fromkeys(names))):
        was = before[CONSTANTS].by_uid.get(now.uid) or before[CONSTANTS].find(now.name)
        if was and was.value != now.value:
            yield f"{now.name} {excerpt(was.value)} → {excerpt(now.value)}"
