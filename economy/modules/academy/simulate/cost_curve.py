"""The curve that proposed costs follow: the ladder's present one, bent as gently as the wanted totals allow."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from economy.modules.academy.simulate.cost_limits import is_rising
from economy.modules.academy.simulate.rising_costs import Room

_USUAL_GROWTH = 1.3
# How much a sudden change of growth counts, beside the change itself.
_KINK_WEIGHT = 2.0
# The weight of a broken limit in each round. Tightened slowly, the curve settles instead of swinging.
_STRICTNESS = np.geomspace(1, 100, 40)
Reals = NDArray[np.float64]


def growth_of(costs: Sequence[int]) -> list[float]:
    """Each cost over the one before, which is 1 for the first. Costs that do not rise have no curve worth keeping."""
    rising = is_rising(costs)
    return [1.0, *(cost / before if rising else _USUAL_GROWTH for before, cost in pairwise(costs))]


def ideal_costs(room: Room, first: int, growth: Sequence[float]) -> list[float]:
    """Not yet round. `first` is the cost that the first step would have if nothing were asked.

    A least-squares fit of the costs' logarithms, in which a limit counts only while it is broken.
    """
    count = len(room.most)
    shape = np.log(first) + np.cumsum(np.log([1, *growth[1:count]]))
    rises = np.eye(count) - np.eye(count, k=-1)
    bends = np.vstack([rises, _KINK_WEIGHT * np.diff(rises[1:], axis=0)])
    stiffness = bends.T @ bends
    logs = np.minimum(shape, np.log(room.most))
    for strictness in _STRICTNESS:
        slopes, shortfalls = _broken_limits(room, logs, rises)
        pull = strictness**2 * slopes.T
        logs += np.linalg.solve(stiffness + pull @ slopes, stiffness @ (shape - logs) + pull @ shortfalls) / 2
        logs = np.clip(logs, 0, np.log(room.most))
    return [float(cost) for cost in np.exp(logs)]


def _broken_limits(room: Room, logs: Reals, rises: Reals) -> tuple[Reals, Reals]:
    """For each: how the limited figure moves with the logarithms, and how far it has to move."""
    costs, places = np.exp(logs), np.arange(len(logs))
    least_rises = np.log([room.least, *(1 + room.rounding / costs[:-1])])
    limits = [(row, short) for row, short in zip(rises, least_rises - rises @ logs, strict=True) if short > 0]
    limits += [(places == place, 0) for place in places[logs >= np.log(room.most)]]
    for place, (low, high) in room.totals.items():
        counted = costs * (places <= place)
        # The middle of the span leaves room for rounding.
        limits.append((counted / counted.sum(), np.log((max(low, 0) + high) / 2 / counted.sum())))
    return np.array([row for row, _ in limits], float), np.array([short for _, short in limits], float)
