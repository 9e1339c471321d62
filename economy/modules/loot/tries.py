"""How many tries the first drop takes, for a player whose pity count starts at 0."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, exp, expm1, inf, log, log1p

import numpy as np
from numpy.typing import NDArray

SHARES = (0.5, 0.9, 0.99)
# Past this the rounding of doubles would show in the count.
MOST_TRIES = 2**24
# So that rounding cannot cost a try where a share is met exactly, as 99% is by two tries at 90%.
_SLACK = 1 + 1e-12

Vector = NDArray[np.float64]


@dataclass(frozen=True)
class Hunt:
    # The drop's chance on a try that draws no jackpot, and on one that does. Without pity, only the first counts.
    on_miss: float
    on_jackpot: float = 0.0
    jackpot_chance: float = 0.0
    pity: int | None = None

    @property
    def chance(self) -> float:
        """On a try that pity does not force."""
        return self.on_miss + self.jackpot_chance * (self.on_jackpot - self.on_miss)

    @property
    def mean_tries(self) -> float:
        if not self.pity:
            return 1 / self.chance if self.chance else inf
        # Each jackpot starts the count again, so the hunt is a row of like rounds.
        reached = self._reached()
        success = float(self.chance * reached[:-1].sum() + self.on_jackpot * reached[-1])
        return float(reached.sum()) / success if success else inf

    @property
    def certain_by(self) -> int | None:
        if self.pity == 1:
            return 1 if self.on_jackpot >= 1 else None
        return 1 if self.chance >= 1 else self.pity if self.on_jackpot >= 1 else None

    def none_in(self, tries: int) -> float:
        if not self.pity or tries < self.pity:
            return exp(tries * log1p(-self.chance)) if self.chance < 1 else float(not tries)
        rounds = _Rounds(self)
        ahead = rounds.start
        for bit, leap in zip(range(tries.bit_length()), rounds.leaps(), strict=False):
            if tries >> bit & 1:
                ahead = rounds.joined(ahead, leap)
        return rounds.none(ahead)

    def within(self, longest: int) -> list[float]:
        """The chance of at least one drop within 0, 1, … `longest` tries."""
        if not self.pity:
            return [-expm1(n * log1p(-self.chance)) if self.chance < 1 else float(n > 0) for n in range(longest + 1)]
        none, lost = np.zeros(max(longest + 1, self.pity)), self._lost_rounds()[::-1]
        none[: self.pity] = (1 - self.chance) ** np.arange(self.pity)
        for tries in range(self.pity, longest + 1):
            none[tries] = lost @ none[tries - self.pity : tries]
        return [1 - float(each) for each in none[: longest + 1]]

    def tries_to(self, share: float) -> int | None:
        """The fewest by which this share of players has the drop. None when it is more than MOST_TRIES."""
        return _tries_to(self, share)

    def _reached(self) -> Vector:
        """The chance that a round comes to its first, second, … last try with no drop."""
        return ((1 - self.jackpot_chance) * (1 - self.on_miss)) ** np.arange(self.pity or 1, dtype=np.float64)

    def _lost_rounds(self) -> Vector:
        """The chance that a round ends on its first, second, … last try, in a jackpot but with no drop."""
        lost = self._reached() * (1 - self.on_jackpot)
        lost[:-1] *= self.jackpot_chance
        return lost


class _Rounds:
    """none(n) = Σ lost(j) × none(n − j) from the pity on. A vector says none(n) in terms of none(0 … pity − 1).

    Joining two vectors adds their tries (Kitamasa's method). No term is negative, so no digits cancel.
    """

    def __init__(self, hunt: Hunt) -> None:
        self._lost = hunt._lost_rounds()[::-1]
        size = len(self._lost)
        self._first = (1 - hunt.chance) ** np.arange(size, dtype=np.float64)
        self.start: Vector = np.eye(1, size)[0]
        self._beyond = np.empty((size, size))
        self._beyond[0] = self._lost
        for row in range(1, size):
            self._beyond[row] = self._one_more(self._beyond[row - 1])

    def _one_more(self, ahead: Vector) -> Vector:
        shifted: Vector = ahead[-1] * self._lost
        shifted[1:] += ahead[:-1]
        return shifted

    def joined(self, first: Vector, second: Vector) -> Vector:
        product, size = np.convolve(first, second), len(first)
        folded: Vector = product[:size] + product[size:] @ self._beyond[: size - 1]
        return folded

    def leaps(self) -> Iterator[Vector]:
        """Of 1, 2, 4, … tries."""
        leap = self._one_more(self.start)
        while True:
            yield leap
            leap = self.joined(leap, leap)

    def none(self, ahead: Vector) -> float:
        return float(ahead @ self._first)


@lru_cache(maxsize=4096)
def _tries_to(hunt: Hunt, share: float) -> int | None:
    left = (1 - share) * _SLACK
    unforced = 1 if hunt.chance >= 1 else log(left) / log1p(-hunt.chance) if hunt.chance else inf
    if not hunt.pity or unforced <= hunt.pity - 1:
        return ceil(unforced) if unforced <= MOST_TRIES else None
    if hunt.on_jackpot >= 1:
        return hunt.pity
    rounds, leaps = _Rounds(hunt), list[Vector]()
    for leap in rounds.leaps():
        if rounds.none(leap) <= left:
            break
        if 2 ** len(leaps) >= MOST_TRIES:
            return None
        leaps.append(leap)
    ahead, too_few = rounds.start, 0
    for bit in reversed(range(len(leaps))):
        if rounds.none(further := rounds.joined(ahead, leaps[bit])) > left:
            ahead, too_few = further, too_few + 2**bit
    return too_few + 1
