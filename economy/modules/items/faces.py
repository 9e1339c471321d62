"""An item's placeholder comes from its category and rarity."""

from economy.modules.items.definitions import CUSTOM_CATEGORIES, CUSTOM_RARITIES
from economy.modules.items.supplying import supplier_of
from economy.modules.items.tables import Item
from economy.tables.faces import UNKNOWN, Face, own_image
from economy.tables.snapshot import Snapshot


def item_face(snapshot: Snapshot, item_id: str, item: Item | None) -> Face:
    if item is None:
        return UNKNOWN
    category, rarity = snapshot[CUSTOM_CATEGORIES].find(item.category), snapshot[CUSTOM_RARITIES].find(item.rarity)
    supplier = supplier_of(snapshot, item_id)
    return Face(
        image=own_image(*supplier) if supplier else "",
        sign=category.counts_as if category else item.category,
        rarity=rarity.counts_as if rarity else item.rarity,
    )
