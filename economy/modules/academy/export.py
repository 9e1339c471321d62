"""The shop's tables that the game holds as look-ups, not as rows."""

from collections.abc import Iterator

from economy.export import shapes
from economy.export.constants import Constant, Constants, cell_shape, id_shape
from economy.modules.academy.circle.offers import OFFER_ALGORITHM
from economy.modules.academy.settings import SETTING_SPECS
from economy.modules.academy.tables import GEAR_PRICES, GOLD_PRICES, MATERIAL_PRICES, SETTINGS, setting
from economy.modules.items.tables import ITEMS
from economy.tables.snapshot import Snapshot


def _gold_tab(snapshot: Snapshot) -> Iterator[Constant]:
    rows = snapshot[GOLD_PRICES]
    shelf = [row.item for row in sorted(rows, key=lambda row: row.position)]
    ids = shapes.list_of(id_shape(snapshot, ITEMS)).with_default([])
    yield Constant("ACADEMY_GOLD_BASIC_OFFERS", shelf, ids, GOLD_PRICES.module)
    # Not Partial<Record<ItemId, …>>: every object inherits a `constructor`, which is also a valid id.
    sold = shapes.id_among(row.item for row in rows).named("GoldOfferId")
    price = cell_shape(snapshot, GOLD_PRICES, GOLD_PRICES.column_by_name["price"])
    prices = shapes.lookup(sold, price).with_default({})
    yield Constant(GOLD_PRICES.constant, {row.item: row.price for row in rows}, prices, GOLD_PRICES.module)


def _balance(snapshot: Snapshot) -> Constant:
    values: dict[str, object] = {key: setting(snapshot, key) for key in SETTING_SPECS}
    fields = {
        key: shapes.number(spec.minimum, spec.maximum).with_default(spec.initial) for key, spec in SETTING_SPECS.items()
    }
    for table in (MATERIAL_PRICES, GEAR_PRICES):
        name = table.constant.removeprefix(f"{SETTINGS.constant}.")
        key, gold = table.data_columns
        values[name] = {str(key.of(row)): gold.of(row) for row in snapshot.rows(table.name)}
        prices = shapes.lookup(cell_shape(snapshot, table, key), cell_shape(snapshot, table, gold))
        fields[name] = prices.with_default({})
    return Constant(SETTINGS.constant, values, shapes.record(fields).named("Balance").with_default({}), SETTINGS.module)


_ALGORITHM = shapes.exactly(OFFER_ALGORITHM).with_default(OFFER_ALGORITHM)
LOOK_UPS = Constants(
    (GOLD_PRICES, MATERIAL_PRICES, GEAR_PRICES, SETTINGS),
    lambda snapshot: (*_gold_tab(snapshot), _balance(snapshot)),
    versions=(Constant("offerAlgorithm", OFFER_ALGORITHM, _ALGORITHM, SETTINGS.module),),
)
