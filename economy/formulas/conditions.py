"""A team's check, compiled: its condition, and the formulas in the holes of its message."""

from dataclasses import dataclass

from economy.formulas.compiling import Formula, compiled
from economy.formulas.names import unknown
from economy.formulas.parsing import parse, written
from economy.formulas.rewriting import Rewrite
from economy.formulas.syntax import BadFormula, Name, Span, Word, walk
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.team_rules import RowCheck
from economy.text.holes import Hole, split_at_holes
from economy.text.messages import Explained, Message, excerpt

_MOST_HOLES = 20


class BadCheck(Explained):
    def __init__(self, column: str, message: Message) -> None:
        super().__init__(message)
        # Of the table `checks`.
        self.column = column


@dataclass(frozen=True)
class Shown:
    """What fills a hole."""

    formula: Formula
    # Where the hole only names a cell, which then reads as it does in the grid.
    column: Column | None


@dataclass(frozen=True)
class CompiledCheck:
    """Equal while it is compiled as before, so that its rows' results are kept."""

    table: Table[Row]
    condition: Formula
    # The cells and constants that the condition names, each by itself.
    inputs: tuple[Formula, ...]
    # The message: before, between and after its holes.
    texts: tuple[str, ...]
    holes: tuple[Shown, ...]


def compiled_check(snapshot: Snapshot, check: RowCheck) -> CompiledCheck:
    """Raises BadCheck."""
    if (table := snapshot.tables.get(check.table)) is None:
        problem = Message("There is no table “{name}”.", name=excerpt(check.table))
        raise BadCheck("table", unknown(problem, Word(Span(0, 0), check.table), snapshot.tables).problem)
    try:
        condition = compiled(snapshot, table.name, check.condition)
    except BadFormula as bad:
        raise BadCheck("condition", bad.message) from None
    texts, holes = split_at_holes(check.message)
    if len(holes) > _MOST_HOLES:
        raise BadCheck("message", Message("A message can name at most {limit} cells.", limit=_MOST_HOLES))
    shown = tuple(_shown(snapshot, table, hole) for hole in holes)
    return CompiledCheck(table, condition, _inputs(snapshot, table, check.condition), tuple(texts), shown)


def fault_of(snapshot: Snapshot, check: RowCheck) -> BadCheck | None:
    try:
        compiled_check(snapshot, check)
    except BadCheck as bad:
        return bad
    return None


def _inputs(snapshot: Snapshot, table: Table[Row], condition: str) -> tuple[Formula, ...]:
    names = (node for node in walk(parse(condition)) if isinstance(node, Name))
    inputs = []
    for text in dict.fromkeys(condition[name.span.start : name.span.end] for name in names):
        try:
            inputs.append(compiled(snapshot, table.name, text))
        except BadFormula:
            continue  # A whole column is no one value.
    return tuple(inputs)


def with_holes_rewritten(message: str, rewrite: Rewrite) -> str:
    for hole in reversed(split_at_holes(message).holes):
        if (new := rewrite(old := _hole_formula(hole.text))) != old:
            message = message[: hole.start] + new + message[hole.start + len(hole.text) :]
    return message


def _hole_formula(text: str) -> str:
    """The braces show where a name ends, so `{Max HP}` does without brackets."""
    words = text.split()
    return written(" ".join(words)) if len(words) > 1 and all(word.isalnum() for word in words) else text


def _shown(snapshot: Snapshot, table: Table[Row], hole: Hole) -> Shown:
    text = _hole_formula(hole.text)
    try:
        formula = compiled(snapshot, table.name, text)
    except BadFormula as bad:
        within = bad.span if text == hole.text else Span(0, len(hole.text))
        placed = BadFormula(bad.problem, Span(hole.start + within.start, hole.start + within.end))
        raise BadCheck("message", placed.message) from None
    is_cell = isinstance(parse(text), Name) and len(formula.inputs) == 1
    return Shown(formula, formula.inputs[0].source.column if is_cell else None)
