"""What a change of definitions would do to the rows, worked out before it is saved."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from typing import ClassVar, NamedTuple

from economy.changes import Edit, Plan, Problem, Refused, plan_edits
from economy.changes.planning import shaped_by
from economy.changes.reshaping import Reshaping
from economy.tables.columns import Column
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Wording


class Cell(NamedTuple):
    """Where the grid shows it now, which a link leads to."""

    table: Table[Row]
    uid: str
    column: str | None


class Unfit(NamedTuple):
    cell: Cell
    problem: Problem


class Converted(NamedTuple):
    cell: Cell
    before: str
    after: str


@dataclass
class Trial:
    most_lines: ClassVar[int] = 100
    snapshot: Snapshot
    edits: list[Edit] = field(default_factory=list)
    # None when it cannot be saved.
    plan: Plan | None = None
    # Those of the definitions themselves.
    problems: list[Problem] = field(default_factory=list)
    # The cells that would not fit them.
    unfit: list[Unfit] = field(default_factory=list)
    # Wherever a value would read differently.
    converted: list[Converted] = field(default_factory=list)
    # The rows of a table that would be deleted.
    lost: list[str] = field(default_factory=list)
    # Someone has deleted the definition since its form was opened.
    gone: bool = False

    @property
    def changes_values(self) -> bool:
        return bool(self.converted or self.lost)

    @property
    def fingerprint(self) -> str:
        shown = [(each.cell.uid, each.before, each.after) for each in self.converted]
        return sha256(ascii((sorted(shown), sorted(self.lost))).encode()).hexdigest()

    @property
    def first_unfit(self) -> list[tuple[Wording, Cell, Problem]]:
        return [(self._title(each.cell), *each) for each in self.unfit[: self.most_lines]]

    @property
    def first_converted(self) -> list[tuple[Wording, Converted]]:
        return [(self._title(each.cell), each) for each in self.converted[: self.most_lines]]

    def _title(self, cell: Cell) -> Wording:
        row = self.snapshot[cell.table].by_uid.get(cell.uid)
        return row_title(self.snapshot, cell.table, row) if row else ""


def tried(snapshot: Snapshot, edits: list[Edit]) -> Trial:
    trial = Trial(snapshot, edits)
    try:
        trial.plan = plan_edits(snapshot, edits)
    except Refused as refused:
        reshaping = Reshaping(snapshot, shaped_by(snapshot, edits))
        old_names = {new.name: old for old, new in reshaping.tables.items() if new and new.customisable}
        for problem in refused.problems:
            if problem.uid and (old := old_names.get(problem.table)):
                renamed = (was for was, each in reshaping.columns(old).items() if each and each.name == problem.column)
                trial.unfit.append(Unfit(Cell(snapshot.tables[old], problem.uid, next(renamed, None)), problem))
            else:
                trial.problems.append(problem)
        return trial
    reshaping = Reshaping(snapshot, trial.plan.after)
    for name in reshaping.changed:
        if table := reshaping.tables[name]:
            trial.converted += _converted(reshaping, snapshot.tables[name], table)
        else:
            trial.lost += snapshot.by_uid(name)
    return trial


def _converted(reshaping: Reshaping, old_table: Table[Row], table: Table[Row]) -> Iterator[Converted]:
    successors, new_rows = reshaping.columns(old_table.name), reshaping.after.by_uid(table.name)
    pairs: list[tuple[Column | None, Column | None]]
    pairs = [(old_table.column_by_name[was], new) for was, new in successors.items()]
    kept = {new.name for new in successors.values() if new}
    pairs += [(None, new) for new in table.columns if new.custom and new.name not in kept]
    for old, new in pairs:
        if old and new and old == new and not old.refers_to:
            continue
        for row in reshaping.before[old_table]:
            was, now = _shown(old, row), _shown(new, new_rows[row.uid])
            if was != now:
                yield Converted(Cell(old_table, row.uid, old.name if old else None), was, now)


def _shown(column: Column | None, row: Row) -> str:
    """A new column that starts empty changes nothing, even if its empty cell reads “no”."""
    return column.type.show(column.of(row)) if column and column.name in row.extra else ""
