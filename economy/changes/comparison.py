"""Two snapshots, compared for people: cell by cell, in key order, with percentages."""

from dataclasses import dataclass

from economy.changes.pairing import Pairing
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import BOOKKEEPING, PROVENANCE, Row, Table
from economy.tables.values import Value
from economy.tables.wording import worded
from economy.text.messages import Wording


@dataclass(frozen=True, slots=True)
class Difference:
    """One changed cell or, with no column, one row that was added or deleted."""

    table: Table[Row]
    # As it last was.
    row: Row
    column: Column | None
    # For a whole row, its data or None.
    before: Value | dict[str, Value]
    after: Value | dict[str, Value]

    @property
    def key(self) -> str:
        return self.table.key_text(self.row)

    @property
    def worded(self) -> list[Wording]:
        """The cell before and after."""
        return [worded(value, self.column, self.table) for value in (self.before, self.after)]

    @property
    def column_name(self) -> str | None:
        return self.column.name if self.column else None

    @property
    def added(self) -> bool:
        return self.column is None and self.before is None

    @property
    def deleted(self) -> bool:
        return self.column is None and self.after is None

    @property
    def percent(self) -> float | None:
        """The change of an amount, relative to what it was. Keys, references and positions are not amounts."""
        column, before, after = self.column, self.before, self.after
        if column is None or not column.numeric or column.key or column.refers_to or column.is_position:
            return None
        if isinstance(before, int | float) and isinstance(after, int | float) and before:
            return (after - before) / abs(before) * 100
        return None


def compare(before: Snapshot, after: Snapshot) -> list[Difference]:
    pairing = Pairing(before, after)
    differences = []
    for name, table in (dict(before.tables) | dict(after.tables)).items():
        if before.by_uid(name) is after.by_uid(name):
            continue
        old_table = before.tables.get(name, table)
        columns = {**table.column_by_name, **old_table.column_by_name, **table.column_by_name}.values()
        old, new = pairing.rows(name)
        found = [
            Difference(table, row, None, old_table.data_of(row), None) for each, row in old.items() if each not in new
        ]
        for identity, row in new.items():
            if (was := old.get(identity)) is None:
                found.append(Difference(table, row, None, None, table.data_of(row)))
            elif not row.same_as(was):
                cells = [
                    Difference(table, row, column, left, right)
                    for column in columns
                    if (left := column.of(was)) != (right := column.of(row)) or type(left) is not type(right)
                ]
                found += _without_bookkeeping(cells)
        differences += sorted(found, key=lambda difference: table.order_of(difference.row))
    return differences


def _without_bookkeeping(cells: list[Difference]) -> list[Difference]:
    if any(cell.column and cell.column.name not in PROVENANCE for cell in cells):
        return [cell for cell in cells if cell.column and cell.column.name not in BOOKKEEPING]
    return cells
