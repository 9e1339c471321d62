"""The summon circle: its pool, prices and draws. Changing any arithmetic here makes a new OFFER_ALGORITHM."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from economy.maths.rng import LARGEST_SEED, Generator
from economy.modules.academy.catalog import catalog_of
from economy.modules.academy.pool_items import pool_items
from economy.modules.academy.tables import (
    BIOME_WEIGHTS,
    BIOMES,
    FLOOR_WEIGHTS,
    TIERS,
    Biome,
    BiomeWeight,
    FloorWeight,
    setting,
)
from economy.modules.items.tables import Item
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot
from economy.tables.values import LARGEST_WHOLE
from economy.text.messages import Explained, Message, excerpt, listing

OFFER_ALGORITHM = 1
MOST_REROLLS = 1_000_000


class NoSuchShop(Explained):
    """A floor, biome, seed or reroll count that the game cannot have."""


@dataclass(frozen=True, slots=True)
class Offer:
    item: Item
    # None only in a draft with the error circle-price-missing.
    price: int | None


@dataclass(frozen=True)
class Pool:
    """What one floor and biome can offer, in the export's order. Every weight is above 0."""

    floor: int
    biome: Biome
    arcane: bool
    items: Sequence[Item]
    weights: Sequence[float]

    def words(self, reroll: int) -> list[int]:
        """What the generator takes in after the seed."""
        return [self.floor, reroll, int(self.arcane), *map(ord, self.biome.id)]


class CirclePrices:
    """What an item costs, and on which floors. It stands apart so that it outlasts a change to any weight."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.floor_count = setting(snapshot, "floorCount")
        self._price_per_floor = setting(snapshot, "pricePerFloor")
        self._tiers = {row.tier: row for row in snapshot[TIERS]}

    def floor_limits(self, item: Item) -> tuple[int, int]:
        return floors_within(item, self.floor_count)

    def price(self, item: Item, floor: int) -> int | None:
        return self.tier_price(item.tier, floor) if item.circle_price is None else item.circle_price

    def tier_price(self, tier: int, floor: int) -> int | None:
        return self._tiers[tier].price + self._price_per_floor * floor if tier in self._tiers else None


class CircleTerms(CirclePrices):
    """All of the circle but its items, so that it outlasts a change to one."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self.slots = setting(snapshot, "shopSlots")
        self.reroll_base_cost = setting(snapshot, "rerollBaseCost")
        self.reroll_cost_step = setting(snapshot, "rerollCostStep")
        self._biomes = snapshot[BIOMES]
        self._bands: dict[int, dict[int, FloorWeight]] = defaultdict(dict)
        for row in snapshot[FLOOR_WEIGHTS]:
            self._bands[row.from_floor][row.tier] = row
        self.band_starts = list(self._bands)
        self._biome_rows: dict[str, list[BiomeWeight]] = {biome.id: [] for biome in self._biomes}
        for weight in snapshot[BIOME_WEIGHTS]:
            self._biome_rows[weight.biome].append(weight)

    def band(self, floor: int) -> Mapping[int, FloorWeight]:
        """The floor's rows of floor_weights, by tier."""
        index = bisect_right(self.band_starts, floor)
        return self._bands[self.band_starts[index - 1]] if index else {}

    def biome_rows(self, biome: Biome) -> Sequence[BiomeWeight]:
        return self._biome_rows[biome.id]

    def arcane_percent(self, tier: int) -> int:
        return self._tiers[tier].arcane_percent if tier in self._tiers else 100

    def find_biome(self, biome_id: str) -> Biome:
        if (biome := self._biomes.find(biome_id)) is None:
            known = listing((each.id for each in self._biomes), most=12) or "—"
            message = Message("There is no biome “{biome}”. Biomes: {known}.", biome=excerpt(biome_id), known=known)
            raise NoSuchShop(message)
        return biome

    def require_floor(self, floor: int) -> None:
        if not 1 <= floor <= self.floor_count:
            raise NoSuchShop(Message("The floor is a whole number from 1 to {top:,}.", top=self.floor_count))

    def reroll_cost(self, rerolls_so_far: int) -> int:
        return self.reroll_base_cost + self.reroll_cost_step * rerolls_so_far

    def rerolls_cost(self, rerolls: int) -> int:
        """What the first `rerolls` rerolls of one shop cost together."""
        return self.reroll_base_cost * rerolls + self.reroll_cost_step * (rerolls * (rerolls - 1) // 2)


class Circle(CircleTerms):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self.items = pool_items(snapshot).items
        self._catalog = catalog_of(snapshot)

    def pool(self, floor: int, biome_id: str, arcane: bool = False) -> Pool:
        self.require_floor(floor)
        biome = self.find_biome(biome_id)
        band = self.band(floor)
        percents = [(row.tag.lower(), row.percent) for row in self.biome_rows(biome)]
        items, weights = [], []
        for item in self.items:
            if item.tier not in band or not item.min_floor <= floor <= last_floor(item):
                continue
            # Doubles from the first step, in this order, so that JavaScript rounds alike.
            weight = float(item.weight) * band[item.tier].weight
            tags = self._catalog.biome_tags(item)
            for tag, percent in percents:
                if tag in tags:
                    weight = weight * percent / 100
            if arcane:
                weight = weight * self.arcane_percent(item.tier) / 100
            if weight > 0:
                items.append(item)
                weights.append(weight)
        return Pool(floor, biome, arcane, items, weights)

    def draw(self, pool: Pool, seed: int, reroll: int = 0) -> list[Offer]:
        if not 0 <= seed <= LARGEST_SEED:
            raise NoSuchShop(Message("The seed is a whole number from 0 to {top:,}.", top=LARGEST_SEED))
        if not 0 <= reroll <= MOST_REROLLS:
            raise NoSuchShop(Message("The reroll is a whole number from 0 to {top:,}.", top=MOST_REROLLS))
        generator = Generator([seed, *pool.words(reroll)])
        items, weights = list(pool.items), list(pool.weights)
        offers = []
        for _ in range(min(self.slots, len(items))):
            # Not sum(): since Python 3.12 it compensates for rounding, and JavaScript does not.
            running = list(accumulate(weights))
            index = min(bisect_right(running, generator.next_fraction() * running[-1]), len(items) - 1)
            del weights[index]
            item = items.pop(index)
            offers.append(Offer(item, self.price(item, pool.floor)))
        return offers

    def offers(self, floor: int, biome_id: str, seed: int, reroll: int = 0, arcane: bool = False) -> list[Offer]:
        return self.draw(self.pool(floor, biome_id, arcane), seed, reroll)


def floors_within(item: Item, top: int) -> tuple[int, int]:
    """The item's first and last floor in a tower so high. The first is the higher when it has none."""
    return max(item.min_floor, 1), min(last_floor(item), top)


def last_floor(item: Item) -> int:
    return LARGEST_WHOLE if item.max_floor is None else item.max_floor


@cached
def circle_prices(snapshot: Snapshot) -> CirclePrices:
    return CirclePrices(snapshot)


@cached
def circle_terms(snapshot: Snapshot) -> CircleTerms:
    return CircleTerms(snapshot)


@cached
def circle_of(snapshot: Snapshot) -> Circle:
    return Circle(snapshot)
