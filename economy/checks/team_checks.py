"""The findings of a team's own checks."""

from collections.abc import Iterator
from dataclasses import dataclass

from economy.checks.finding import Finding, Place, Severity
from economy.formulas.compiling import Formula
from economy.formulas.conditions import BadCheck, CompiledCheck, Shown, compiled_check
from economy.formulas.operands import as_text, as_truth
from economy.tables.row_caching import PerRow
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.tables.team_rules import CHECKS, RowCheck
from economy.tables.wording import quoted
from economy.text.messages import Explained, Message, Wording, excerpt, joined

_ADVICE = Message("Change the row, or have a publisher change the check.")


def failed_checks(snapshot: Snapshot) -> Iterator[Finding]:
    for check in snapshot[CHECKS]:
        try:
            findings = findings_of(snapshot, check)
        except BadCheck as bad:
            yield _broken(check, bad)
        else:
            yield from findings if check.table in snapshot.active_tables else ()


def findings_of(snapshot: Snapshot, check: RowCheck) -> list[Finding]:
    """In the order of the rows. Only those that a change touches are tried again. Raises BadCheck."""
    compiled = compiled_check(snapshot, check)
    effect = Message("The check “{id}” asks for: {condition}", id=check.id, condition=excerpt(check.condition, 200))
    asked = _Asked(check.id, Severity(check.severity), compiled, _marked_column(compiled), effect)
    return PerRow(check.table, _finding, (asked,)).in_order(snapshot)


@dataclass(frozen=True)
class _Asked:
    code: str
    severity: Severity
    check: CompiledCheck
    column: str | None
    effect: Message


def _marked_column(check: CompiledCheck) -> str | None:
    """The first that the condition reads. If the message names one of those, it is likelier to be the one at fault."""
    tested, told = _own_columns(check.condition), _own_columns(*(hole.formula for hole in check.holes))
    naming = [column.name for column in check.table.key_columns]
    choices = [*(name for name in told if name in tested and name not in naming), *tested, *naming]
    return next(iter(choices), None)


def _own_columns(*formulas: Formula) -> list[str]:
    return [read.source.column.name for formula in formulas for read in formula.inputs if read.rows != "other"]


def _finding(snapshot: Snapshot, row: Row, asked: _Asked) -> Finding | None:
    check = asked.check
    try:
        if as_truth(check.condition.result(snapshot, row)):
            return None
        said = _message(snapshot, row, check) or Message("It fails the check “{id}”.", id=asked.code)
    except Explained as error:
        said = Message("The check “{id}” cannot be worked out. {why}", id=asked.code, why=error.message)
    problem = Message("{item}: {problem}", item=row_title(snapshot, check.table, row), problem=said)
    evidence = tuple(_text(snapshot, row, each) for each in check.inputs)
    place = Place(check.table, row, asked.column)
    return Finding(asked.code, asked.severity, place, problem, asked.effect, _ADVICE, evidence)


def _message(snapshot: Snapshot, row: Row, check: CompiledCheck) -> Wording:
    first, *others = check.texts
    filled = (_filling(snapshot, row, hole) for hole in check.holes)
    return (
        joined(first, *(part for pair in zip(filled, others, strict=True) for part in pair), by="") if others else first
    )


def _filling(snapshot: Snapshot, row: Row, hole: Shown) -> Wording:
    if hole.column:
        text = quoted(hole.column.of(row), hole.column) or "—"
        # The team's sentence writes the unit itself.
        return text.removesuffix("%") if isinstance(text, str) and hole.column.numeric else text
    return excerpt(_text(snapshot, row, hole.formula)) or "—"


def _text(snapshot: Snapshot, row: Row, formula: Formula) -> str:
    try:
        return as_text(formula.result(snapshot, row))
    except Explained:
        return "?"


def _broken(check: RowCheck, bad: BadCheck) -> Finding:
    return Finding(
        "check-broken",
        Severity.ERROR,
        Place(CHECKS, check, bad.column),
        Message("The check “{id}” cannot be worked out. {why}", id=check.id, why=bad.message),
        Message("Rows that fail it would go unnoticed."),
        Message("Have a publisher mend or delete the check."),
    )
