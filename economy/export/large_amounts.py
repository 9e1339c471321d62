"""A column of amounts is exported as text once it holds one that a JSON number would not keep."""

from economy.maths.amounts import is_beyond_doubles
from economy.tables.caching import cached
from economy.tables.columns import Column
from economy.tables.patches import flattened
from economy.tables.row_caching import PerRow
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row


def has_large_amounts(snapshot: Snapshot) -> bool:
    return any(columns_in_digits(snapshot, name) for name in snapshot.active_tables)


@cached
def columns_in_digits(snapshot: Snapshot, table_name: str) -> frozenset[str]:
    table = snapshot.tables[table_name]
    columns = tuple(column for column in table.shipped_columns if column.type.any_size)
    if not (columns and table.ships):
        return frozenset()
    return frozenset().union(*flattened(PerRow(table_name, _large_cells, (columns,))(snapshot)).values())


def _large_cells(snapshot: Snapshot, row: Row, columns: tuple[Column, ...]) -> list[str] | None:
    return [column.name for column in columns if is_beyond_doubles(column.of(row))] or None
