"""All the levels of a curve at once, for the rules and the grids, which ask again after every save."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# Above this, JavaScript's numbers skip whole numbers.
LARGEST_EXACT = 2**53

Doubles = NDArray[np.float64]


class Level(NamedTuple):
    level: int
    # Both 0 at the start level.
    cost: float
    total: float
    effect: float


@dataclass(frozen=True)
class Walk:
    """From the start level on, in doubles. Only the few levels that are asked for get their exact cost."""

    start: int
    costs: Doubles
    totals: Doubles
    effects: Doubles
    exact_cost: Callable[[int], float]

    def __len__(self) -> int:
        return len(self.costs)

    def at(self, level: int) -> Level:
        place = level - self.start
        cost = float(self.costs[place])
        cost = self.exact_cost(level) if abs(cost) >= LARGEST_EXACT else cost
        return Level(level, cost, float(self.totals[place]), float(self.effects[place]))

    def where(self, holds: NDArray[np.bool_]) -> list[int]:
        """`holds` ends at the last level, and may leave out the first few."""
        levels: list[int] = (np.flatnonzero(holds) + (self.start + len(self) - len(holds))).tolist()
        return levels

    def first(self, holds: NDArray[np.bool_]) -> Level | None:
        return self.at(self.start + len(self) - len(holds) + int(holds.argmax())) if holds.any() else None


@dataclass(frozen=True)
class Survey:
    # The top level, or the last one checked.
    last: Level
    # The first level at which each happens.
    inexact: Level | None
    endless_cost: Level | None
    free: Level | None
    cheaper: Level | None
    endless_effect: Level | None
    no_income: Level | None
    not_higher: Level | None
    not_lower: Level | None
    # The level that costs most, and the one that costs least.
    dearest: Level | None
    cheapest: Level | None


def survey_of(walk: Walk, with_lines: frozenset[int]) -> Survey:
    costs, effects = walk.costs[1:], walk.effects
    is_known, is_finite = ~np.isnan(costs), np.isfinite(effects[1:])
    known = costs[is_known]
    falls = np.zeros_like(is_known)
    falls[np.flatnonzero(is_known)[1:]] = (known[1:] > 0) & (known[1:] < known[:-1])
    large = map(walk.at, walk.where(costs > LARGEST_EXACT))
    return Survey(
        walk.at(walk.start + len(costs)),
        inexact=next((each for each in large if isinstance(each.cost, float)), None),
        endless_cost=walk.first(costs == np.inf),
        free=next((walk.at(level) for level in walk.where(costs == 0) if level not in with_lines), None),
        cheaper=walk.first(falls),
        endless_effect=walk.first(np.isinf(effects)),
        no_income=walk.first(effects <= 0),
        not_higher=walk.first(is_finite & (effects[1:] <= effects[:-1])),
        not_lower=walk.first(is_finite & (effects[1:] >= effects[:-1])),
        dearest=walk.first(costs == known.max(initial=-np.inf)),
        cheapest=walk.first(costs == known.min(initial=np.inf)),
    )
