"""An upgrade track as numbers: the cost to reach each level, and the effect at it.

A value that a table lacks is NaN, and one past the largest float is infinite. Nothing here raises for either.
A cost above 2^53 is an exact int where it was typed, or is a sum of whole numbers that were. All else is in floats.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from economy.maths.amounts import add_amounts, add_keeping_digits, as_double, exceeds, is_beyond_doubles
from economy.modules.upgrades.costs import cost_lines
from economy.modules.upgrades.formula import Formula, all_rounded, rounded
from economy.modules.upgrades.survey import Level, Survey, Walk, survey_of
from economy.modules.upgrades.tables import UPGRADE_LEVELS, UPGRADE_TRACKS, UpgradeLevel, UpgradeTrack
from economy.tables.row_caching import grouped
from economy.tables.row_entries import entries_per_row
from economy.tables.snapshot import Snapshot

# Where rules and totals stop on a track with no top.
CHECKED_LEVEL = 200


@dataclass(frozen=True)
class Curve:
    start: int
    top: int | None
    costs: Formula
    effects: Formula
    rounding: float | None
    # An earner's multiplier of every cost.
    scale: float = 1.0
    # The levels that `upgrade_costs` gives further costs.
    with_lines: frozenset[int] = frozenset()

    @property
    def last_checked(self) -> int:
        return max(CHECKED_LEVEL, self.start + 1) if self.top is None else self.top

    @cached_property
    def survey(self) -> Survey:
        return survey_of(self.walk(self.last_checked), self.with_lines)

    def first_above(self, limit: float | None) -> Level | None:
        """The first level checked that costs more than `limit`."""
        dearest = self.survey.dearest
        if limit is None or dearest is None or as_double(dearest.cost) < float(limit):
            return None
        walk = self.walk(self.last_checked)
        near = walk.where(walk.costs[1:] >= float(limit))
        return next((walk.at(level) for level in near if exceeds(self.cost(level), limit)), None)

    def has(self, level: int) -> bool:
        return self.start <= level and (self.top is None or level <= self.top)

    def cost(self, level: int) -> float:
        """To reach `level` from the one below. A cost that was typed in is not rounded."""
        given = self.costs.overrides.get(level)
        return self.formula_cost(level) if given is None else self._priced(given, None)

    def formula_cost(self, level: int) -> float:
        return self._priced(self.costs.computed(level), self.rounding)

    def _priced(self, plain: float, step: float | None) -> float:
        """A large cost keeps its digits unless the scale or the rounding changes it."""
        if type(plain) is float:
            return rounded(plain * self.scale, step)
        cost = rounded(as_double(plain) * self.scale, step)
        return plain if cost == as_double(plain) < math.inf else cost

    def effect(self, level: int) -> float:
        given = self.effects.overrides.get(level)
        return as_double(self.effects.computed(level) if given is None else given)

    def walk(self, until: int) -> Walk:
        """From the start level to `until` or the top. It has the same bits as `cost` and `effect`, level by level."""
        start, last = self.start, max(self._within(until), self.start)
        with np.errstate(all="ignore"):
            costs = all_rounded(self.costs.computed_up_to(start, last) * self.scale, self.rounding)
            self.costs.override(costs, start, self.scale)[0] = 0.0
            effects = self.effects.override(self.effects.computed_up_to(start, last), start)
            return Walk(start, costs, costs.cumsum(), effects, self.cost)

    def levels(self, until: int, most: int | None = None) -> list[Level]:
        """Those of `walk`, or only the last so many."""
        walk = self.walk(until)
        return [walk.at(level) for level in range(self.start, self.start + len(walk))[-(most or len(walk)) :]]

    def some_levels(self, until: int, most: int) -> list[Level]:
        """For a chart: the start level, and at most so many more at even distances, the last among them."""
        walk = self.walk(until)
        stride = max(math.ceil((len(walk) - 1) / most), 1)
        return [walk.at(level) for level in (self.start, *range(self.start + len(walk) - 1, self.start, -stride)[::-1])]

    @cached_property
    def _sum(self) -> Callable[[float, float], float]:
        """A table that runs past 2^53 has exact totals on its way there too."""
        return add_keeping_digits if any(is_beyond_doubles(cost) for _, cost in self.costs.given) else add_amounts

    def total_cost(self, from_level: int, to_level: int) -> float:
        total = 0.0
        for level in range(from_level + 1, to_level + 1):
            total = self._sum(total, self.cost(level))
        return total

    def affordable(self, level: int, budget: float, most: int) -> tuple[int, float]:
        """The highest level that `budget` pays for, at most `most` levels on, and what that costs.

        It stops before a level with further costs, which a budget in one good cannot pay.
        """
        total = 0.0
        for reached in range(level + 1, self._within(level + most) + 1):
            more = self._sum(total, self.cost(reached))
            if reached in self.with_lines or math.isnan(as_double(more)) or exceeds(more, budget):
                break
            level, total = reached, more
        return level, total

    def with_cost_growth(self, growth: float) -> "Curve":
        """The same first cost and overrides. A table becomes the geometric formula from its first cost."""
        if self.costs.kind == "table":
            first = self.costs.overrides.get(self.start + 1, math.nan)
            return replace(self, costs=Formula("geometric", first, growth, None, self.start + 1, self.top, ()))
        return replace(self, costs=replace(self.costs, growth=growth, last=None))

    def _within(self, level: int) -> int:
        return level if self.top is None else min(level, self.top)


def curve_of(track: UpgradeTrack, rows: Sequence[UpgradeLevel]) -> Curve:
    start, top = track.start_level, track.top_level
    costs = tuple((row.level, _float_if_small(row.cost)) for row in rows if row.cost is not None)
    effects = tuple((row.level, row.effect) for row in rows if row.effect is not None)
    if top is None and "table" in (track.cost_formula, track.effect_formula):
        tabled = (costs if track.cost_formula == "table" else ()) + (effects if track.effect_formula == "table" else ())
        top = max([start, *(level for level, _ in tabled)])

    def formula(part: str, first_level: int, given: tuple[tuple[int, float], ...]) -> Formula:
        kind, first, growth, last = (
            getattr(track, f"{part}_{each}") for each in ("formula", "first", "growth", "last")
        )
        return Formula(
            kind,
            _float_if_small(first),
            growth and _float_if_small(growth),
            last and _float_if_small(last),
            first_level,
            top,
            given,
        )

    return Curve(start, top, formula("cost", start + 1, costs), formula("effect", start, effects), track.rounding)


def _float_if_small(amount: float) -> float:
    return amount if is_beyond_doubles(amount) else float(amount)


@grouped(UPGRADE_LEVELS)
def _levels_by_track(snapshot: Snapshot, row: UpgradeLevel) -> list[str]:
    return [row.track]


def levels_of(snapshot: Snapshot, track: UpgradeTrack) -> list[UpgradeLevel]:
    return list(_levels_by_track(snapshot).get(track.id, ()))


@entries_per_row(UPGRADE_TRACKS)
def curves_of(snapshot: Snapshot, track: UpgradeTrack) -> dict[str, Curve]:
    """By the track's id."""
    curve = curve_of(track, levels_of(snapshot, track))
    levels = (line.level for line in cost_lines(snapshot, track))
    return {track.id: replace(curve, with_lines=frozenset(at for at in levels if at > curve.start and curve.has(at)))}
