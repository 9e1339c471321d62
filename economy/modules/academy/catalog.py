"""What kind of thing an item is, and what that allows: where it may be sold, and what it sells back for."""

from typing import Any

from economy.modules.academy.tables import GEAR, GEAR_PRICES, MATERIAL_PRICES, SCRAP_PRICES
from economy.modules.items.choices import CATEGORIES
from economy.modules.items.definitions import CUSTOM_CATEGORIES, CUSTOM_RARITIES
from economy.modules.items.tables import Item
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot
from economy.tables.table import Table
from economy.text.messages import Message

NEVER_IN_CIRCLE = frozenset({"material", "scrap", "oopart", "wallet", "cosmetic"})
BELOW_RARE = frozenset({"common", "uncommon"})
MATERIAL_PREFIX = "mat."
WALLET_PREFIX = "item.wallet."

_CATEGORY_LABELS = {choice.value: choice.label for choice in CATEGORIES}


def is_material(item: Item) -> bool:
    """As the game tells it: by the id, whatever the category."""
    return item.id.lower().startswith(MATERIAL_PREFIX)


class Catalog:
    def __init__(self, snapshot: Snapshot) -> None:
        self._categories = {row.name: row.counts_as for row in snapshot[CUSTOM_CATEGORIES]}
        self._rarities = {row.name: row.counts_as for row in snapshot[CUSTOM_RARITIES]}
        self._biome_tags: dict[tuple[str, tuple[str, ...]], frozenset[str]] = {}

    def category(self, item: Item) -> str:
        """The built-in category that the item counts as."""
        return self._categories.get(item.category, item.category)

    def rarity(self, item: Item) -> str:
        return self._rarities.get(item.rarity, item.rarity)

    def biome_tags(self, item: Item) -> frozenset[str]:
        """The words, in lower case, by which a biome can weigh the item."""
        if (kind := (item.category, item.tags)) not in self._biome_tags:
            self._biome_tags[kind] = frozenset([*map(str.lower, item.tags), item.category.lower(), self.category(item)])
        return self._biome_tags[kind]

    def is_wallet(self, item: Item) -> bool:
        return self.category(item) == "wallet" or item.id.lower().startswith(WALLET_PREFIX)

    def sell_table(self, item: Item) -> Table[Any] | None:
        """Where its sell price stands, by its tier."""
        if self.is_wallet(item):
            return None
        category = self.category(item)
        if is_material(item):
            return MATERIAL_PRICES
        return GEAR_PRICES if category in GEAR else SCRAP_PRICES if category == "scrap" else None

    def why_forbidden(self, item: Item) -> Message | None:
        """Why the summon circle may never offer the item."""
        category = self.category(item)
        if category in NEVER_IN_CIRCLE:
            return Message("its category is {category}", category=_CATEGORY_LABELS[category])
        if item.id.lower().startswith((MATERIAL_PREFIX, WALLET_PREFIX)):
            prefix = MATERIAL_PREFIX if is_material(item) else WALLET_PREFIX
            return Message("its id starts with “{prefix}”", prefix=prefix)
        if category == "consumable" and item.stat_buff:
            return Message("it is a consumable that buffs a stat")
        if category == "chimera_orb" and not (item.shop_basic and item.tier == 1 and self.rarity(item) in BELOW_RARE):
            return Message("it is an orb that is not basic, tier 1 and below rare")
        return None

    def in_pool(self, item: Item) -> bool:
        """Whether the circle may offer it somewhere."""
        return item.shop_pool and self.why_forbidden(item) is None


@cached
def catalog_of(snapshot: Snapshot) -> Catalog:
    return Catalog(snapshot)


def sell_gold(snapshot: Snapshot, item: Item) -> int | None:
    """What the gold tab pays for one; None when it does not buy the item."""
    table = catalog_of(snapshot).sell_table(item)
    price = snapshot[table].find(item.tier) if table else None
    return price.gold if price else None
