"""Fourier–Motzkin: takes a row out by joining each column that adds to it with each that takes from it.

It is exact, and a tree of recipes falls away row by row. So it settles what doubles cannot: many columns that just
break even, or amounts too far apart.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import count, product
from math import gcd, lcm
from typing import Generic

from economy.maths.simplex import Answer, Column, Effort, Exact, R

# A row is taken out only if that makes at most so many more columns.
_MOST_GROWTH = 4


class Eliminated(Generic[R]):
    """`columns` have a mix that gains exactly if those given have."""

    def __init__(self, given: Mapping[int, Column[R]], effort: Effort) -> None:
        self.columns: dict[int, dict[R, int]] = {}
        self._given, self._effort, self._numbers = given, effort, count(max(given, default=0) + 1)
        # What each new column is a sum of.
        self._parts: dict[int, dict[int, Fraction]] = {}
        self._adding: dict[R, set[int]] = defaultdict(set)
        self._taking: dict[R, set[int]] = defaultdict(set)
        # In order, each row with the columns that added to it and took from it.
        self._gone: list[tuple[R, list[dict[R, int]], list[dict[R, int]]]] = []
        for number, column in given.items():
            scale = lcm(*(amount.denominator for amount in column.values()))
            self._put({row: int(amount * scale) for row, amount in column.items()}, {number: scale})
        self._take_rows_out(list(self._taking))

    def _take_rows_out(self, rows: list[R]) -> None:
        """The least tangled first. A row's turn comes again when its columns change."""
        places = {row: place for place, row in enumerate(rows)}
        heapify(waiting := [(self._growth(row), place) for row, place in places.items()])
        while waiting:
            growth, place = heappop(waiting)
            if self._taking[row := rows[place]] and growth == self._growth(row) <= _MOST_GROWTH:
                for other in self._take_out(row) & places.keys():
                    heappush(waiting, (self._growth(other), places[other]))

    def _growth(self, row: R) -> int:
        """In columns. Of the rows that add none, the one that has fewest is lowest."""
        adding, taking = len(self._adding[row]), len(self._taking[row])
        return (adding - 1) * (taking - 1) - 1 if adding > 1 < taking else -(10**9) + adding + taking

    def _take_out(self, row: R) -> set[R]:
        adding, taking = ({n: self.columns[n] for n in sorted(side[row])} for side in (self._adding, self._taking))
        self._gone.append((row, list(adding.values()), list(taking.values())))
        for (one, first), (other, second) in product(adding.items(), taking.items()):
            self._effort.spend(len(first) + len(second))
            joined = {
                each: second.get(each, 0) * first[row] - first.get(each, 0) * second[row] for each in first | second
            }
            self._put(joined, {one: -second[row], other: first[row]})
        # One that gives nothing else can now only lose, unless it takes nothing either.
        spent = [n for n, column in adding.items() if sum(each > 0 for each in column.values()) == 1 < len(column)]
        for number in (*taking, *spent):
            for each, amount in self.columns.pop(number).items():
                (self._adding if amount > 0 else self._taking)[each].remove(number)
        return {each for column in (*adding.values(), *taking.values()) for each in column}

    def _put(self, column: dict[R, int], parts: dict[int, int]) -> None:
        if max(column.values()) > 0:
            number, common = next(self._numbers), gcd(*column.values())
            self.columns[number] = {row: amount // common for row, amount in column.items() if amount}
            self._parts[number] = {part: Fraction(times, common) for part, times in parts.items()}
            for row, amount in self.columns[number].items():
                (self._adding if amount > 0 else self._taking)[row].add(number)

    def restored(self, answer: Answer[R]) -> Answer[R]:
        """An answer for `columns`, as one for those given."""
        if answer.mix:
            mix = defaultdict(Fraction, answer.mix)
            for number in reversed(self._parts):
                if share := mix.pop(number, 0):
                    for part, times in self._parts[number].items():
                        mix[part] += share * times
            return Answer(dict(sorted(mix.items())), {})
        prices: dict[R, Exact] = {row: 1 for column in self._given.values() for row in column} | answer.prices
        for row, adding, taking in reversed(self._gone):
            # The price at which each column would just break even.
            evens = [
                Fraction(-sum(prices[each] * amount for each, amount in column.items() if each != row), column[row])
                for column in adding or taking
            ]
            prices[row] = min(evens) if adding else max([Fraction(1), *evens])
        return Answer({}, prices)
