"""A snapshot under another's names for tables and columns, so that a rename is one difference and not one a cell."""

from dataclasses import replace
from typing import Any

from economy.changes.pairing import Pairing
from economy.changes.references import follow_table_names
from economy.changes.reshaping import reshape_rows
from economy.formulas.tables import CONSTANTS
from economy.tables.defined_columns import ColumnsOf
from economy.tables.own_tables import OWN_TABLES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table


def with_table_names_of(model: Snapshot, snapshot: Snapshot) -> Snapshot:
    renamed = snapshot.with_rows({OWN_TABLES.name: _renamed(model, snapshot, OWN_TABLES)})
    return snapshot if renamed is snapshot else reshape_rows(snapshot, follow_table_names(snapshot, renamed))


def with_names_of(model: Snapshot, snapshot: Snapshot) -> Snapshot:
    """Of tables, columns and constants."""
    snapshot = with_table_names_of(model, snapshot)
    holders = (table for table in snapshot.declared.tables.values() if isinstance(table.defines, ColumnsOf))
    renamed = snapshot.with_rows({table.name: _renamed(model, snapshot, table) for table in (*holders, CONSTANTS)})
    return snapshot if renamed is snapshot else reshape_rows(snapshot, renamed)


def _renamed(model: Snapshot, snapshot: Snapshot, table: Table[Any]) -> dict[str, Row]:
    """A row keeps its name where the new one is held by a row that the model lacks."""
    if snapshot.by_uid(table.name) is model.by_uid(table.name):
        return {}
    own: Any
    wanted: Any
    own, wanted = Pairing(snapshot, model).rows(table.name)
    renamed = {
        row.uid: replace(row, name=wanted[identity].name)
        for identity, row in own.items()
        if identity in wanted and wanted[identity].name != row.name
    }
    while True:
        held = {table.key_of(row) for row in own.values() if row.uid not in renamed}
        free = {uid: row for uid, row in renamed.items() if table.key_of(row) not in held}
        if len(free) == len(renamed):
            return free
        renamed = free
