"""Goal seek: the item's weight that comes nearest to a wanted chance."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from economy.checks import Place
from economy.modules.academy.circle.cell import CellOdds
from economy.modules.academy.circle.draw_odds import chance_of_any
from economy.modules.academy.circle.subjects import item_subject
from economy.modules.academy.circle.why import Obstacle, factors_of, obstacles_to, running_weights
from economy.modules.academy.tables import SETTINGS, Biome
from economy.modules.items.tables import ITEMS, Item
from economy.tables.snapshot import Snapshot
from economy.tables.values import LARGEST_WHOLE
from economy.text.chances import percent
from economy.text.messages import Message

# Chances this near count as equal, so that rounding cannot put a weight that is exactly right out of reach.
_SAME = 1e-9


@dataclass(frozen=True)
class Goal:
    # None when no weight makes a difference.
    weight: int | None
    # Why the goal is out of reach. `weight` is then the nearest there is.
    obstacles: list[Obstacle]


def seek_goal(snapshot: Snapshot, item: Item, floor: int, biome: Biome, arcane: bool, wanted: float) -> Goal:
    if wanted <= 0:
        return Goal(0, [])
    lightest = replace(item, weight=1)
    if obstacles := list(obstacles_to(snapshot, lightest, floor, biome, arcane)):
        return Goal(None, obstacles)
    cell = CellOdds(snapshot, floor, biome, arcane)
    slots, others = cell.circle.slots, np.delete(cell.weights, item_subject(snapshot, item).places)
    slots_cell = Place(SETTINGS, snapshot[SETTINGS].find("shopSlots"), "value")
    if np.count_nonzero(others) < slots:
        if wanted >= 1:
            return Goal(max(item.weight, 1), [])
        reason = Message("The pool has no more items than the shop has slots, so every shop holds it at any weight.")
        return Goal(None, [Obstacle(reason, slots_cell)])
    if wanted >= 1:
        reason = Message("No weight makes it certain while the pool has more items than the shop has slots.")
        return Goal(None, [Obstacle(reason, slots_cell)])
    unit = running_weights(list(factors_of(snapshot, lightest, floor, biome, arcane)))[-1]

    @cache
    def chance_at(weight: int) -> float:
        return chance_of_any(weight * unit, others, slots)

    own_cell = Place(ITEMS, item, "weight")
    if chance_at(1) > wanted * (1 + _SAME):
        reason = Message(
            "The smallest weight, 1, already gives {chance}. To go lower, raise the other items' weights.",
            chance=percent(chance_at(1)),
        )
        return Goal(1, [Obstacle(reason, own_cell)])
    if chance_at(LARGEST_WHOLE) < wanted * (1 - _SAME):
        reason = Message(
            "The largest weight gives only {chance}. To go higher, lower the other items' weights.",
            chance=percent(chance_at(LARGEST_WHOLE)),
        )
        return Goal(LARGEST_WHOLE, [Obstacle(reason, own_cell)])
    above = bisect_left(range(LARGEST_WHOLE), wanted, lo=1, key=chance_at)
    return Goal(min(max(above - 1, 1), above, key=lambda weight: abs(chance_at(weight) - wanted)), [])
