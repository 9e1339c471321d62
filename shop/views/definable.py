"""The tables that a form for a column's definition offers."""

from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table


def data_tables(snapshot: Snapshot) -> list[Table[Row]]:
    """Those that are on and can have a team's columns."""
    return [table for table in snapshot.active_tables.values() if snapshot.schema.column_definitions(table.name)]


def referable_tables(snapshot: Snapshot) -> list[Table[Row]]:
    return [table for table in data_tables(snapshot) if table.can_be_referred_to]
