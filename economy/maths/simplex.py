"""The simplex method in exact fractions, for one question: does some mix of columns lose in no row, and gain?

By Stiemke's lemma, either there is such a mix, or there are prices above 0 at which no column gains.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

R = TypeVar("R", bound=Hashable)
Exact = int | Fraction
Column = Mapping[R, Exact]

_FEWEST_ADDED = 20
# A number of so many bits costs as much as one more operation.
_BITS_AN_OPERATION = 300


class OutOfEffort(Exception):
    pass


class Effort:
    """Counts operations and not seconds, so that every machine gives up at the same place."""

    def __init__(self, most: int) -> None:
        self._left = most

    def spend(self, operations: int) -> None:
        self._left -= operations
        if self._left < 0:
            raise OutOfEffort


class Answer(NamedTuple, Generic[R]):
    # How much of each column, by its number. Empty if no mix gains, and then there are prices.
    mix: dict[int, Fraction]
    prices: dict[R, Exact]


def gaining_mix(columns: Mapping[int, Column[R]], worth: Mapping[R, Exact], effort: Effort) -> Answer[R]:
    """A mix whose gain is worth something, or prices that are no lower than `worth`.

    A column is looked at closely only once it gains at the present prices, so a good guess at them saves most work.
    """
    touching: dict[R, list[int]] = defaultdict(list)
    for number, column in columns.items():
        for row in column:
            touching[row].append(number)
    # A pivot on a row that many columns touch is slow, so those come last.
    tableau = _Tableau(sorted(touching, key=lambda row: len(touching[row])), worth, effort)
    prices, waiting = dict(tableau.prices), dict.fromkeys(columns)
    while waiting:
        most = len(tableau.added) + max(_FEWEST_ADDED, len(tableau.added))
        while waiting and len(tableau.added) < most:
            number, _ = waiting.popitem()
            effort.spend(len(columns[number]))
            if (gain := sum(prices[row] * amount for row, amount in columns[number].items())) > 0:
                tableau.add(number, columns[number], Fraction(gain))
        if mix := tableau.solve():
            return Answer(mix, {})
        moved = {row: price for row, price in tableau.prices.items() if price is not prices[row]}
        effort.spend(len(prices) // 20)
        prices |= moved
        waiting |= {number: None for row in moved for number in touching[row] if number not in tableau.added}
    return Answer({}, prices)


class _Tableau(Generic[R]):
    """Each basic variable, and the gain, as a sum of the others. Columns count from 0 up, and surpluses below."""

    def __init__(self, rows: Sequence[R], worth: Mapping[R, Exact], effort: Effort) -> None:
        self._surplus = {row: place - len(rows) for place, row in enumerate(rows)}
        self._rows, self._effort = rows, effort
        self._worth = {row: worth.get(row, 0) for row in rows}
        self._basic: dict[int, dict[int, Fraction]] = {variable: {} for variable in self._surplus.values()}
        # For each variable that is not basic, those in whose sums it stands.
        self._users: dict[int, set[int]] = defaultdict(set)
        self._gain: dict[int, Fraction] = {}
        self._improving: set[int] = set()
        self.prices = dict(self._worth)
        self.added: set[int] = set()

    def add(self, number: int, column: Column[R], gain: Fraction) -> None:
        terms: dict[int, Fraction] = defaultdict(Fraction)
        for row, amount in column.items():
            if (surplus := self._surplus[row]) in self._basic:
                terms[surplus] += amount
            for user in self._users.get(surplus, ()):
                terms[user] -= self._basic[user][surplus] * amount
        self._effort.spend(len(terms))
        for user, factor in terms.items():
            self._set(user, number, factor)
        self._set_gain(number, gain)
        self.added.add(number)

    def solve(self) -> dict[int, Fraction]:
        """Every pivot here is degenerate. Bland's rule, the lowest variable each time, keeps it from circling."""
        while self._improving:
            entering = min(self._improving)
            factors = {user: self._basic[user][entering] for user in self._users[entering]}
            self._effort.spend(len(factors))
            if not (blocking := [user for user, factor in factors.items() if factor < 0]):
                return {each: share for each, share in sorted({entering: Fraction(1), **factors}.items()) if each >= 0}
            self._pivot(entering, min(blocking))
        return {}

    def _pivot(self, entering: int, leaving: int) -> None:
        terms = self._basic.pop(leaving)
        for variable in terms:
            self._users[variable].remove(leaving)
        factor, users = terms.pop(entering), self._users.pop(entering)
        terms = {variable: -each / factor for variable, each in terms.items()} | {leaving: 1 / factor}
        bits = factor.numerator.bit_length() + factor.denominator.bit_length()
        self._effort.spend(len(terms) * (len(users) + 2) * (1 + bits // _BITS_AN_OPERATION))
        for user in users:
            times = (sum_of := self._basic[user]).pop(entering)
            for variable, each in terms.items():
                self._set(user, variable, sum_of.get(variable, 0) + times * each)
        times = self._gain[entering]
        self._set_gain(entering, Fraction(0))
        self._basic[entering] = terms
        for variable, each in terms.items():
            self._users[variable].add(entering)
            self._set_gain(variable, self._gain.get(variable, 0) + times * each)

    def _set(self, user: int, variable: int, factor: Fraction) -> None:
        if factor:
            self._basic[user][variable] = factor
            self._users[variable].add(user)
        elif self._basic[user].pop(variable, None):
            self._users[variable].remove(user)

    def _set_gain(self, variable: int, gain: Fraction) -> None:
        self._gain[variable] = gain
        (self._improving.add if gain > 0 else self._improving.discard)(variable)
        if variable < 0:
            row = self._rows[variable]
            self.prices[row] = self._worth[row] - gain
