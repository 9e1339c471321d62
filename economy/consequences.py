"""What stands beside the shop's grids: derived columns and charts."""

from collections import Counter
from itertools import accumulate, pairwise

from economy.catalog import catalog_of
from economy.charts import Chart, Series
from economy.derived import Derived, Figures, derived
from economy.messages import Message
from economy.naming import name_in
from economy.offers import circle_of
from economy.schema import shop
from economy.schema.settings import SETTING_SPECS
from economy.snapshot import Snapshot
from economy.wallet import first_step_holding, steps_on_sale

# More bars than this cannot be read.
_MOST_BARS = 60


def _span(low: int, high: int) -> str:
    return f"{low:,}" if low == high else f"{low:,}–{high:,}"


@derived(Message("Ochl in the circle"), decimals=None)
def item_circle_prices(snapshot: Snapshot) -> Figures:
    circle = circle_of(snapshot)
    spans: dict[tuple[int | None, ...], str | None] = {}
    figures = {}
    for item in circle.items:
        terms = item.tier, item.min_floor, item.max_floor, item.circle_price
        if terms not in spans:
            first, last = circle.floor_limits(item)
            low, high = circle.price(item, first), circle.price(item, last)
            spans[terms] = None if low is None or high is None or first > last else _span(low, high)
        figures[item.uid] = spans[terms]
    return figures


@derived(Message("Sells for (gold)"))
def item_sell_gold(snapshot: Snapshot) -> Figures:
    sell_gold = catalog_of(snapshot).sell_gold
    return {uid: sell_gold(item) for uid, item in snapshot[shop.ITEMS].by_uid.items()}


@derived(Message("Name"), decimals=None)
def shelf_names(snapshot: Snapshot) -> Figures:
    return {row.uid: name_in(snapshot, shop.ITEMS, row.item) for row in snapshot[shop.GOLD_PRICES]}


@derived(Message("Sells back for"))
def shelf_resale(snapshot: Snapshot) -> Figures:
    items, sell_gold = snapshot[shop.ITEMS], catalog_of(snapshot).sell_gold
    return {row.uid: sell_gold(item) for row in snapshot[shop.GOLD_PRICES] if (item := items.find(row.item))}


