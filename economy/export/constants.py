"""What the game gets: each constant's name, value and type. A table with a `constant` is exported as its rows."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from economy.export import shapes
from economy.export.shapes import Shape
from economy.tables.columns import Column, Kind
from economy.tables.module import ALWAYS, MODULE_SWITCHES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table

FORMAT_VERSION = 1

_WORD_BREAK = re.compile(r"[_-]+(.?)")
# These are promised to keep their literal types, and no release lacks one while its module is on. Never add to them.
_IN_FIRST_VERSION = frozenset(
    {
        *("formatVersion", "offerAlgorithm", "ITEM_DEFS", "ACADEMY_GOLD_BASIC_OFFERS", "ACADEMY_GOLD_BASIC_PRICES"),
        *("BALANCE", "OCHL_WALLET_LADDER", "WALLET_MIGRATIONS", "CARRIAGE_PASSES", "BIOMES", "BIOME_WEIGHTS"),
        *("FLOOR_WEIGHTS", "TIERS", "CURRENCIES", "UPGRADE_TRACKS", "UPGRADE_LEVELS", "EARNERS", "REWARD_TRACKS"),
        *("TRACK_REWARDS", "MISSIONS", "STAGES", "STAGE_STARS", "LOOT_TABLES", "LOOT_ENTRIES", "LOOT_COUPONS"),
        *("NEVER_DROPS", "MERCHANT_CATEGORIES", "MERCHANT_OFFERS"),
        *("CUSTOM_COLUMNS", "CUSTOM_CATEGORIES", "CUSTOM_RARITIES", "MODULES"),
    }
)


@dataclass(frozen=True)
class Constant:
    name: str
    value: object
    shape: Shape
    # The module with which it is always exported.
    module: str = ALWAYS

    @property
    def in_first_version(self) -> bool:
        return self.name in _IN_FIRST_VERSION


@dataclass(frozen=True)
class Constants:
    """A module's part, where the game holds some of its tables in another form than rows."""

    instead_of: tuple[Table[Row], ...]
    make: Callable[[Snapshot], Iterable[Constant]]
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
    yield Constant("formatVersion", FORMAT_VERSION, shapes.exactly(FORMAT_VERSION))
    yield from (version for part in parts for version in part.versions)
    for table in tables:
        if table.constant and table.name not in reshaped:
            yield Constant(table.constant, *_rows(snapshot, table), table.module)
    for part in parts:
        yield from part.make(snapshot)
    # What a team has changed about the tables themselves goes along, so that the data can be read back in.
    for table in tables:
        if (table.defines or table.name == MODULE_SWITCHES.name) and snapshot[table]:
            yield Constant(table.name.upper(), *_rows(snapshot, table))


def _rows(snapshot: Snapshot, table: Table[Row]) -> tuple[object, Shape]:
    columns = {field_name(column.name): column for column in table.data_columns}
    rows = [{field: column.of(row) for field, column in columns.items()} for row in snapshot[table]]
    fields = {field: _field_shape(snapshot, table, column) for field, column in columns.items()}
    return rows, shapes.list_of(shapes.record(fields).named(f"{table.row_type.__name__}Def")).with_default([])


def _field_shape(snapshot: Snapshot, table: Table[Row], column: Column) -> Shape:
    shape = cell_shape(snapshot, table, column)
    if column.custom:  # It may come, go or change its type while a server runs.
        return shape.unchecked().with_default(column.default)
    return shape if column.required else shape.with_default(column.default)


def cell_shape(snapshot: Snapshot, table: Table[Row], column: Column) -> Shape:
    match column.kind:
        case Kind.WHOLE | Kind.DECIMAL:
            shape = shapes.number(column.minimum, column.maximum, whole=column.kind is Kind.WHOLE)
        case Kind.YES_NO:
            shape = shapes.YES_NO
        case Kind.LIST:
            shape = shapes.list_of(shapes.TEXT)
        case Kind.CHOICE:
            shape = shapes.one_of(choice.value for choice in column.choices)
            if not column.custom:
                shape = shape.named(table.row_type.__name__ + _capital(field_name(column.name)))
        case Kind.REFERENCE if column.refers_to:
            shape = id_shape(snapshot, snapshot.tables[column.refers_to])
        case _:
            shape = id_shape(snapshot, table) if column.name == "id" else shapes.TEXT
    return shape.or_null() if column.default is None and not column.required else shape


def id_shape(snapshot: Snapshot, table: Table[Row]) -> Shape:
    return shapes.id_among(map(table.key_text, snapshot[table])).named(f"{table.row_type.__name__}Id")
