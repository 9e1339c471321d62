"""The definitions of tables and columns that go along with the data. What is for designers only stays behind."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol, runtime_checkable

from economy.export.own.layout import shipped_key
from economy.tables.columns import Column
from economy.tables.defined_columns import ColumnsOf
from economy.tables.definitions import ColumnDefinition
from economy.tables.module import MODULE_SWITCHES
from economy.tables.own_tables import OWN_TABLES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.team_rules import CHECKS, RULE_TABLES

# 1.0.0 exported these of a custom column.
_FIRST_FIELDS = ("label", "required", "minimum", "maximum", "choices", "open_choices")


@runtime_checkable
class NamesColumns(Protocol):
    """What defines with rows that could not be read back in without a table and some of its columns."""

    def named_in(self, row: Any) -> tuple[str, set[str]]: ...


def goes_along(table: Table[Row]) -> bool:
    """What a team has changed about the tables and the rules is exported, so that the data can be read back in."""
    return bool(table.defines) or table.name in (MODULE_SWITCHES.name, *RULE_TABLES)


def shipped_definitions(snapshot: Snapshot, table: Table[Row]) -> tuple[Sequence[Row], Sequence[Column]]:
    """The rows and the columns. A column has some thirty fields, so a later one that no row uses is left out."""
    rows: list[Any] = list(snapshot[table])
    if table.name == OWN_TABLES.name:
        named = _hidden_but_named(snapshot)
        shipped = {name for name, each in snapshot.tables.items() if each.ships}
        # A table that is only named stands as one for designers, whatever keeps it back.
        rows = [row if row.name in shipped else replace(row, designers_only=True, about="") for row in rows]
        rows = [row for row in rows if row.name in shipped or row.name in named]
    if table.name == CHECKS.name and snapshot.schema.for_client:
        rows = []  # A check may quote a server-only value.
    if isinstance(table.defines, NamesColumns):
        rows = [row for row in rows if _all_ship(snapshot, *table.defines.named_in(row))]
    if not isinstance(table.defines, ColumnsOf):
        return rows, table.data_columns
    named, owner_of = _hidden_but_named(snapshot), table.defines.owner
    rows = [
        _without_half_a_key(snapshot.tables[owner_of(row)], row)
        for row in rows
        if (not _is_kept_back(snapshot, row) and snapshot.tables[owner_of(row)].ships)
        or (owner_of(row) in named and row.place_in_key is not None)
    ]
    used = [
        column
        for column in table.data_columns
        if column.required or column.name in _FIRST_FIELDS or any(column.of(row) != column.default for row in rows)
    ]
    return rows, used


def withheld_definitions(snapshot: Snapshot, table: Table[Row]) -> set[str]:
    """The uids of the other rows."""
    return snapshot[table].by_uid.keys() - {row.uid for row in shipped_definitions(snapshot, table)[0]}


def _is_kept_back(snapshot: Snapshot, definition: ColumnDefinition) -> bool:
    return definition.designers_only or (definition.server_only and snapshot.schema.for_client)


def _without_half_a_key(owner: Table[Row], definition: Any) -> Any:
    """What is left of a key tells no rows apart, and an import would refuse them as duplicates."""
    if definition.place_in_key is None or not owner.ships or shipped_key(owner):
        return definition
    return replace(definition, key_position=None, required=True)


def _all_ship(snapshot: Snapshot, name: str, columns: set[str]) -> bool:
    table = snapshot.tables[name]
    return table.ships and columns <= {column.name for column in table.shipped_columns}


def _hidden_but_named(snapshot: Snapshot) -> set[str]:
    """Other definitions name these, and could not be read back in without their names and keys."""
    named: set[str] = set()
    holders = ((table, snapshot.schema.column_definitions(table.name)) for table in snapshot.tables.values())
    waiting = [table for table, holder in holders if table.ships and holder and holder.name in snapshot.active_tables]
    while waiting:
        table = waiting.pop()
        names = {column.refers_to for column in (table.shipped_columns if table.ships else table.key_columns)}
        names.add(table.definition.parent if table.definition else None)
        hidden = [other for other in map(snapshot.tables.get, filter(None, names - named)) if other and not other.ships]
        named.update(other.name for other in hidden)
        waiting += hidden
    return named
