"""A run's luck. Each roll is 16 random bits, and a table turns it into Ochl or materials.

The rolls depend on the seed, the player's number and the run, and on no table. So two drafts meet the same luck,
and a better roll never yields less.
"""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
# Narrow, so that the tables stay in the processor's cache.
Counts = NDArray[np.int16]

FACES = 2**16
# Players who are simulated together. Their arrays fit the processor's cache.
BLOCK = 10_000
_BELL_POINTS = 4096


class Dice:
    def __init__(self, seed: int, block: int, players: int) -> None:
        self._bits = np.random.PCG64([seed, block])
        self._players = players

    def words(self) -> NDArray[np.uint64]:
        """64 bits for each player, the same however many others play."""
        words = self._bits.random_raw(self._players)
        self._bits.advance(BLOCK - self._players)
        return words

    def roll(self) -> NDArray[np.uint16]:
        """Four rows of rolls: Ochl, then the materials of each star."""
        return self.words().astype("<u8", copy=False).view("<u2").reshape(-1, 4).T


def ochl_by_roll(mean: int, spread: int, clear_percent: int) -> Numbers:
    """The lowest rolls are failed runs. The others follow a bell curve that is cut off at 0."""
    clears = round(FACES * clear_percent / 100)
    bell = np.array([NormalDist().inv_cdf((point + 0.5) / _BELL_POINTS) for point in range(_BELL_POINTS)])
    amounts = np.maximum(np.rint(mean + spread * bell), 0).astype(np.int64)
    table = np.zeros(FACES, np.int64)
    table[FACES - clears :] = amounts[np.arange(clears) * _BELL_POINTS // max(clears, 1)]
    return table


def count_by_roll(mean: float) -> Counts:
    """A Poisson distribution."""
    if not mean:
        return np.zeros(FACES, np.int16)
    counts = range(int(mean + 10 * math.sqrt(mean)) + 10)
    chances = [math.exp(count * math.log(mean) - mean - math.lgamma(count + 1)) for count in counts]
    faces_up_to = np.rint(np.cumsum(chances) * FACES).astype(np.int64)
    return np.repeat(np.arange(len(counts), dtype=np.int16), np.diff(faces_up_to, prepend=0))
