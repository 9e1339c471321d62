"""A snapshot cut down to what its export tells. It gives the same files, so a build machine may have it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

from economy.export.constants import Constants, WorkedOut
from economy.export.definitions import goes_along, shipped_definitions
from economy.export.language_files import shipped_language_rows
from economy.export.left_out import stand_in
from economy.export.own.layout import layouts_of
from economy.tables.columns import Column
from economy.tables.own_tables import OwnColumn, OwnTable
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table

_OF_A_HIDDEN_KEY = ("table", "name", "type", "entry_type", "references", "position", "key_position")


def exported_tables(snapshot: Snapshot) -> list[Table[Row]]:
    """Those whose rows the game gets, without the definitions."""
    reshaped = {table.name for part in snapshot.parts(Constants) for table in part.instead_of}
    return [
        table
        for table in snapshot.active_tables.values()
        if table.ships and not table.defines and (table.constant or table.own or table.name in reshaped)
    ]


def exported_part(snapshot: Snapshot) -> Snapshot:
    """Without notes, formulas, personas, uids, and all else that stays with the team."""
    tables = exported_tables(snapshot)
    rows = {table.name: _cut(table, snapshot[table], _needed_columns(snapshot, table)) for table in tables}
    # The type of a reference lists its target's keys, even while the target's module is off.
    targets = {column.refers_to for table in tables for column in table.shipped_columns}
    for table in snapshot.tables.values():
        if table.name in snapshot.active_tables and goes_along(table):
            rows[table.name] = _cut(table, _definitions(snapshot, table), table.data_columns)
        elif table.name in targets and table.name not in rows and table.ships:
            rows[table.name] = _cut(table, snapshot[table], table.key_columns)
    for table, sent in shipped_language_rows(snapshot).items():
        rows[table.name] = _cut(table, sent, [each for each in table.data_columns if each.name != "translated_from"])
    worked_out = {part.name: part(snapshot) for part in snapshot.parts(WorkedOut)}
    return Snapshot.of(replace(snapshot.declared, worked_out=worked_out), rows)


def _needed_columns(snapshot: Snapshot, table: Table[Row]) -> Collection[Column]:
    """Nested rows find their parent by its key, which they hold themselves."""
    has_children = table.own and layouts_of(snapshot)[table.name].children
    return (*table.shipped_columns, *(table.key_columns if has_children else ()))


def _definitions(snapshot: Snapshot, table: Table[Row]) -> Iterator[Row]:
    shipped = {row.uid: row for row in shipped_definitions(snapshot, table)[0]}
    for row in snapshot[table]:
        if row.uid in shipped:
            yield shipped[row.uid] if isinstance(row, OwnTable) else row
        elif isinstance(row, OwnColumn) and row.key_position is not None and snapshot.tables[row.table].ships:
            # Without it, the rest of the key would pass for a whole one.
            yield OwnColumn(**{name: getattr(row, name) for name in _OF_A_HIDDEN_KEY}, designers_only=True)


def _cut(table: Table[Row], rows: Iterable[Row], columns: Collection[Column]) -> Iterator[Row]:
    kept = {column.name for column in columns}
    declared = [column for column in table.data_columns if not column.custom]
    copied = [column.name for column in declared if column.name in kept]
    stand_ins: dict[str, Any] = {column.name: stand_in(column) for column in declared if column.name not in kept}
    for place, row in enumerate(rows):
        cells: dict[str, Any] = {name: getattr(row, name) for name in copied}
        if table.own:
            cells["row_order"] = (place,)
        extra = {name: cell for name, cell in row.extra.items() if name in kept}
        yield table.row_type(uid=str(place), extra=extra, **stand_ins, **cells)
