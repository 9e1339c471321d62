"""The 32-bit generator behind offer algorithm 1. The exported runtime repeats it step for step."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

LARGEST_SEED = 2**32 - 1
_MASK = 0xFFFFFFFF
_STRIDE = 0x9E3779B9  # 2^32 / the golden ratio: odd, so the state visits every value.


def _scramble(word: int) -> int:
    """A one-to-one mix in which each input bit flips about half of the output bits."""
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & _MASK
    word = ((word ^ (word >> 15)) * 0x735A2D97) & _MASK
    return word ^ (word >> 15)


class Generator:
    def __init__(self, words: Iterable[int]) -> None:
        """Each word is scrambled in before the next, so that neighbouring inputs give unrelated streams."""
        self._state = 0
        for word in words:
            self._state = _scramble(((self._state + _STRIDE) & _MASK) ^ word)

    def next_word(self) -> int:
        self._state = (self._state + _STRIDE) & _MASK
        return _scramble(self._state)

    def next_fraction(self) -> float:
        """From 0 up to but not including 1."""
        return self.next_word() / 2**32


def fractions_by_seed(seeds: NDArray[np.uint32], words: Iterable[int], count: int) -> Iterator[NDArray[np.float64]]:
    """The first `count` fractions of `Generator([seed, *words])`, for all of the seeds at once."""
    # Every operation above means the same for an array of words as for one.
    generator: Any = Generator([seeds, *words])  # type: ignore[list-item]
    return (generator.next_fraction() for _ in range(count))
