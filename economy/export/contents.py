"""Every constant of a snapshot, in the order in which the files hold them."""

from collections.abc import Iterator, Sequence

from economy.export.constants import Constant, Constants, FirstVersion
from economy.export.definitions import goes_along, shipped_definitions
from economy.export.field_names import field_name
from economy.export.format_version import format_version
from economy.export.json_text import EncodedRows, literal
from economy.export.left_out import left_out_constant, left_out_functions
from economy.export.own.constants import own_constants
from economy.export.rows import encoded_objects, fields_of
from economy.tables import data_types as types
from economy.tables.caching import cached
from economy.tables.columns import Column
from economy.tables.module import ALWAYS, MODULE_SWITCHES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table


def constants_of(snapshot: Snapshot) -> Iterator[Constant]:
    tables, parts = snapshot.active_tables.values(), snapshot.parts(Constants)
    reshaped = {table.name for part in parts for table in part.instead_of}
    first = {MODULE_SWITCHES.name, *(table.name for part in snapshot.parts(FirstVersion) for table in part.tables)}
    number = format_version(snapshot)
    yield Constant("formatVersion", number, types.Field(types.Exactly(number)), in_first_version=True)
    if snapshot.schema.for_client:
        yield left_out_constant(left_out_functions(snapshot))
    yield from (version for part in parts for version in part.versions)
    for table in tables:
        if table.constant and table.ships and table.name not in reshaped:
            yield Constant(table.constant, *_rows(snapshot, table.name), table.module, table.name in first)
    for part in parts:
        yield from part.make(snapshot)
    # A look-up has no room for a team's columns.
    for table in tables:
        if table.name in reshaped and any(column.custom for column in table.shipped_columns):
            yield Constant(table.name.upper(), *_custom_cells(snapshot, table.name))
    yield from own_constants(snapshot)
    for table in tables:
        if goes_along(table) and (found := _definitions(snapshot, table.name)):
            yield Constant(table.name.upper(), *found, ALWAYS, table.name in first)


@cached
def _rows(snapshot: Snapshot, table_name: str) -> tuple[object, types.Field]:
    table = snapshot.tables[table_name]
    return encoded_objects(snapshot, table, table.shipped_columns), _list_of(snapshot, table, table.shipped_columns)


@cached
def _custom_cells(snapshot: Snapshot, table_name: str) -> tuple[object, types.Field]:
    table = snapshot.tables[table_name]
    columns = [column for column in table.shipped_columns if column.key or column.custom]
    return encoded_objects(snapshot, table, columns), _list_of(snapshot, table, columns, custom=True)


@cached
def _definitions(snapshot: Snapshot, table_name: str) -> tuple[object, types.Field] | None:
    table = snapshot.tables[table_name]
    rows, columns = shipped_definitions(snapshot, table)
    fields = {field_name(column.name): column for column in columns}
    encoded = EncodedRows(literal({field: each.of(row) for field, each in fields.items()}).encode() for row in rows)
    comes_and_goes = table.module == ALWAYS and table.name != MODULE_SWITCHES.name
    return (encoded, _list_of(snapshot, table, columns, comes_and_goes)) if rows else None


def _list_of(snapshot: Snapshot, table: Table[Row], columns: Sequence[Column], custom: bool = False) -> types.Field:
    record = types.Record(fields_of(snapshot, table, columns))
    return types.Field(types.ListOf(types.Named(f"{table.row_type.__name__}Def", record)), [], custom)
