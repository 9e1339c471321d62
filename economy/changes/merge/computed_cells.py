"""Formulas in a merge. What was entered is merged, and the cells that follow a formula are then worked out again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from economy.changes.overriding import with_overrides
from economy.changes.pairing import Pairing
from economy.changes.reshaping import Reshaping
from economy.formulas.order import ComputedColumns, computed_columns
from economy.formulas.rewriting import formula_holders
from economy.formulas.tables import FORMULAS
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table

# Stands for the value of a cell that follows its formula. Whatever the results, two such cells agree.
FOLLOWS: Any = object()
# A table's name, a row and a column's name.
TypedCell = tuple[str, Row, str]


def entered(column: Column, row: Row, computed: frozenset[str]) -> Any:
    return FOLLOWS if column.name in computed and column.name not in row.overrides else column.of(row)


def entered_data(table: Table[Row], row: Row, computed: frozenset[str]) -> list[Any]:
    return [entered(column, row, computed) for column in table.data_columns]


def computed_in_any(*snapshots: Snapshot) -> ComputedColumns:
    found: dict[str, frozenset[str]] = defaultdict(frozenset)
    for snapshot in snapshots:
        for table, names in computed_columns(snapshot).items():
            found[table] |= names
    return dict(found)


def typed_without_formula(base: Snapshot, side: Snapshot, computed: ComputedColumns) -> Iterator[TypedCell]:
    """What a side has entered in a column that only others compute. It overrides their formula, so it is not lost."""
    for name, columns in computed.items():
        if plain := columns - computed_columns(side).get(name, frozenset()):
            old, own = Pairing(base, side).rows(name)
            for column in map(side.tables[name].column_by_name.__getitem__, plain):
                for identity, row in own.items():
                    was, value = old.get(identity), column.of(row)
                    is_as_it_was = value == (column.of(was) if was else column.default)
                    if value != column.blank and (not is_as_it_was or (was and column.name in was.overrides)):
                        yield name, row, column.name


def with_cells_overridden(snapshot: Snapshot, cells: list[TypedCell]) -> Snapshot:
    rows: dict[str, dict[str, Row]] = defaultdict(dict)
    for table, row, name in cells:
        latest = rows[table].get(row.uid, row)
        rows[table][row.uid] = with_overrides(latest, {*latest.overrides, name})
    return snapshot.with_rows(rows)


def formulas_of(snapshot: Snapshot, table: str, column: str | None = None) -> Mapping[str, Mapping[str, Row]]:
    """The rows that go with a table or column when it is deleted, by the name of their own table and by uid."""
    holders: Mapping[str, Mapping[str, Any]] = {
        name: snapshot.by_uid(name) for name in (formula_holders(snapshot) if column is None else [FORMULAS.name])
    }
    return {
        name: {uid: row for uid, row in rows.items() if row.table == table and (column is None or row.column == column)}
        for name, rows in holders.items()
    }


def formulas_changed(base: Snapshot, side: Snapshot, table: str, column: str | None = None) -> bool:
    """Of what the side calls so. Following a rename is no change."""
    renaming = Reshaping(base, side).renaming
    for name, rows in formulas_of(side, table, column).items():
        data_of = side.tables[name].data_of
        old = [data_of(each) for row in base.rows(name) if (each := renaming.carried(name, row))] if rows else []
        if any(data_of(row) not in old for row in rows.values()):
            return True
    return False
