"""The items that the circle may offer somewhere."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from economy.modules.academy.catalog import catalog_of
from economy.modules.items.tables import ITEMS, Item
from economy.tables.caching import cached_from_last
from economy.tables.patches import changed_keys
from economy.tables.row_caching import grouped, per_row
from economy.tables.snapshot import Snapshot


@dataclass(frozen=True)
class PoolItems:
    by_uid: Mapping[str, Item]
    # In key order.
    items: list[Item]
    # By uid.
    place_of: Mapping[str, int]

    def places_changed_in(self, later: Mapping[str, Item]) -> dict[int, Item] | None:
        """The later item at each place that differs. None if items have come, gone or been renamed."""
        changed = {}
        for uid in changed_keys(self.by_uid, later):
            if uid not in self.by_uid or uid not in later or self.by_uid[uid].id != later[uid].id:
                return None
            changed[self.place_of[uid]] = later[uid]
        return changed


@per_row(ITEMS)
def pool_by_uid(snapshot: Snapshot, item: Item) -> Item | None:
    return item if catalog_of(snapshot).in_pool(item) else None


@cached_from_last
def pool_items(snapshot: Snapshot, last: PoolItems | None) -> PoolItems:
    by_uid = pool_by_uid(snapshot)
    if last is None or (changed := last.places_changed_in(by_uid)) is None:
        items = sorted(by_uid.values(), key=ITEMS.key_of)
        return PoolItems(by_uid, items, {item.uid: place for place, item in enumerate(items)})
    items = last.items.copy()
    for place, item in changed.items():
        items[place] = item
    return PoolItems(by_uid, items, last.place_of)


@grouped(ITEMS)
def pool_by_tier(snapshot: Snapshot, item: Item) -> tuple[int, ...]:
    return (item.tier,) if catalog_of(snapshot).in_pool(item) else ()


@grouped(ITEMS)
def pool_by_tag(snapshot: Snapshot, item: Item) -> Iterable[str]:
    """By each word that a biome can weigh."""
    catalog = catalog_of(snapshot)
    return catalog.biome_tags(item) if catalog.in_pool(item) else ()
