"""What the game gets: each constant's name, value and type. A table with a `constant` is exported as its rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from economy.columns import Column, Kind
from economy.export import shapes
from economy.export.shapes import Shape
from economy.offers import OFFER_ALGORITHM
from economy.schema.settings import SETTING_SPECS
from economy.schema.shop import GEAR_PRICES, GOLD_PRICES, ITEMS, MATERIAL_PRICES, SETTINGS
from economy.schema.team import MODULE_SWITCHES, SHAPING_TABLES
from economy.snapshot import Snapshot
from economy.tables import Row, Table

FORMAT_VERSION = 1

# The game holds these as look-ups, not as rows.
_RESHAPED = frozenset(table.name for table in (GOLD_PRICES, MATERIAL_PRICES, GEAR_PRICES, SETTINGS))
_WORD_BREAK = re.compile(r"[_-]+(.?)")


@dataclass(frozen=True)
class Constant:
    name: str
    value: object
    shape: Shape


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
    tables, has_shop = snapshot.active_tables.values(), SETTINGS.module in snapshot.modules
    yield Constant("formatVersion", FORMAT_VERSION, shapes.exactly(FORMAT_VERSION))
    if has_shop:
        yield Constant("offerAlgorithm", OFFER_ALGORITHM, shapes.exactly(OFFER_ALGORITHM))
    yield from (_rows(snapshot, each, each.constant) for each in tables if each.constant and each.name not in _RESHAPED)
    if has_shop:
        yield from _gold_tab(snapshot)
        yield _balance(snapshot)
    # What a team has changed about the tables themselves goes along, so that the data can be read back in.
    for table in tables:
        if table.name in (*SHAPING_TABLES, MODULE_SWITCHES.name) and snapshot[table]:
            yield _rows(snapshot, table, table.name.upper())


def _rows(snapshot: Snapshot, table: Table[Row], name: str) -> Constant:
    columns = {field_name(column.name): column for column in table.data_columns}
    rows = [{field: column.of(row) for field, column in columns.items()} for row in snapshot[table]]
    fields = {field: _cell_shape(snapshot, table, column) for field, column in columns.items()}
    return Constant(name, rows, shapes.list_of(shapes.record(fields).named(f"{table.row_type.__name__}Def")))


def _cell_shape(snapshot: Snapshot, table: Table[Row], column: Column) -> Shape:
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
            shape = _id_shape(snapshot, snapshot.tables[column.refers_to])
        case _:
            shape = _id_shape(snapshot, table) if column.name == "id" else shapes.TEXT
    return shape.or_null() if column.default is None and not column.required else shape


def _id_shape(snapshot: Snapshot, table: Table[Row]) -> Shape:
    return shapes.id_among(map(table.key_text, snapshot[table])).named(f"{table.row_type.__name__}Id")


def _gold_tab(snapshot: Snapshot) -> Iterator[Constant]:
    rows = snapshot[GOLD_PRICES]
    shelf = [row.item for row in sorted(rows, key=lambda row: row.position)]
    yield Constant("ACADEMY_GOLD_BASIC_OFFERS", shelf, shapes.list_of(_id_shape(snapshot, ITEMS)))
    # Not Partial<Record<ItemId, …>>: every object inherits a `constructor`, which is also a valid id.
    sold = shapes.id_among(row.item for row in rows).named("GoldOfferId")
    price = _cell_shape(snapshot, GOLD_PRICES, GOLD_PRICES.column_by_name["price"])
    yield Constant(GOLD_PRICES.constant, {row.item: row.price for row in rows}, shapes.lookup(sold, price))


def _balance(snapshot: Snapshot) -> Constant:
    values: dict[str, object] = {key: snapshot.setting(key) for key in SETTING_SPECS}
    fields = {key: shapes.number(spec.minimum, spec.maximum) for key, spec in SETTING_SPECS.items()}
    for table in (MATERIAL_PRICES, GEAR_PRICES):
        name = table.constant.removeprefix(f"{SETTINGS.constant}.")
        key, gold = table.data_columns
        values[name] = {str(key.of(row)): gold.of(row) for row in snapshot.rows(table.name)}
        fields[name] = shapes.lookup(_cell_shape(snapshot, table, key), _cell_shape(snapshot, table, gold))
    return Constant(SETTINGS.constant, values, shapes.record(fields).named("Balance"))
