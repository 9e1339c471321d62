"""On an item's page: where the hub buys, sells and offers it."""

from economy.modules.academy.catalog import GEAR, catalog_of, is_material
from economy.modules.academy.derived import item_circle_prices
from economy.modules.academy.tables import BIOME_WEIGHTS, GEAR_PRICES, GOLD_PRICES, MATERIAL_PRICES
from economy.modules.items.tables import Item
from economy.tables.snapshot import Snapshot


def item_trade(snapshot: Snapshot, item: Item) -> dict[str, object]:
    catalog = catalog_of(snapshot)
    sell_table = MATERIAL_PRICES if is_material(item) else GEAR_PRICES
    sold = not catalog.is_wallet(item) and (sell_table is MATERIAL_PRICES or catalog.category(item) in GEAR)
    return {
        "item": item,
        "gold_price": snapshot[GOLD_PRICES].find(item.id),
        "sell_table": sell_table if sold else None,
        "sell_row": snapshot.rows(sell_table.name).find(item.tier),
        "forbidden": catalog.why_forbidden(item),
        "circle_prices": item_circle_prices.figures(snapshot).get(item.uid),
        "biome_table": BIOME_WEIGHTS,
        "biome_weights": [row for row in snapshot[BIOME_WEIGHTS] if row.tag.lower() in catalog.biome_tags(item)],
    }
