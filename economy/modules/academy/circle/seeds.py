"""Seeds whose shop holds chosen items. Arrays sift many seeds at once, and the real draw confirms each that is left."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from economy.maths.rng import LARGEST_SEED, fractions_by_seed
from economy.modules.academy.circle.offers import Circle, Offer, Pool
from economy.modules.items.tables import Item

# The bounds of one search, each about a second's work: slots sifted, and items walked by real draws.
_MOST_SLOTS = 4_000_000
_MOST_WALKED = 20_000_000
_SMALLEST_POOL = 200
_BATCH = 10_000


@dataclass(frozen=True)
class SeedSearch:
    found: list[tuple[int, list[Offer]]]
    # No other seed in here has such a shop.
    searched: range


def find_seeds(
    circle: Circle, pool: Pool, wanted: Collection[Item], *, reroll: int = 0, start: int = 0, most: int = 10
) -> SeedSearch:
    """The first `most` seeds from `start`, or those that the search reaches. Every wanted item is in the pool."""
    uids = {item.uid for item in wanted}
    places = [place for place, item in enumerate(pool.items) if item.uid in uids]
    slots = min(circle.slots, len(pool.items))
    stop = min(start + min(_MOST_SLOTS // slots, _MOST_SLOTS // 4), LARGEST_SEED + 1)
    draws_left = most + _MOST_WALKED // (max(len(pool.items), _SMALLEST_POOL) * slots)
    found = []
    for first in range(start, stop, _BATCH):
        seeds = np.arange(first, min(first + _BATCH, stop), dtype=np.uint32)
        for seed in seeds[_may_hold(pool, places, slots, seeds, reroll)].tolist():
            offers = circle.draw(pool, seed, reroll)
            if uids <= {offer.item.uid for offer in offers}:
                found.append((seed, offers))
            draws_left -= 1
            if len(found) == most or not draws_left:
                return SeedSearch(found, range(start, seed + 1))
    return SeedSearch(found, range(start, stop))


def _may_hold(pool: Pool, places: list[int], slots: int, seeds: NDArray[np.uint32], reroll: int) -> NDArray[np.bool_]:
    """True where the shop holds all of `places`, and where rounding leaves that in doubt."""
    weights = np.array(pool.weights)
    edges = np.concatenate([[0], np.cumsum(weights)])
    # The real draw adds up what is left; this one steps over what is gone. They differ by less than this.
    rounding = 4 * (len(weights) + slots) * np.finfo(np.float64).eps * edges[-1]
    left, in_doubt = np.full(len(seeds), edges[-1]), np.zeros(len(seeds), np.bool_)
    drawn: list[NDArray[np.intp]] = []  # Kept in ascending order for each seed.
    for fractions in fractions_by_seed(seeds, pool.words(reroll), slots):
        targets = fractions * left
        for gone in drawn:
            targets += weights[gone] * (edges[gone] <= targets)
        chosen = np.clip(np.searchsorted(edges, targets, side="right") - 1, 0, len(weights) - 1)
        in_doubt |= (targets - edges[chosen] < rounding) | (edges[chosen + 1] - targets < rounding)
        left -= weights[chosen]
        for index, gone in enumerate(drawn):
            drawn[index], chosen = np.minimum(gone, chosen), np.maximum(gone, chosen)
        drawn.append(chosen)
    holds_all: NDArray[np.bool_] = np.isin(drawn, places).sum(axis=0) == len(places)
    return holds_all | in_doubt
