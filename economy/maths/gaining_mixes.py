"""Finds mixes of columns that gain. HiGHS guesses in doubles, and only the exact simplex is believed."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from heapq import heappop, heappush
from typing import Generic

import numpy as np
from numpy.typing import NDArray

from economy.maths.elimination import Eliminated
from economy.maths.simplex import Answer, Column, Effort, OutOfEffort, R, gaining_mix

# Thinning a mix out solves it again for each of its columns.
_LARGEST_THINNED = 60
# A row that only one column adds to is taken to be worth this many doublings less than that column's largest.
_BY_PRODUCT = 10
# HiGHS's simplex strategies. Each is several times as quick as the other on its own question.
_DUAL, _PRIMAL = 1, 4
_PRICE_BITS = 50
# A guess that takes more than this to confirm was a poor one.
_EFFORT_TO_CONFIRM = 20_000


class GainingMixes(Generic[R]):
    def __init__(self, columns: Sequence[Column[R]], effort: Effort) -> None:
        # Here, since most processes never need it.
        import highspy

        self._columns, self._effort = dict(enumerate(columns)), effort
        sizes = [{row: _log2(amount) for row, amount in column.items()} for column in columns]
        self._scales = _scales(sizes)
        starts, places, values = _scaled(columns, sizes, self._scales)
        self._gains = np.add.reduceat(values, starts)
        self._numbers = np.arange(len(columns), dtype=np.int32)
        count, rows = len(columns), len(self._scales)
        self._highs = highs = highspy.Highs()  # type: ignore[no-untyped-call]
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("presolve", "off")
        highs.setOptionValue("simplex_iteration_limit", 1_000 + 20 * (count + rows))
        highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
        highs.addRows(rows, np.zeros(rows), np.full(rows, np.inf), 0, starts[:0], places[:0], values[:0])
        highs.addCols(count, self._gains, np.zeros(count), np.ones(count), len(values), starts, places, values)
        highs.addRow(0, 1, count, self._numbers, np.ones(count))

    def drop(self, number: int) -> None:
        del self._columns[number]
        self._highs.changeColBounds(number, 0, 0)

    def find(self) -> Answer[R]:
        """A mix that can spare none of its columns, or else prices at which no column gains."""
        allowed = _EFFORT_TO_CONFIRM + 2 * sum(map(len, self._columns.values()))
        try:
            answer = self._confirmed(Effort(allowed))
        except OutOfEffort:
            self._effort.spend(allowed)
            answer = self._after_eliminating()
        mix = answer.mix
        for number in list(mix) if len(mix) <= _LARGEST_THINNED else ():
            if number in mix:
                mix = self._among([other for other in mix if other != number], self._effort) or mix
        return Answer(mix, answer.prices)

    def _confirmed(self, effort: Effort) -> Answer[R]:
        mix = self._among(self._likely_mix(), effort)
        return Answer(mix, {}) if mix else gaining_mix(self._columns, self._likely_prices(), effort)

    def _after_eliminating(self) -> Answer[R]:
        fewer = Eliminated(self._columns, self._effort)
        if not (numbers := list(fewer.columns)):
            return fewer.restored(Answer({}, {}))
        mix, prices = GainingMixes(list(fewer.columns.values()), self._effort)._confirmed(self._effort)
        return fewer.restored(Answer({numbers[place]: share for place, share in mix.items()}, prices))

    def _among(self, numbers: Sequence[int], effort: Effort) -> dict[int, Fraction]:
        columns = _supplied({number: self._columns[number] for number in numbers})
        worth = {row: 1 << self._scales[row] for column in columns.values() for row in column}
        return gaining_mix(columns, worth, effort).mix

    def _likely_mix(self) -> list[int]:
        """The one that gains most, of those whose shares add up to 1."""
        self._run(self._gains, 1, _PRIMAL)
        shares = self._highs.getSolution().col_value
        return [number for number, share in enumerate(shares) if share > 0 and number in self._columns]

    def _likely_prices(self) -> dict[R, int]:
        """At these, every column that can lose does so by a margin, which rounding will not eat up.

        They are whole numbers, which are far quicker to check than fractions.
        """
        self._run(self._gains + 1, math.inf, _DUAL)
        duals = np.nan_to_num(np.abs(self._highs.getSolution().row_dual)).clip(max=1e100).tolist()
        scales = zip(self._scales.items(), duals or [0] * len(self._scales), strict=False)
        return {row: round((1 + dual) * 2**_PRICE_BITS) << scale for (row, scale), dual in scales}

    def _run(self, gains: NDArray[np.float64], most_in_all: float, strategy: int) -> None:
        """If it fails, its answer is only a poor guess."""
        self._highs.changeColsCost(len(gains), self._numbers, gains)
        self._highs.changeRowBounds(len(self._scales), 0, most_in_all)
        self._highs.setOptionValue("simplex_strategy", strategy)
        self._highs.run()


def _supplied(columns: dict[int, Column[R]]) -> dict[int, Column[R]]:
    """Without those that take from a row to which none of the rest adds."""
    taken = {number: {row for row in each if each[row] < 0} for number, each in columns.items()}
    given = {number: each.keys() - taken[number] for number, each in columns.items()}
    while True:
        supply = set[R]().union(*(given[number] for number in columns))
        if len(kept := {number: each for number, each in columns.items() if taken[number] <= supply}) == len(columns):
            return columns
        columns = kept


def _log2(amount: int | Fraction) -> float:
    if type(amount) is int:
        return math.log2(abs(amount))
    return math.log2(abs(amount.numerator)) - math.log2(amount.denominator)


def _scales(sizes: Sequence[dict[R, float]]) -> dict[R, int]:
    """A rough price for each row, in doublings, so that 10^26 of one thing for 1 of another reads as one for one.

    Short columns say most about a price, so they are asked first.
    """
    touching: dict[R, list[int]] = defaultdict(list)
    for number, column in enumerate(sizes):
        for row in column:
            touching[row].append(number)
    scales: dict[R, int] = {}
    met = [False] * len(sizes)
    for first in range(len(sizes)):
        waiting = [] if met[first] else [(0, first)]
        while waiting:
            column = sizes[heappop(waiting)[1]]
            if unknown := [row for row in column if row not in scales]:
                level = max((size + scales[row] for row, size in column.items() if row in scales), default=0)
            for row in unknown:
                scales[row] = round(level - column[row]) - _BY_PRODUCT * (len(touching[row]) == 1)
                for number in touching[row]:
                    if not met[number]:
                        met[number] = True
                        heappush(waiting, (len(sizes[number]), number))
    lowest = min(scales.values())
    return {row: scale - lowest for row, scale in scales.items()}


def _scaled(
    columns: Sequence[Column[R]], sizes: Sequence[dict[R, float]], scales: dict[R, int]
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float64]]:
    """The matrix by columns: where each starts, its rows, and its values, of which the largest is 1 or -1."""
    place_of, lengths = {row: place for place, row in enumerate(scales)}, np.array([len(each) for each in sizes])
    starts = (np.cumsum(lengths) - lengths).astype(np.int32)
    places = np.array([place_of[row] for column in sizes for row in column], np.int32)
    logs = np.array([size for column in sizes for size in column.values()]) + np.array(list(scales.values()))[places]
    logs -= np.repeat(np.maximum.reduceat(logs, starts), lengths)
    signs = np.array([1 if amount > 0 else -1 for column in columns for amount in column.values()])
    return starts, places, signs * np.exp2(np.maximum(logs, -100))
