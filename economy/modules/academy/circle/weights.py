"""The circle's weights as arrays, for many floors and biomes at once. They equal `Circle.pool`'s to the last bit."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from economy.modules.academy.catalog import Catalog, catalog_of
from economy.modules.academy.circle.draw_odds import Floats
from economy.modules.academy.circle.offers import NoSuchShop, circle_of, last_floor
from economy.modules.academy.pool_items import pool_items
from economy.modules.academy.tables import Biome
from economy.modules.items.tables import Item
from economy.tables.caching import cached_from_last
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import mention

Places = NDArray[np.intp]
_NOWHERE: Places = np.empty(0, np.intp)
# Leaves room to add the weights up and to scale them.
_HEAVIEST = 1e280


class NoOdds(NoSuchShop):
    """A question about the odds that cannot be answered, or that is past a limit."""


@dataclass(frozen=True)
class _Kinds:
    """Passed on from one weigher to the next, until an item's category or tags change."""

    items: list[Item]
    catalog: Catalog

    def fit(self, catalog: Catalog, changed: Mapping[int, Item]) -> bool:
        return catalog is self.catalog and all(_kind(item) == _kind(self.items[at]) for at, item in changed.items())

    @cached_property
    def by_category(self) -> dict[str, Places]:
        places = defaultdict(list)
        for place, item in enumerate(self.items):
            places[item.category].append(place)
        return {category: np.array(found, np.intp) for category, found in places.items()}

    @cached_property
    def by_tag(self) -> dict[str, Places]:
        alike = defaultdict(list)
        places: dict[str, list[int]] = defaultdict(list)
        for place, item in enumerate(self.items):
            alike[_kind(item)].append(place)
        for found in alike.values():
            for tag in self.catalog.biome_tags(self.items[found[0]]):
                places[tag] += found
        return {tag: np.array(found, np.intp) for tag, found in places.items()}


class Weigher:
    """Every array here has one entry for each of `items`: all that the circle may offer somewhere."""

    def __init__(self, snapshot: Snapshot, last: "Weigher | None") -> None:
        self.circle = circle_of(snapshot)
        self._pool = pool = pool_items(snapshot)
        self.items, self.place_of = pool.items, pool.place_of
        self._kinds: _Kinds = _Kinds(pool.items, catalog_of(snapshot))
        if last and (changed := last._pool.places_changed_in(pool.by_uid)) is not None:
            self._numbers: Floats = last._numbers.copy()
            self._numbers[:, list(changed)] = _numbers_of(changed.values())
            if last._kinds.fit(self._kinds.catalog, changed):
                self._kinds = last._kinds
        else:
            self._numbers = _numbers_of(self.items)
        self._own_weights, self._own_prices, *whole = self._numbers
        self._first_floors, self._last_floors, tiers = (each.astype(np.int64) for each in whole)
        self.tiers: list[int] = np.unique(tiers).tolist()
        self._tier_places = np.searchsorted(self.tiers, tiers)

    @cached_property
    def by_tier(self) -> dict[int, Places]:
        return {tier: np.flatnonzero(self._tier_places == index) for index, tier in enumerate(self.tiers)}

    @property
    def by_category(self) -> dict[str, Places]:
        return self._kinds.by_category

    @property
    def by_tag(self) -> dict[str, Places]:
        """By each word that a biome can weigh, in lower case."""
        return self._kinds.by_tag

    @cached_property
    def spans(self) -> list[range]:
        """The tower, cut wherever a band or an item's floor range starts or ends. Weights are constant in each."""
        top = self.circle.floor_count
        edges = {*self.circle.band_starts, *self._first_floors.tolist(), *(self._last_floors + 1).tolist()}
        starts = [1, *sorted(edge for edge in edges if 1 < edge <= top)]
        return [range(start, stop) for start, stop in zip(starts, [*starts[1:], top + 1], strict=True)]

    def prices(self, floor: int) -> Floats:
        """NaN for the items that have none."""
        by_tier = np.array([self.circle.tier_price(tier, floor) for tier in self.tiers], np.float64)
        prices: Floats = np.where(np.isnan(self._own_prices), by_tier[self._tier_places], self._own_prices)
        return prices

    def weights(self, floor: int, biome: Biome, arcane: bool) -> Floats:
        """0 for the items that are not in this pool."""
        band = self.circle.band(floor)
        floor_weights = np.array([band[tier].weight if tier in band else 0 for tier in self.tiers], np.float64)
        weights: Floats = self._own_weights * floor_weights[self._tier_places]
        weights *= (self._first_floors <= floor) & (floor <= self._last_floors)
        with np.errstate(over="ignore", invalid="ignore"):
            for row in self.circle.biome_rows(biome):
                tagged = self.by_tag.get(row.tag.lower(), _NOWHERE)
                weights[tagged] = weights[tagged] * row.percent / 100 if row.percent else 0
            if arcane:
                percents = np.array([self.circle.arcane_percent(tier) for tier in self.tiers], np.float64)
                weights = weights * percents[self._tier_places] / 100
        if not weights.max(initial=0) < _HEAVIEST:
            raise NoOdds(
                Message("The percents of {biome} multiply to more than a number can hold.", biome=mention(biome))
            )
        return weights


def _numbers_of(items: Collection[Item]) -> Floats:
    """NaN stands for no price of its own."""
    numbers = [(item.weight, item.circle_price, item.min_floor, last_floor(item), item.tier) for item in items]
    return np.array(numbers, np.float64).reshape(-1, 5).T.copy()


def _kind(item: Item) -> tuple[str, tuple[str, ...]]:
    return item.category, item.tags


@cached_from_last
def weigher_of(snapshot: Snapshot, last: Weigher | None) -> Weigher:
    return Weigher(snapshot, last)
