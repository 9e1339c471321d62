"""One walk along a curve, for the rules and the grids, which ask again after every save."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

# Above this, JavaScript's numbers skip whole numbers.
LARGEST_EXACT = 2**53


class Level(NamedTuple):
    level: int
    # Both 0 at the start level.
    cost: float
    total: float
    effect: float


@dataclass(frozen=True)
class Survey:
    # The top level, or the last one checked.
    last: Level
    # The first level at which each happens.
    inexact: Level | None
    free: Level | None
    cheaper: Level | None
    endless_effect: Level | None
    no_income: Level | None
    not_higher: Level | None
    not_lower: Level | None
    # The level that costs most, and the one that costs least.
    dearest: Level | None
    cheapest: Level | None


def survey_of(levels: list[Level]) -> Survey:
    bought = [each for each in levels[1:] if not math.isnan(each.cost)]
    steps = [(below, each) for below, each in pairwise(levels) if math.isfinite(each.effect)]
    return Survey(
        levels[-1],
        inexact=next((each for each in bought if each.cost > LARGEST_EXACT), None),
        free=next((each for each in bought if each.cost == 0), None),
        cheaper=next((each for below, each in pairwise(bought) if 0 < each.cost < below.cost), None),
        endless_effect=next((each for each in levels if math.isinf(each.effect)), None),
        no_income=next((each for each in levels if each.effect <= 0), None),
        not_higher=next((each for below, each in steps if each.effect <= below.effect), None),
        not_lower=next((each for below, each in steps if each.effect >= below.effect), None),
        dearest=max(bought, key=lambda each: each.cost, default=None),
        cheapest=min(bought, key=lambda each: each.cost, default=None),
    )
