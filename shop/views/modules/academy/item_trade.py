"""On an item's page: where the hub buys, sells and offers it."""

from economy.modules.academy.catalog import catalog_of
from economy.modules.academy.derived import item_circle_prices
from economy.modules.academy.tables import BIOME_WEIGHTS, GOLD_PRICES
from economy.modules.items.tables import Item
from economy.tables.snapshot import Snapshot


def item_trade(snapshot: Snapshot, item: Item) -> dict[str, object]:
    catalog = catalog_of(snapshot)
    sell_table = catalog.sell_table(item)
    return {
        "item": item,
        "gold_price": snapshot[GOLD_PRICES].find(item.id),
        "sell_table": sell_table,
        "sell_row": sell_table and snapshot.rows(sell_table.name).find(item.tier),
        "forbidden": catalog.why_forbidden(item),
        "circle_prices": item_circle_prices.figures(snapshot).get(item.uid),
        "biome_table": BIOME_WEIGHTS,
        "biome_weights": [row for row in snapshot[BIOME_WEIGHTS] if row.tag.lower() in catalog.biome_tags(item)],
    }
