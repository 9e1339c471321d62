"""What formulas may never leave in a draft: one that means nothing, an override of none, a row that cannot be."""

from collections.abc import Iterator, Sequence

from economy.changes.diff import RowChange
from economy.changes.edits import Problem
from economy.changes.overriding import with_overrides
from economy.formulas.order import calculation, computed_columns
from economy.formulas.recalculation import outcome
from economy.formulas.tables import FORMULAS
from economy.tables.patches import changed_keys
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.text.messages import Message, joined


def formula_problems(before: Snapshot, after: Snapshot) -> Iterator[Problem]:
    """A fault that was there already, as a new version's column can make one, is a finding and stops no edit."""
    for uid, fault in calculation(after).faults.items():
        row, was = after[FORMULAS].by_uid[uid], before[FORMULAS].by_uid.get(uid)
        if row != was:
            yield Problem(FORMULAS.name, uid, "formula", fault, row.formula)
        elif uid not in calculation(before).faults:
            place = joined(row.table, row.column, by=".")
            message = Message("The formula of {column} would break. {problem}", column=place, problem=fault)
            yield Problem(FORMULAS.name, uid, "formula", message, row.formula)


def without_idle_overrides(before: Snapshot, after: Snapshot) -> Snapshot:
    """Where the formula has gone, a cell is a plain value again."""
    was, now = computed_columns(before), computed_columns(after)
    freed: dict[str, dict[str, Row]] = {}
    for name in after.tables:
        rows, computed = after.by_uid(name), now.get(name, frozenset())
        lost_one = was is not now and not was.get(name, computed) <= computed
        suspects = rows.values() if lost_one else map(rows.get, changed_keys(before.by_uid(name), rows))
        freed[name] = {
            row.uid: with_overrides(row, computed.intersection(row.overrides))
            for row in suspects
            if row and row.overrides and not computed.issuperset(row.overrides)
        }
    return after.with_rows(freed)


def computed_row_problems(after: Snapshot, changes: Sequence[RowChange], known: Sequence[Problem]) -> Iterator[Problem]:
    """A row of a table with formulas can be judged only with their results."""
    if not (computed := computed_columns(after)):
        return
    refused, by_address = {problem.uid for problem in known}, calculation(after).by_address
    required = {
        name: [column for column in after.tables[name].columns if column.required and column.name in names]
        for name, names in computed.items()
    }
    for change in changes:
        if (row := change.after) is None or change.table not in computed or row.uid in refused:
            continue
        empty = [column for column in required[change.table] if column.of(row) is None]
        for column in empty:
            if (formula := by_address.get((change.table, column.name))) is not None:
                message = Message(
                    "{column} needs a value, and its formula gives none. {problem}",
                    column=column.label,
                    problem=outcome(after, row, formula).failure or "",
                )
                yield Problem(change.table, row.uid, column.name, message)
        for name, message in () if empty else row.problems():
            yield Problem(change.table, row.uid, name, message, getattr(row, name))
