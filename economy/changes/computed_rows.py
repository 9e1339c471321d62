"""Rows that follow from other rows. They are written in the same change set, so all else sees plain values."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from economy.changes.diff import RowChange
from economy.changes.edits import Problem
from economy.changes.formula_integrity import without_idle_overrides
from economy.changes.references import follow_references
from economy.formulas.order import computed_columns
from economy.formulas.recalculation import recalculated
from economy.formulas.tables import FORMULAS
from economy.tables.patches import changed_keys
from economy.tables.provenance import after_changing
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.text.messages import Message

_MOST_TURNS = 10


@dataclass
class Computed:
    # By table and uid, as `Snapshot.with_rows` takes them.
    rows: Mapping[str, Mapping[str, Row | None]] = field(default_factory=dict)
    # Cells from which nothing can be computed.
    problems: list[Problem] = field(default_factory=list)
    # Computed cells that were given another value, which `rows` puts right.
    overruled: list[Problem] = field(default_factory=list)
    # Refused only in a row that is entered. An undo or a merge may bring it, and a rule then finds it.
    if_entered: list[Problem] = field(default_factory=list)


@dataclass(frozen=True)
class ComputedRows:
    """A module's part: from the snapshots before and after some edits to what follows. It runs while it is off too."""

    compute: Callable[[Snapshot, Snapshot], Computed]
    # Not in a merge or an undo, whose changes would be mistaken for edits made in view of the present rows.
    only_when_entered: bool = False


def with_results_unstated(before: Snapshot, after: Snapshot) -> Snapshot:
    """A row whose results have moved is no longer what the design stated."""
    moved: dict[str, dict[str, Row]] = defaultdict(dict)
    for name, columns in computed_columns(after).items():
        old, new, table = before.by_uid(name), after.by_uid(name), after.tables[name]
        for uid in changed_keys(old, new):
            was, row = old.get(uid), new.get(uid)
            if was and row and was.source == row.source == "stated":
                cells = RowChange(name, was, row).cells()
                if differing := [each for each in columns & cells.keys() if cells[each][0] != cells[each][1]]:
                    moved[name][uid] = table.make_row(after_changing(table, row, differing), base=row)
    unstated = after.with_rows(moved)
    return after if unstated is after else recalculated(unstated)


def with_computed_rows(before: Snapshot, after: Snapshot, *, entered: bool) -> tuple[Snapshot, list[Computed]]:
    """Formulas and the modules' parts take turns, since each may read what the other writes."""
    results = []
    after = without_idle_overrides(before, after)
    for _ in range(_MOST_TURNS):
        after = calculated = recalculated(after)
        for part in (each for each in after.declared.parts(ComputedRows) if entered or not each.only_when_entered):
            results.append(part.compute(before, after))
            if (written := after.with_rows(results[-1].rows)) is not after:
                after = follow_references(after, written)
        if after is calculated or not after[FORMULAS] or any(each.problems for each in results):
            return after, results
        before = after
    message = Message("The formulas and the rows that are supplied from their results keep changing each other.")
    return after, [*results, Computed(problems=[Problem(FORMULAS.name, after[FORMULAS].uids[0], "formula", message)])]
