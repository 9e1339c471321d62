"""Rules on the hub's gold tab."""

from collections import defaultdict
from collections.abc import Iterator

from economy.checks import Finding, Place, Severity, delete_row
from economy.modules.academy.catalog import GEAR, catalog_of, is_material
from economy.modules.academy.tables import GEAR_PRICES, GOLD_PRICES, MATERIAL_PRICES, GoldPrice
from economy.modules.items.tables import ITEMS, Item
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, listing
from economy.text.names import mention


def _shelf(snapshot: Snapshot) -> Iterator[tuple[GoldPrice, Item]]:
    return ((row, item) for row in snapshot[GOLD_PRICES] if (item := snapshot[ITEMS].find(row.item)))


def offers_not_basic(snapshot: Snapshot) -> Iterator[Finding]:
    for row, item in _shelf(snapshot):
        category = catalog_of(snapshot).category(item)
        plain_consumable = category == "consumable" and not item.stat_buff
        if item.tier != 1 or not (category in GEAR or category == "utility" or plain_consumable):
            yield Finding(
                "gold-offer-not-basic",
                Severity.ERROR,
                Place(GOLD_PRICES, row, "item"),
                Message(
                    "{item} is not tier-1 gear, a tier-1 utility or a tier-1 plain consumable.", item=mention(item)
                ),
                Message("Players could buy for gold what they are meant to earn in a run."),
                Message("Take it off the gold tab, or correct the item."),
                mend=delete_row(Message("Take it off the gold tab"), GOLD_PRICES, row),
            )


def resale_profits(snapshot: Snapshot) -> Iterator[Finding]:
    for row, item in _shelf(snapshot):
        gold = catalog_of(snapshot).sell_gold(item)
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
            )


def missing_sell_prices(snapshot: Snapshot) -> Iterator[Finding]:
    catalog = catalog_of(snapshot)
    priced_stars = {row.star for row in snapshot[MATERIAL_PRICES]}
    priced_tiers = {row.tier for row in snapshot[GEAR_PRICES]}
    materials, gear = defaultdict(list), defaultdict(list)
    for item in snapshot[ITEMS]:
        if item.tier in priced_stars and item.tier in priced_tiers:
            continue
        category = catalog.category(item)
        if category == "material" or is_material(item):
            materials[item.tier].append(mention(item))
        elif category in GEAR:
            gear[item.tier].append(mention(item))
    for table, unpriced, priced in ((MATERIAL_PRICES, materials, priced_stars), (GEAR_PRICES, gear, priced_tiers)):
        for level in sorted(unpriced.keys() - priced):
            yield Finding(
                "sell-price-missing",
                Severity.ERROR,
                Place(table, column="gold", key=str(level)),
                Message("{table} has no row for ★{level}.", table=table.title, level=level)
                if table is MATERIAL_PRICES
                else Message("{table} has no row for tier {level}.", table=table.title, level=level),
                Message("Players could not sell {items}.", items=listing(unpriced[level], most=3)),
                Message("Add the row."),
            )
