"""The derived columns of the shop's grids."""

from itertools import pairwise
from sys import intern

from economy.modules.academy import tables
from economy.modules.academy.catalog import catalog_of, sell_gold
from economy.modules.academy.charts import ladder_chart, ladder_pace_chart, shelf_chart
from economy.modules.academy.circle.offers import circle_prices, circle_terms
from economy.modules.academy.pool_items import pool_by_tag, pool_by_tier
from economy.modules.academy.settings import SETTING_SPECS
from economy.modules.academy.tables import GearPrice, GoldPrice, MaterialPrice, ScrapPrice, setting
from economy.modules.academy.wallet import clears_to_reach, first_step_holding, running_totals, steps_on_sale
from economy.modules.items.tables import ITEMS, Item
from economy.tables.derived import Derived, Figure, Figures, Grid, derived, derived_by_row
from economy.tables.snapshot import Snapshot
from economy.tables.stand_ins import StandIn
from economy.text.amounts import span
from economy.text.messages import Message


@derived_by_row(ITEMS, Message("Ochl in the circle"), decimals=None)
def item_circle_prices(snapshot: Snapshot, item: Item) -> Figure:
    # Thousands of items have the same few prices.
    return intern(span(*limits)) if (limits := _price_limits(snapshot, item)) else None


def _price_limits(snapshot: Snapshot, item: Item) -> tuple[int, int] | None:
    """On its first and its last floor."""
    if not catalog_of(snapshot).in_pool(item):
        return None
    circle = circle_prices(snapshot)
    first, last = circle.floor_limits(item)
    low, high = circle.price(item, first), circle.price(item, last)
    return None if low is None or high is None or first > last else (low, high)


TIER_PRICE = StandIn(
    ITEMS,
    "circle_price",
    _price_limits,
    Message(
        "Each starts from its tier's price on the item's first floor, and the event gives it one price for all floors,"
        " so the cut is deeper on higher floors. To keep the rise by floor, change the prices in Tiers instead."
    ),
    Message(
        "This item goes by its tier's price, which rises by floor. An event gives it one fixed price for all floors,"
        " also when you type a percent, so two such sales cannot overlap. Sales on the prices in Tiers can."
    ),
)


@derived_by_row(ITEMS, Message("Sells for (gold)"))
def item_sell_gold(snapshot: Snapshot, item: Item) -> Figure:
    return sell_gold(snapshot, item)


@derived_by_row(tables.GOLD_PRICES, Message("Sells back for"))
def shelf_resale(snapshot: Snapshot, row: GoldPrice) -> Figure:
    item = snapshot[ITEMS].find(row.item)
    return sell_gold(snapshot, item) if item else None


