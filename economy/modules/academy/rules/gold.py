"""Rules on the hub's gold tab."""

from collections.abc import Iterator

from economy.checks import Finding, Place, Severity, delete_row, row_rule
from economy.modules.academy.catalog import BELOW_RARE, catalog_of, is_material, sell_gold
from economy.modules.academy.tables import GEAR, GEAR_PRICES, GOLD_PRICES, MATERIAL_PRICES, WIDER_BASICS, GoldPrice
from economy.modules.items.tables import ITEMS, Item
from economy.tables.row_caching import grouped
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, listing
from economy.text.names import mention


def _may_be_sold(snapshot: Snapshot, item: Item) -> bool:
    """No wider list takes in what the design forbids everywhere."""
    catalog = catalog_of(snapshot)
    category = catalog.category(item)
    if category == "consumable" and item.stat_buff:
        return False
    wider = snapshot[WIDER_BASICS].find(category)
    if wider and 1 <= item.tier <= wider.top_tier:
        return category != "chimera_orb" or catalog.rarity(item) in BELOW_RARE
    return item.tier == 1 and category in {*GEAR, "utility", "consumable"}


@row_rule(GOLD_PRICES)
def offers_not_basic(snapshot: Snapshot, row: GoldPrice) -> Iterator[Finding]:
    if item := snapshot[ITEMS].find(row.item):
        category = catalog_of(snapshot).category(item)
        if not _may_be_sold(snapshot, item):
            yield Finding(
                "gold-offer-not-basic",
                Severity.ERROR,
                Place(GOLD_PRICES, row, "item"),
                Message(
                    "{item} is not tier-1 gear, a tier-1 utility or a tier-1 plain consumable.", item=mention(item)
                ),
                Message("Players could buy for gold what they are meant to earn in a run."),
                Message("Take it off the gold tab, correct the item, or allow its category and tier in Wider basics."),
                evidence=(item.tier, category, item.stat_buff),
                mend=delete_row(Message("Take it off the gold tab"), GOLD_PRICES, row),
            )


@row_rule(GOLD_PRICES)
def resale_profits(snapshot: Snapshot, row: GoldPrice) -> Iterator[Finding]:
    if item := snapshot[ITEMS].find(row.item):
        gold = sell_gold(snapshot, item)
        if gold is not None and gold > row.price:
            yield Finding(
                "resale-profit",
                Severity.ERROR,
                Place(GOLD_PRICES, row, "price"),
                Message(
                    "{item} costs {price:,} gold and sells back for {gold:,}.",
                    item=mention(item),
                    price=row.price,
                    gold=gold,
                ),
                Message("Players could make endless gold by buying and selling it."),
                Message("Raise its price to at least {gold:,}, or lower the sell price.", gold=gold),
                evidence=(row.price, gold),
            )


@grouped(ITEMS)
def _items_by_sell_price(snapshot: Snapshot, item: Item) -> Iterator[tuple[str, int]]:
    """By the table and the key of the row that must price them."""
    category = catalog_of(snapshot).category(item)
    if category == "material" or is_material(item):
        yield MATERIAL_PRICES.name, item.tier
    elif category in GEAR:
        yield GEAR_PRICES.name, item.tier


def missing_sell_prices(snapshot: Snapshot) -> Iterator[Finding]:
    sold = _items_by_sell_price(snapshot)
    for table in (MATERIAL_PRICES, GEAR_PRICES):
        for level in sorted(level for name, level in sold if name == table.name and not snapshot[table].find(level)):
            yield Finding(
                "sell-price-missing",
                Severity.ERROR,
                Place(table, column="gold", key=str(level)),
                Message("{table} has no row for ★{level}.", table=table.title, level=level)
                if table is MATERIAL_PRICES
                else Message("{table} has no row for tier {level}.", table=table.title, level=level),
                Message(
                    "Players could not sell {items}.", items=listing(map(mention, sold[table.name, level]), most=3)
                ),
                Message("Add the row."),
            )
