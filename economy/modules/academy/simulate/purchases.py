"""What simulated players buy in the circle: a fixed round of real offers, which each player joins somewhere."""

from dataclasses import dataclass

import numpy as np

from economy.modules.academy.catalog import catalog_of, sell_gold
from economy.modules.academy.circle.offers import circle_of
from economy.modules.academy.hub import Visit
from economy.modules.academy.hub.warehouse import stack_limit
from economy.modules.academy.simulate.luck import Numbers
from economy.modules.academy.tables import BIOMES, GEAR
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot

_PLACES = 32
_SEEDS = 8
# Coprime with _PLACES: neighbours in the round come from distant floors.
_STRIDE = 13
# Up to this many Ochl a round, a look-up table replaces the binary search.
_LARGEST_INDEX = 2**20


@dataclass(frozen=True)
class Purchase:
    visit: Visit
    slot: int
    price: int
    # None for what is used up during the run. The rest is gear, which comes home and is sold.
    resale: int | None


class Round:
    """The arrays hold running totals, from 0 before the first purchase."""

    def __init__(self, purchases: list[Purchase]) -> None:
        self.purchases = purchases
        resales = [each.resale for each in purchases if each.resale is not None]
        self.ochl = _running([each.price for each in purchases])
        self.gold = _running([each.resale or 0 for each in purchases])
        self.gear = _running([each.resale is not None for each in purchases])
        self.gold_by_gear = _running(resales)
        self.length = int(self.ochl[-1])
        prices = np.diff(self.ochl)
        self._index = (
            np.repeat(np.arange(len(prices), dtype=np.int16), prices) if self.length <= _LARGEST_INDEX else None
        )

    def paid_for(self, ochl: Numbers) -> tuple[Numbers, Numbers]:
        """The whole rounds, and the purchases of the next one, that this much Ochl pays for."""
        laps = ochl // self.length
        rest = ochl - laps * self.length
        if self._index is None:
            return laps, np.searchsorted(self.ochl, rest, "right") - 1
        return laps, self._index.take(rest).astype(np.int64)

    def gold_of_first(self, gear: Numbers) -> Numbers:
        laps, rest = np.divmod(gear, max(len(self.gold_by_gear) - 1, 1))
        gold: Numbers = laps * self.gold_by_gear[-1] + self.gold_by_gear.take(rest)
        return gold


def _running(amounts: list[int]) -> Numbers:
    return np.cumsum([0, *amounts], dtype=np.int64)


@cached
def round_of(snapshot: Snapshot) -> Round:
    """Shops spread evenly over the floors and biomes. Offers that are free or have no price are passed over."""
    circle, catalog, biomes = circle_of(snapshot), catalog_of(snapshot), list(snapshot[BIOMES])
    places = [(index * _STRIDE) % _PLACES for index in range(_PLACES if biomes else 0)]
    pools = [
        circle.pool(1 + (2 * place + 1) * circle.floor_count // (2 * _PLACES), biomes[place % len(biomes)].id)
        for place in places
    ]
    purchases = []
    for seed, pool in enumerate(pools * _SEEDS):
        for slot, offer in enumerate(circle.draw(pool, seed)):
            if offer.price:
                comes_home = catalog.category(offer.item) in GEAR and stack_limit(offer.item) == 1
                resale = sell_gold(snapshot, offer.item) if comes_home else None
                purchases.append(Purchase(Visit(pool.floor, pool.biome.id, seed), slot, offer.price, resale))
    return Round(purchases)
