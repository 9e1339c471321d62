"""A table's rows as the game gets them, and their types."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace

from economy.export.field_names import capital, field_name
from economy.export.json_text import EncodedRows, literal
from economy.export.large_amounts import columns_in_digits
from economy.export.own.layout import layouts_of, shipped_key
from economy.tables import data_types as types
from economy.tables.caching import cached
from economy.tables.columns import Column
from economy.tables.patches import flattened
from economy.tables.row_caching import PerRow
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import show_value


def encoded_rows(snapshot: Snapshot, table_name: str, encode: Callable[..., bytes], *more: Hashable) -> EncodedRows:
    """`encode(snapshot, row, *more)` of each row, in order. It runs again only for the rows that change."""
    encoded = flattened(PerRow(table_name, encode, more)(snapshot))
    return EncodedRows(map(encoded.__getitem__, snapshot.rows(table_name).uids))


def encoded_objects(snapshot: Snapshot, table: Table[Row], columns: Iterable[Column]) -> EncodedRows:
    fields = tuple((field_name(each.name), each) for each in columns)
    in_digits = tuple(field for field, column in fields if column.name in columns_in_digits(snapshot, table.name))
    return encoded_rows(snapshot, table.name, _as_object, fields, in_digits)


def _as_object(snapshot: Snapshot, row: Row, columns: Iterable[tuple[str, Column]], in_digits: Iterable[str]) -> bytes:
    cells = {field: column.of(row) for field, column in columns}
    for field in in_digits:
        cells[field] = show_value(cells[field]) or None
    return literal(cells).encode()


def fields_of(snapshot: Snapshot, table: Table[Row], columns: Iterable[Column]) -> Mapping[str, types.Field]:
    return {field_name(column.name): _field(snapshot, table, column) for column in columns}


def _field(snapshot: Snapshot, table: Table[Row], column: Column) -> types.Field:
    default = types.REQUIRED if column.required else column.default
    return types.Field(cell_type(snapshot, table, column), default, column.custom)


def cell_type(snapshot: Snapshot, table: Table[Row], column: Column) -> types.DataType:
    def ids(name: str) -> types.DataType:
        known = id_type(snapshot, snapshot.tables[name])
        dangles = column.may_dangle and PerRow(table.name, _dangles, (name, column))(snapshot)
        return _plain(known) if dangles else known

    cell = column.type.data_type(ids)
    match cell:
        case types.Text() if table.key_columns == (column,) if table.own else column.name == "id" and not column.custom:
            cell = id_type(snapshot, table)
        case types.Number(amount=True) if column.name in columns_in_digits(snapshot, table.name):
            cell = types.Text("amount")
        case types.OneOf() if not column.custom:
            cell = types.Named(table.row_type.__name__ + capital(field_name(column.name)), cell)
    # A default fills only the cells that are entered once it is there.
    empty = column.blank if column.custom else column.default
    return types.Nullable(cell) if empty is None and not (column.required or column.key) else cell


def id_type(snapshot: Snapshot, table: Table[Row]) -> types.DataType:
    """Of a table whose key is one column. It lists the keys only where the game gets them."""
    (key,) = table.key_columns
    declared = key.type.data_type(lambda name: id_type(snapshot, snapshot.tables[name]))
    if isinstance(plain := _plain(declared), types.Number) or table.defines or not (table.ships and shipped_key(table)):
        return plain
    name = f"{layouts_of(snapshot)[table.name].stem}Key" if table.own else f"{table.row_type.__name__}Id"
    return types.Named(name, types.Id(_ids(snapshot, table.name)))


def _plain(key: types.DataType) -> types.DataType:
    return replace(key, minimum=None, maximum=None) if isinstance(key, types.Number) else types.Text()


def _dangles(snapshot: Snapshot, row: Row, target: str, column: Column) -> bool | None:
    rows, (key,) = snapshot.rows(target), snapshot.tables[target].key_columns
    return any(not (found := rows.find(each)) or key.of(found) != each for each in column.entries(row)) or None


@cached
def _ids(snapshot: Snapshot, table_name: str) -> tuple[str, ...]:
    """Reads the keys and their order, and not the rows, so that it outlasts a change to any other cell."""
    keys = flattened(PerRow(table_name, _key_text, (table_name,))(snapshot))
    return tuple(map(keys.__getitem__, _order(snapshot, table_name)))


def _key_text(snapshot: Snapshot, row: Row, table_name: str) -> str:
    return snapshot.tables[table_name].key_text(row)


@cached
def _order(snapshot: Snapshot, table_name: str) -> tuple[str, ...]:
    return snapshot.rows(table_name).uids