def materials_to_buy(star: int) -> Derived:
    @derived(Message("★{star} materials to buy", star=star))
    def figures(snapshot: Snapshot) -> Figures:
        material = snapshot[shop.MATERIAL_PRICES].find(star)
        if material is None or not material.gold:
            return {}
        return {row.uid: -(-row.price // material.gold) for row in snapshot[shop.GOLD_PRICES]}

    return figures


@derived(Message("Sales to buy the cheapest basic"))
def sales_for_cheapest(snapshot: Snapshot) -> Figures:
    cheapest = min((row.price for row in snapshot[shop.GOLD_PRICES]), default=None)
    rows: list[shop.MaterialPrice | shop.GearPrice] = [*snapshot[shop.MATERIAL_PRICES], *snapshot[shop.GEAR_PRICES]]
    return {row.uid: -(-cheapest // row.gold) for row in rows if cheapest and row.gold}


def _running_totals(snapshot: Snapshot) -> dict[str, int]:
    ladder = snapshot[shop.WALLET_LADDER]
    return dict(zip((row.uid for row in ladder), accumulate(row.cost for row in ladder), strict=True))


ladder_totals = derived(Message("Running total"))(_running_totals)


@derived(Message("Clears for this step"), decimals=2)
def ladder_clears(snapshot: Snapshot) -> Figures:
    spill = snapshot.setting("firstChapterSpill")
    return {row.uid: row.cost / spill for row in snapshot[shop.WALLET_LADDER] if spill}


@derived(Message("Clears in all"))
def ladder_total_clears(snapshot: Snapshot) -> Figures:
    spill = snapshot.setting("firstChapterSpill")
    return {uid: -(-total // spill) for uid, total in _running_totals(snapshot).items() if spill}


@derived(Message("Cost growth"), suffix="%")
def ladder_growth(snapshot: Snapshot) -> Figures:
    steps = pairwise(snapshot[shop.WALLET_LADDER])
    return {row.uid: 100 * (row.cost / before.cost - 1) for before, row in steps if before.cost}


@derived(Message("Capacity after"))
def migrated_capacity(snapshot: Snapshot) -> Figures:
    ladder = snapshot[shop.WALLET_LADDER]
    return {row.uid: step.capacity for row in snapshot[shop.WALLET_MIGRATIONS] if (step := ladder.find(row.step))}


@derived(Message("Ochl an hour"), decimals=1)
def pass_hourly_prices(snapshot: Snapshot) -> Figures:
    return {row.uid: row.price / row.hours for row in snapshot[shop.CARRIAGE_PASSES] if row.hours}


@derived(Message("Wallet step needed"))
def pass_steps(snapshot: Snapshot) -> Figures:
    wallets = steps_on_sale(snapshot)
    passes = snapshot[shop.CARRIAGE_PASSES]
    return {row.uid: step.step for row in passes if (step := first_step_holding(wallets, row.price))}


@derived(Message("Favours"), decimals=None)
def biome_favourites(snapshot: Snapshot) -> Figures:
    rows_of = circle_of(snapshot).biome_rows
    return {
        biome.uid: ", ".join(f"{row.tag} {row.percent}%" for row in rows_of(biome) if row.percent > 100)
        for biome in snapshot[shop.BIOMES]
    }


@derived(Message("Name"), decimals=None)
def weighing_biome_names(snapshot: Snapshot) -> Figures:
    return {row.uid: name_in(snapshot, shop.BIOMES, row.biome) for row in snapshot[shop.BIOME_WEIGHTS]}


@derived(Message("Pool items"))
def tagged_pool_items(snapshot: Snapshot) -> Figures:
    biome_tags = catalog_of(snapshot).biome_tags
    counts = Counter(tag for item in circle_of(snapshot).items for tag in biome_tags(item))
    return {row.uid: counts[row.tag.lower()] for row in snapshot[shop.BIOME_WEIGHTS]}


@derived(Message("Floors"), decimals=None)
def band_floors(snapshot: Snapshot) -> Figures:
    rows, top = snapshot[shop.FLOOR_WEIGHTS], snapshot.setting("floorCount")
    next_start = dict(pairwise([*dict.fromkeys(row.from_floor for row in rows), top + 1]))
    floors = {row.uid: (max(row.from_floor, 1), min(next_start[row.from_floor] - 1, top)) for row in rows}
    return {uid: _span(first, last) for uid, (first, last) in floors.items() if first <= last}


@derived(Message("Pool items"))
def tier_pool_items(snapshot: Snapshot) -> Figures:
    counts = Counter(item.tier for item in circle_of(snapshot).items)
    return {row.uid: counts[row.tier] for row in snapshot[shop.TIERS]}


@derived(Message("Ochl, first to top floor"), decimals=None)
def tier_price_spans(snapshot: Snapshot) -> Figures:
    per_floor, top = snapshot.setting("pricePerFloor"), snapshot.setting("floorCount")
    return {row.uid: _span(row.price + per_floor, row.price + per_floor * top) for row in snapshot[shop.TIERS]}


@derived(Message("Meaning"), decimals=None)
def setting_meanings(snapshot: Snapshot) -> Figures:
    return {row.uid: SETTING_SPECS[row.key].meaning for row in snapshot[shop.SETTINGS]}


def ladder_chart(snapshot: Snapshot) -> Chart:
    ladder = list(snapshot[shop.WALLET_LADDER])
    top = snapshot.setting("walletMaxStep")
    return Chart(
        Message("Cost and capacity"),
        Message("Step"),
        Message("Ochl"),
        [row.step for row in ladder],
        [
            Series(Message("Capacity"), [row.capacity for row in ladder]),
            Series(Message("Cost"), [row.cost for row in ladder], "bar"),
        ],
        caption=Message(
            "Up to step {step}, the ladder takes in {total:,} Ochl.",
            step=top,
            total=sum(row.cost for row in ladder if row.step <= top),
        ),
    )


def ladder_pace_chart(snapshot: Snapshot) -> Chart:
    ladder, clears = snapshot[shop.WALLET_LADDER], ladder_total_clears.figures(snapshot)
    return Chart(
        Message("Clears to reach each step"),
        Message("Step"),
        Message("Clears"),
        [row.step for row in ladder],
        [Series(Message("Clears"), [clears.get(row.uid) for row in ladder])],
        caption=Message(
            "For a player who saves all {spill:,} Ochl of every Chapter I clear.",
            spill=snapshot.setting("firstChapterSpill"),
        ),
    )


def shelf_chart(snapshot: Snapshot) -> Chart:
    shelf = sorted(snapshot[shop.GOLD_PRICES], key=lambda row: row.position)[:_MOST_BARS]
    return Chart(
        Message("Materials to sell for each basic"),
        "",
        Message("Materials"),
        [name_in(snapshot, shop.ITEMS, row.item) for row in shelf],
        [
            Series(f"★{material.star}", [-(-row.price // material.gold) for row in shelf], "bar")
            for material in list(snapshot[shop.MATERIAL_PRICES])[:5]
            if material.gold
        ],
    )