def materials_to_buy(star: int) -> Derived:
    @derived_by_row(tables.GOLD_PRICES, Message("★{star} materials to buy", star=star))
    def figures(snapshot: Snapshot, row: GoldPrice) -> Figure:
        material = snapshot[tables.MATERIAL_PRICES].find(star)
        return -(-row.price // material.gold) if material and material.gold else None

    return figures


@derived(Message("Sales to buy the cheapest basic"))
def sales_for_cheapest(snapshot: Snapshot) -> Figures:
    cheapest = min((row.price for row in snapshot[tables.GOLD_PRICES]), default=None)
    rows: list[MaterialPrice | GearPrice | ScrapPrice] = [
        *snapshot[tables.MATERIAL_PRICES],
        *snapshot[tables.GEAR_PRICES],
        *snapshot[tables.SCRAP_PRICES],
    ]
    return {row.uid: -(-cheapest // row.gold) for row in rows if cheapest and row.gold}


ladder_totals = derived(Message("Running total"))(running_totals)
ladder_total_clears = derived(Message("Clears in all"))(clears_to_reach)


@derived(Message("Clears for this step"), decimals=2)
def ladder_clears(snapshot: Snapshot) -> Figures:
    spill = setting(snapshot, "firstChapterSpill")
    return {row.uid: row.cost / spill for row in snapshot[tables.WALLET_LADDER] if spill}


@derived(Message("Cost growth"), suffix="%")
def ladder_growth(snapshot: Snapshot) -> Figures:
    steps = pairwise(snapshot[tables.WALLET_LADDER])
    return {row.uid: 100 * (row.cost / before.cost - 1) for before, row in steps if before.cost}


@derived(Message("Capacity after"))
def migrated_capacity(snapshot: Snapshot) -> Figures:
    ladder = snapshot[tables.WALLET_LADDER]
    return {row.uid: step.capacity for row in snapshot[tables.WALLET_MIGRATIONS] if (step := ladder.find(row.step))}


@derived(Message("Ochl an hour"), decimals=1)
def pass_hourly_prices(snapshot: Snapshot) -> Figures:
    return {row.uid: row.price / row.hours for row in snapshot[tables.CARRIAGE_PASSES] if row.hours}


@derived(Message("Wallet step needed"))
def pass_steps(snapshot: Snapshot) -> Figures:
    wallets = steps_on_sale(snapshot)
    passes = snapshot[tables.CARRIAGE_PASSES]
    return {row.uid: step.step for row in passes if (step := first_step_holding(wallets, row.price))}


@derived(Message("Favours"), decimals=None)
def biome_favourites(snapshot: Snapshot) -> Figures:
    rows_of = circle_terms(snapshot).biome_rows
    return {
        biome.uid: ", ".join(f"{row.tag} {row.percent}%" for row in rows_of(biome) if row.percent > 100)
        for biome in snapshot[tables.BIOMES]
    }


@derived(Message("Pool items"))
def tagged_pool_items(snapshot: Snapshot) -> Figures:
    pool = pool_by_tag(snapshot)
    return {row.uid: len(pool.get(row.tag.lower(), ())) for row in snapshot[tables.BIOME_WEIGHTS]}


@derived(Message("Floors"), decimals=None)
def band_floors(snapshot: Snapshot) -> Figures:
    rows, top = snapshot[tables.FLOOR_WEIGHTS], setting(snapshot, "floorCount")
    next_start = dict(pairwise([*dict.fromkeys(row.from_floor for row in rows), top + 1]))
    floors = {row.uid: (max(row.from_floor, 1), min(next_start[row.from_floor] - 1, top)) for row in rows}
    return {uid: span(first, last) for uid, (first, last) in floors.items() if first <= last}


@derived(Message("Pool items"))
def tier_pool_items(snapshot: Snapshot) -> Figures:
    pool = pool_by_tier(snapshot)
    return {row.uid: len(pool.get(row.tier, ())) for row in snapshot[tables.TIERS]}


@derived(Message("Ochl, first to top floor"), decimals=None)
def tier_price_spans(snapshot: Snapshot) -> Figures:
    per_floor, top = setting(snapshot, "pricePerFloor"), setting(snapshot, "floorCount")
    return {row.uid: span(row.price + per_floor, row.price + per_floor * top) for row in snapshot[tables.TIERS]}


@derived(Message("Meaning"), decimals=None)
def setting_meanings(snapshot: Snapshot) -> Figures:
    return {row.uid: SETTING_SPECS[row.key].meaning for row in snapshot[tables.SETTINGS]}


GRIDS = (
    Grid(
        ITEMS,
        (item_circle_prices, item_sell_gold),
        shown_after=(("weight", "category"),),
        reads_alone=("shop_pool", "shop_basic", "stat_buff", "weight", "min_floor", "max_floor", "circle_price"),
    ),
    Grid(tables.GOLD_PRICES, (shelf_resale, materials_to_buy(1)), (shelf_chart,), order_by="position"),
    Grid(tables.MATERIAL_PRICES, (sales_for_cheapest,), (shelf_chart,)),
    Grid(tables.GEAR_PRICES, (sales_for_cheapest,)),
    Grid(tables.SCRAP_PRICES, (sales_for_cheapest,)),
    Grid(
        tables.WALLET_LADDER,
        (ladder_totals, ladder_clears, ladder_total_clears, ladder_growth),
        (ladder_chart, ladder_pace_chart),
    ),
    Grid(tables.CARRIAGE_PASSES, (pass_hourly_prices, pass_steps)),
    Grid(tables.WALLET_MIGRATIONS, (migrated_capacity,)),
    Grid(tables.BIOMES, (biome_favourites,)),
    Grid(tables.BIOME_WEIGHTS, (tagged_pool_items,)),
    Grid(tables.FLOOR_WEIGHTS, (band_floors,)),
    Grid(tables.TIERS, (tier_price_spans, tier_pool_items)),
    Grid(tables.SETTINGS, (setting_meanings,)),
)
