"""Brings every computed cell up to date. Only rows whose inputs have changed are worked out again."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from economy.formulas.cells import as_cell, as_reference
from economy.formulas.key_order import neighbours
from economy.formulas.order import Computed, Step, calculation
from economy.tables.caching import Recorder
from economy.tables.row_caching import PerRow
from economy.tables.snapshot import Rows, Snapshot
from economy.tables.table import Row
from economy.tables.values import Value
from economy.text.messages import Explained, Message


@dataclass(frozen=True, slots=True)
class Outcome:
    """A cell whose formula fails keeps the value that it has."""

    value: Value
    failure: Message | None = None


def recalculated(snapshot: Snapshot) -> Snapshot:
    done: list[tuple[Computed, Snapshot]] = []
    for step in calculation(snapshot).steps:
        rows = _run_down(snapshot, step) if step.runs_down else _moved_rows(snapshot, step.columns[0])
        done += [] if step.runs_down else [(step.columns[0], snapshot)]
        snapshot = snapshot.with_rows({step.columns[0].target.table.name: rows})
    # Nothing that a formula reads has been written since its turn, so the rows that moved need no second look.
    for computed, then in done:
        if then is not snapshot:
            found = _departures(then, computed)
            failed = {uid: each for uid, each in found.items() if each.failure}
            _departing(computed).carry_over(then, snapshot, found if len(failed) == len(found) else failed)
    return snapshot


def failures(snapshot: Snapshot, computed: Computed) -> Mapping[str, Message]:
    """By uid."""
    return {uid: each.failure for uid, each in _departures(snapshot, computed).items() if each.failure}


def outcome(snapshot: Snapshot, row: Row, computed: Computed) -> Outcome:
    """What the formula gives for this row, whether or not its cell is overridden."""
    column = computed.target.column
    try:
        value = as_cell(column, computed.formula.result(snapshot, row))
        return Outcome(as_reference(snapshot, column, value) if column.refers_to else value)
    except Explained as error:
        return Outcome(column.of(row), error.message)


def _departures(snapshot: Snapshot, computed: Computed) -> Mapping[str, Outcome]:
    """The few cells that do not hold their formula's result."""
    return _departing(computed)(snapshot)


def _departing(computed: Computed) -> PerRow[Outcome]:
    return PerRow(computed.target.table.name, _departure, (computed,))


def _departure(snapshot: Snapshot, row: Row, computed: Computed) -> Outcome | None:
    column = computed.target.column
    if column.name in row.overrides:
        return None
    found = outcome(snapshot, row, computed)
    return found if found.failure or found.value != column.of(row) else None


def _moves(snapshot: Snapshot, computed: Computed) -> Iterator[tuple[str, Value]]:
    return ((uid, each.value) for uid, each in _departures(snapshot, computed).items() if not each.failure)


def _moved_rows(snapshot: Snapshot, computed: Computed) -> dict[str, Row]:
    table, name = computed.target.table, computed.target.column.name
    rows = snapshot[table].by_uid
    return {uid: table.make_row({name: value}, base=rows[uid]) for uid, value in _moves(snapshot, computed)}


class _Underway(Recorder):
    """The snapshot with the rows that have been worked out so far, without making a new one for each."""

    def __init__(self, snapshot: Snapshot, rows: Rows[Row], done: dict[str, Row]) -> None:
        super().__init__(snapshot)
        self._rows = Rows(rows.table, ChainMap(done, rows.by_uid))  # type: ignore[arg-type]
        self._rows.by_key = rows.by_key

    def stored_rows(self, table_name: str) -> Rows[Row] | None:
        return self._rows if table_name == self._rows.table.name else super().stored_rows(table_name)


def _run_down(snapshot: Snapshot, step: Step) -> dict[str, Row]:
    """From each row that is out of date, on down for as long as results move."""
    table = step.columns[0].target.table
    rows, order = snapshot[table], neighbours(snapshot, table.name)
    starts = {uid for computed in step.columns for uid, _ in _moves(snapshot, computed)}
    done: dict[str, Row] = {}
    underway = _Underway(snapshot, rows, done)
    for uid in sorted(starts, key=order.__getitem__):
        while uid and uid not in done:
            row = stored = rows.by_uid[uid]
            for computed in step.columns:
                if (found := _departure(underway, row, computed)) and not found.failure:
                    row = table.make_row({computed.target.column.name: found.value}, base=row)
            if row is stored:
                break
            done[uid], uid = row, order[uid].after
    return done
