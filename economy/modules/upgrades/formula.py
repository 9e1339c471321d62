"""A cost or an effect by level. Only + − × ÷ in a fixed order, so that the runtimes get the same bits."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from economy.maths.amounts import add_amounts, is_beyond_doubles
from economy.modules.upgrades.survey import LARGEST_EXACT, Doubles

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


def all_rounded(values: Doubles, step: float | None) -> Doubles:
    if step is None:
        return values
    counts, parts = np.floor(values / step + _HALF), 1 / step
    nearest = counts / parts if parts.is_integer() else counts * step
    return np.where(np.abs(values / step) < LARGEST_EXACT / 2, nearest, values)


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

    def computed_up_to(self, first_level: int, last_level: int) -> Doubles:
        """`computed` of each level, in doubles. Below its own first level it means nothing."""
        steps = np.maximum(np.arange(first_level, last_level + 1) - self.first_level, 0)
        first = float(self.first)
        if self.kind == "table":
            return np.full(len(steps), math.nan)
        if self.kind == "linear":
            values = np.where(steps > 0, first + self.rate * steps, first)
        else:
            values = first * _powers(self.rate, steps) if first else np.zeros(len(steps))
        if self.runs_to_last and self.top is not None and first_level <= self.top <= last_level:
            values[self.top - first_level] = float(self.last or 0)
        return values

    def override(self, values: Doubles, first_level: int, scale: float = 1.0) -> Doubles:
        """Puts the given values among those of the levels from `first_level` on."""
        levels, given = self._given_as_doubles
        places = levels.astype(int) - first_level
        inside = (places >= 0) & (places < len(values))
        values[places[inside]] = given[inside] * scale
        return values

    @cached_property
    def _given_as_doubles(self) -> Doubles:
        return np.array(self.given, dtype=float).reshape(-1, 2).T


def _powers(base: float, exponents: NDArray[np.int_]) -> Doubles:
    results = np.ones(len(exponents))
    for bit in range(int(exponents.max()).bit_length()):
        results = np.where(exponents >> bit & 1, results * base, results)
        base *= base
    return results
