"""What the game gets of the shop. It holds some tables as look-ups, which an import turns back into rows."""

from collections.abc import Iterator, Mapping
from typing import Any

from economy.export.constants import Constant, Constants, FirstVersion, SecondFormat
from economy.export.csharp.runtime import CSharpRuntime
from economy.export.rows import cell_type, id_type
from economy.export.runtime_part import Runtime
from economy.modules.academy import tables
from economy.modules.academy.circle.offers import OFFER_ALGORITHM
from economy.modules.academy.settings import SETTING_SPECS
from economy.modules.academy.tables import GEAR_PRICES, GOLD_PRICES, MATERIAL_PRICES, NAME, SETTINGS, setting
from economy.modules.items.tables import ITEMS
from economy.tables.data_types import DataType, Exactly, Field, Id, ListOf, Lookup, Named, Number, Record
from economy.tables.snapshot import Snapshot
from economy.text.messages import Explained, Message, excerpt

_SHELF, _PRICES, _BALANCE = "ACADEMY_GOLD_BASIC_OFFERS", GOLD_PRICES.constant, SETTINGS.constant
_IN_BALANCE = {table.constant.removeprefix(f"{_BALANCE}."): table for table in (MATERIAL_PRICES, GEAR_PRICES)}


def _of_first_version(name: str, value: object, data_type: DataType, default: object) -> Constant:
    return Constant(name, value, Field(data_type, default), NAME, in_first_version=True)


def _gold_tab(snapshot: Snapshot) -> Iterator[Constant]:
    rows = snapshot[GOLD_PRICES]
    shelf = [row.item for row in sorted(rows, key=lambda row: row.position)]
    yield _of_first_version(_SHELF, shelf, ListOf(id_type(snapshot, ITEMS)), default=[])
    # Not by any item's id, with gaps: every JavaScript object inherits a `constructor`, which is also a valid id.
    sold = Named("GoldOfferId", Id(tuple(row.item for row in rows)))
    price = cell_type(snapshot, GOLD_PRICES, GOLD_PRICES.column_by_name["price"])
    yield _of_first_version(_PRICES, {row.item: row.price for row in rows}, Lookup(sold, price), default={})


def _read_gold_tab(document: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    prices, shelf = _object(document, _PRICES), document.get(_SHELF, [])
    if not isinstance(shelf, list) or not all(isinstance(item, str) for item in shelf):
        raise Explained(Message("{name} must be a list of item ids.", name=_SHELF))
    places = {item: place for place, item in enumerate(shelf, 1)}
    items = [*shelf, *(item for item in prices if item not in places)]
    yield _PRICES, [{"item": item, "price": prices.get(item), "position": places.get(item)} for item in items]


def _balance(snapshot: Snapshot) -> Constant:
    values: dict[str, object] = {key: setting(snapshot, key) for key in SETTING_SPECS}
    fields = {
        key: Field(Number(spec.minimum, spec.maximum), spec.initial, about=spec.meaning)
        for key, spec in SETTING_SPECS.items()
    }
    for name, table in _IN_BALANCE.items():
        key, gold = table.data_columns
        values[name] = {str(key.of(row)): gold.of(row) for row in snapshot.rows(table.name)}
        fields[name] = Field(Lookup(cell_type(snapshot, table, key), cell_type(snapshot, table, gold)), default={})
    return _of_first_version(_BALANCE, values, Named("Balance", Record(fields)), default={})


def _read_balance(document: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    balance = _object(document, _BALANCE)
    yield _BALANCE, [{"key": key, "value": value} for key, value in balance.items() if key in SETTING_SPECS]
    for name in balance:
        if table := _IN_BALANCE.get(name):
            key, gold = table.data_columns
            yield name, [{key.name: level, gold.name: price} for level, price in _object(balance, name).items()]
        elif name not in SETTING_SPECS:
            yield excerpt(f"{_BALANCE}.{name}"), None


def _object(parent: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    if not isinstance(value := parent[name], dict):
        raise Explained(Message("{name} must be a JSON object.", name=name))
    return value


_ALGORITHM = _of_first_version("offerAlgorithm", OFFER_ALGORITHM, Exactly(OFFER_ALGORITHM), default=OFFER_ALGORITHM)
LOOK_UPS = Constants(
    instead_of=(GOLD_PRICES, MATERIAL_PRICES, GEAR_PRICES, SETTINGS),
    make=lambda snapshot: (*_gold_tab(snapshot), _balance(snapshot)),
    readers={_SHELF: None, _PRICES: _read_gold_tab, _BALANCE: _read_balance, _ALGORITHM.name: None},
    versions=(_ALGORITHM,),
)
FIRST_VERSION = FirstVersion(
    (
        *(tables.WALLET_LADDER, tables.WALLET_MIGRATIONS, tables.CARRIAGE_PASSES),
        *(tables.BIOMES, tables.BIOME_WEIGHTS, tables.FLOOR_WEIGHTS, tables.TIERS),
    )
)
# The runtime of the first version would refuse to buy scrap.
SECOND_FORMAT = SecondFormat(lambda snapshot: bool(snapshot[tables.SCRAP_PRICES]))
RUNTIME = Runtime(
    "Academy",
    (
        "maths/scramble.ts",
        "maths/rng.ts",
        "modules/academy/runtime.ts",
        "modules/academy/hub/types.ts",
        "modules/academy/hub/runtime.ts",
    ),
    """generateShopOffers rerollCost itemPrice academyBasicGoldPrice walletUpgradeCost transferHubWalletOchl
    newHub walletCapacity buyBasic sellStack quoteBulkSale bulkSale upgradeWallet transferOchl activeCarriages
    buyCarriagePass setOut collect useUp enterCircle circleOffers buyOffer rerollOffers lostOnReturn returnHome
    settleTrialOchlToVault migrateOchlWalletsFromWarehouse""",
)
CSHARP_RUNTIME = CSharpRuntime(("maths/Rng.cs", "modules/academy/Runtime.cs"))
