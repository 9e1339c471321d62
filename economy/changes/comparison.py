"""Two snapshots, compared for people: cell by cell, in key order, with percentages."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from economy.changes.overriding import override_note
from economy.changes.pairing import Pairing
from economy.changes.renaming import with_names_of, with_table_names_of
from economy.formulas.order import computed_columns
from economy.formulas.tables import CONSTANTS
from economy.maths.amounts import as_double, subtract_amounts
from economy.tables.columns import Column, whole
from economy.tables.own_tables import OWN_TABLES
from economy.tables.snapshot import Snapshot
from economy.tables.table import BOOKKEEPING, PROVENANCE, Row, Table
from economy.tables.values import Value
from economy.tables.wording import gists, worded
from economy.text.messages import Message, Wording

# Stands for a column where a row of an own table has moved.
ROW_ORDER = replace(whole(Message("Place in the table"), is_position=True), name="row_order")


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
    # Where the column has a formula, whether the cell follows or overrides it.
    formula_note: Wording = ""
    # For a changed cell, its row before.
    was: Row | None = field(default=None, compare=False)

    @property
    def key(self) -> str:
        return self.table.key_text(self.row)

    @property
    def worded(self) -> list[Wording]:
        """The cell before and after, or what the row comes to where its cells say little."""
        values = (self.before, self.after)
        return gists(self.column, self.was, self.row) or [worded(each, self.column, self.table) for each in values]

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
            change = as_double(subtract_amounts(after, before)) / abs(before) * 100
            return change if math.isfinite(change) else None
        return None


def compare(before: Snapshot, after: Snapshot) -> list[Difference]:
    """A renamed table, column or constant is one difference, in its definition."""
    tables_named, all_named = with_table_names_of(after, before), with_names_of(after, before)
    differences = []
    for name, table in (dict(all_named.tables) | dict(after.tables)).items():
        old = (
            before
            if name == OWN_TABLES.name
            else tables_named
            if table.defines or name == CONSTANTS.name
            else all_named
        )
        differences += table_differences(old, after, table)
    return differences


def table_differences(before: Snapshot, after: Snapshot, table: Table[Row]) -> list[Difference]:
    """Of the table that has this name in both."""
    if before.by_uid(table.name) is after.by_uid(table.name):
        return []
    found = _differences(Pairing(before, after), before.tables.get(table.name, table), table)
    return sorted(found, key=lambda difference: table.order_of(difference.row))


def _differences(pairing: Pairing, old_table: Table[Row], table: Table[Row]) -> Iterator[Difference]:
    columns = {**table.column_by_name, **old_table.column_by_name, **table.column_by_name}.values()
    old, new = pairing.rows(table.name)
    computed = computed_columns(pairing.snapshots[1]).get(table.name, frozenset())
    for identity, row in old.items():
        if identity not in new:
            yield Difference(table, row, None, old_table.data_of(row), None)
    for identity, row in new.items():
        if (was := old.get(identity)) is None:
            yield Difference(table, row, None, None, table.data_of(row))
        elif not row.same_as(was):
            cells = [
                Difference(table, row, column, left, right, was=was)
                for column in columns
                if (left := column.of(was)) != (right := column.of(row)) or type(left) is not type(right)
            ]
            yield from _without_bookkeeping(
                _with_formula_notes(table, was, row, cells, computed) if computed else cells
            )
    if table.own:
        yield from _moves(table, old, new)


def _with_formula_notes(
    table: Table[Row], was: Row, row: Row, cells: list[Difference], computed: frozenset[str]
) -> list[Difference]:
    """Overriding is a difference even where the value stays."""
    switched = computed.intersection({*was.overrides} ^ {*row.overrides}) - {each.column_name for each in cells}
    same = (table.column_by_name[name] for name in sorted(switched))
    return [
        replace(each, formula_note=override_note(was, row, name, computed) or Message("Computed"))
        if (name := each.column_name or "") in computed
        else each
        for each in (*cells, *(Difference(table, row, column, column.of(row), column.of(row)) for column in same))
    ]


def _moves(table: Table[Row], old: Mapping[str, Row], new: Mapping[str, Row]) -> Iterator[Difference]:
    """Each row that has been given another place, by its number among the rows that both have."""
    shared = old.keys() & new.keys()
    if placed := [each for each in shared if table.order_of(old[each])[0] != table.order_of(new[each])[0]]:
        was, now = (
            {each: number for number, each in enumerate(sorted(shared, key=lambda each: table.order_of(rows[each])), 1)}
            for rows in (old, new)
        )
        yield from (
            Difference(table, new[each], ROW_ORDER, was[each], now[each]) for each in placed if was[each] != now[each]
        )


def _without_bookkeeping(cells: list[Difference]) -> list[Difference]:
    if any(cell.column and cell.column.name not in PROVENANCE for cell in cells):
        return [cell for cell in cells if cell.column and cell.column.name not in BOOKKEEPING]
    return cells
