"""An upgrade track as numbers: the cost to reach each level, and the effect at it.

A value that a table lacks is NaN, and one past the largest float is infinite. Nothing here raises for either.
A cost above 2^53 is an exact int where it was typed, or is a sum of whole numbers that were. All else is in floats.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from economy.maths.amounts import add_amounts, as_double, exceeds, is_beyond_doubles
from economy.modules.upgrades.survey import LARGEST_EXACT, Level, Survey, survey_of
from economy.modules.upgrades.tables import UPGRADE_LEVELS, UPGRADE_TRACKS, UpgradeLevel, UpgradeTrack
from economy.tables.row_caching import grouped
from economy.tables.row_entries import entries_per_row
from economy.tables.snapshot import Snapshot

# Where rules and totals stop on a track with no top.
CHECKED_LEVEL = 200
# 100 × 1.15 is 114.99999999999999, and must round as 115 does.
_HALF = 0.500000001


def power(base: float, exponent: int) -> float:
    """By squaring: `pow` differs between platforms in its last bit."""
    result = 1.0
    while exponent:
        if exponent & 1:
            result *= base
        base *= base
        exponent >>= 1
    return result


def root(value: float, degree: int) -> float:
    """By bisection, for the same reason."""
    low, high = min(1.0, value), max(1.0, value)
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if power(middle, degree) < value else (low, middle)
    return high


def rounded(value: float, step: float | None) -> float:
    """To the nearest multiple, and half up."""
    if step is None or not abs(value / step) < LARGEST_EXACT / 2:
        return value
    count, parts = float(math.floor(value / step + _HALF)), 1 / step
    # 3 / 10 is 0.3, which 3 × 0.1 is not.
    return count / parts if parts.is_integer() else count * step


@dataclass(frozen=True)
class Formula:
    kind: str
    first: float
    growth: float | None
    last: float | None
    # The levels of `first` and `last`.
    first_level: int
    top: int | None
    # (level, value) of the levels that are given one by one.
    given: tuple[tuple[int, float], ...]

    @cached_property
    def overrides(self) -> Mapping[int, float]:
        return dict(self.given)

    @cached_property
    def runs_to_last(self) -> bool:
        """Whether a last value is given, and the formula can reach it."""
        if self.kind == "table" or self.last is None or self.top is None or self.top <= self.first_level:
            return False
        return self.kind == "linear" or float(self.first) * float(self.last) > 0

    @cached_property
    def rate(self) -> float:
        """The factor or the step from one level to the next."""
        if self.runs_to_last and self.last is not None and self.top is not None:
            first, last, steps = float(self.first), float(self.last), self.top - self.first_level
            return (last - first) / steps if self.kind == "linear" else root(last / first, steps)
        if self.growth is None:
            return 0.0 if self.kind == "linear" else 1.0
        return float(self.growth)

    @cached_property
    def _adds_large_wholes(self) -> bool:
        first, step = self.first, self.growth or 0.0
        is_large = is_beyond_doubles(first) or is_beyond_doubles(step)
        return is_large and self.kind == "linear" and not self.runs_to_last and first % 1 == step % 1 == 0

    def computed(self, level: int) -> float:
        """Overrides aside."""
        if self.kind == "table":
            return math.nan
        if level == self.top and self.runs_to_last and self.last is not None:
            return self.last
        steps = level - self.first_level
        if not steps:
            return self.first
        if self._adds_large_wholes:
            return add_amounts(self.first, (self.growth or 0.0) * steps)
        if self.kind == "linear":
            return self.first + self.rate * steps
        return self.first and self.first * power(self.rate, steps)


@dataclass(frozen=True)
class Curve:
    start: int
    top: int | None
    costs: Formula
    effects: Formula
    rounding: float | None
    # An earner's multiplier of every cost.
    scale: float = 1.0

    @property
    def last_checked(self) -> int:
        return max(CHECKED_LEVEL, self.start + 1) if self.top is None else self.top

    @cached_property
    def survey(self) -> Survey:
        return survey_of(list(self.levels(self.last_checked)))

    def first_above(self, limit: float | None) -> Level | None:
        """The first level checked that costs more than `limit`."""
        dearest = self.survey.dearest
        if limit is None or dearest is None or not exceeds(dearest.cost, limit):
            return None
        return next(each for each in self.levels(dearest.level) if exceeds(each.cost, limit))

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

    def levels(self, until: int) -> Iterator[Level]:
        """From the start level to `until` or the top."""
        total = 0.0
        yield Level(self.start, 0.0, total, self.effect(self.start))
        for level in range(self.start + 1, self._within(until) + 1):
            total += (cost := self.cost(level))
            yield Level(level, cost, total, self.effect(level))

    def total_cost(self, from_level: int, to_level: int) -> float:
        total = 0.0
        for level in range(from_level + 1, to_level + 1):
            total = add_amounts(total, self.cost(level))
        return total

    def affordable(self, level: int, budget: float, most: int) -> tuple[int, float]:
        """The highest level that `budget` pays for, at most `most` levels on, and what that costs."""
        total = 0.0
        for reached in range(level + 1, self._within(level + most) + 1):
            more = add_amounts(total, self.cost(reached))
            if math.isnan(as_double(more)) or exceeds(more, budget):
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
    return {track.id: curve_of(track, levels_of(snapshot, track))}
