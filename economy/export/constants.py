"""What the game gets: each constant's name, value and type. A table with a `constant` is exported as its rows."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from economy.export.json_text import EncodedRows, laid_out, literal
from economy.tables import data_types as types
from economy.tables.caching import cached
from economy.tables.columns import Column
from economy.tables.module import ALWAYS, MODULE_SWITCHES
from economy.tables.patches import flattened
from economy.tables.row_caching import PerRow
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table

FORMAT_VERSION = 1

_WORD_BREAK = re.compile(r"[_-]+(.?)")
# From the whole of shop-data.json to the names and entries of tables. It raises `Explained` for bad data.
Reader = Callable[[Mapping[str, Any]], Iterable[tuple[str, object]]]


@dataclass(frozen=True)
class Constant:
    name: str
    value: object
    field: types.Field
    # The module with which it is always exported.
    module: str = ALWAYS
    # Then it is promised to keep its literal type, and no release lacks it while its module is on.
    in_first_version: bool = False

    @property
    def json(self) -> str:
        return b"".join(laid_out(self.value)).decode()


@dataclass(frozen=True)
class FirstVersion:
    """A module's part: the tables whose constants 1.0.0 exported. Never add to them."""

    tables: tuple[Table[Row], ...]


@dataclass(frozen=True)
class Constants:
    """A module's part, where the game holds some of its tables in another form than rows."""

    instead_of: tuple[Table[Row], ...]
    make: Callable[[Snapshot], Iterable[Constant]]
    # For an import, by the name of each constant. None where nothing is read from it alone.
    readers: Mapping[str, Reader | None]
    versions: tuple[Constant, ...] = ()


def field_name(column_name: str) -> str:
    """`shop_pool` is shopPool and `HP_max` is hpMax. Letters outside ASCII stay, so that no two columns meet."""
    first = re.split("[_-]", column_name)[0]
    rest = _WORD_BREAK.sub(lambda found: _capital(found[1]), column_name[len(first) :])
    if first.isascii():
        first = first.lower() if first.isupper() else first[0].lower() + first[1:]
    return first + rest


def _capital(word: str) -> str:
    return word[:1].upper() + word[1:] if word.isascii() else word


def constants_of(snapshot: Snapshot) -> Iterator[Constant]:
    tables, parts = snapshot.active_tables.values(), snapshot.parts(Constants)
    reshaped = {table.name for part in parts for table in part.instead_of}
    first = {MODULE_SWITCHES.name, *(table.name for part in snapshot.parts(FirstVersion) for table in part.tables)}
    yield Constant("formatVersion", FORMAT_VERSION, types.Field(types.Exactly(FORMAT_VERSION)), in_first_version=True)
    yield from (version for part in parts for version in part.versions)
    for table in tables:
        if table.constant and table.name not in reshaped:
            yield Constant(table.constant, *_rows(snapshot, table.name), table.module, table.name in first)
    for part in parts:
        yield from part.make(snapshot)
    # What a team has changed about the tables themselves goes along, so that the data can be read back in.
    for table in tables:
        if (table.defines or table.name == MODULE_SWITCHES.name) and snapshot[table]:
            yield Constant(table.name.upper(), *_rows(snapshot, table.name), ALWAYS, table.name in first)


def encoded_rows(snapshot: Snapshot, table_name: str, encode: Callable[..., bytes], *more: Hashable) -> EncodedRows:
    """`encode(snapshot, row, *more)` of each row, in order. It runs again only for the rows that change."""
    encoded = flattened(PerRow(table_name, encode, more)(snapshot))
    return EncodedRows(map(encoded.__getitem__, snapshot.rows(table_name).uids))


@cached
def _rows(snapshot: Snapshot, table_name: str) -> tuple[object, types.Field]:
    table = snapshot.tables[table_name]
    columns = {field_name(column.name): column for column in table.data_columns}
    rows = encoded_rows(snapshot, table_name, _as_object, tuple(columns.items()))
    record = types.Record({field: _field(snapshot, table, column) for field, column in columns.items()})
    return rows, types.Field(types.ListOf(types.Named(f"{table.row_type.__name__}Def", record)), default=[])


def _as_object(snapshot: Snapshot, row: Row, columns: Iterable[tuple[str, Column]]) -> bytes:
    return literal({field: column.of(row) for field, column in columns}).encode()


def _field(snapshot: Snapshot, table: Table[Row], column: Column) -> types.Field:
    default = types.REQUIRED if column.required else column.default
    return types.Field(cell_type(snapshot, table, column), default, column.custom)


def cell_type(snapshot: Snapshot, table: Table[Row], column: Column) -> types.DataType:
    cell = column.type.data_type(lambda name: id_type(snapshot, snapshot.tables[name]))
    match cell:
        case types.Text() if column.name == "id":
            cell = id_type(snapshot, table)
        case types.OneOf() if not column.custom:
            cell = types.Named(table.row_type.__name__ + _capital(field_name(column.name)), cell)
    return types.Nullable(cell) if column.default is None and not column.required else cell


def id_type(snapshot: Snapshot, table: Table[Row]) -> types.Named:
    return types.Named(f"{table.row_type.__name__}Id", types.Id(_ids(snapshot, table.name)))


@cached
def _ids(snapshot: Snapshot, table_name: str) -> tuple[str, ...]:
    return tuple(map(snapshot.tables[table_name].key_text, snapshot.rows(table_name)))
