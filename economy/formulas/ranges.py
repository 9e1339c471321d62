"""Many cells at once: a whole column, or a list. Each answer is worked out once, however many rows ask for it."""

import fnmatch
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import accumulate
from typing import Self, cast

from economy.formulas.arithmetic import Number, add, subtract
from economy.formulas.operands import Operand, Rank, is_number, meaning_of, rank

_CRITERION = re.compile(r"(<=|>=|<>|<|>|=|)(.*)", re.DOTALL)
_WILDCARD = re.compile(r"~([*?~])|(\[)")


class Range:
    """As in Excel, text, yes/no and empty cells are not among its numbers."""

    def __init__(self, cells: Sequence[Operand]) -> None:
        self.cells = cells

    @cached_property
    def numbers(self) -> list[Number]:
        return cast("list[Number]", list(filter(is_number, self.cells)))

    @cached_property
    def total(self) -> Number:
        return reduce(add, self.numbers or [0])

    @cached_property
    def extremes(self) -> tuple[Number, ...]:
        return (min(self.numbers), max(self.numbers)) if self.numbers else ()

    @cached_property
    def truths(self) -> frozenset[bool]:
        return frozenset(bool(cell) for cell in self.cells if cell is not None and not isinstance(cell, str))


@dataclass(frozen=True, slots=True)
class Tally:
    count: int = 0
    total: Number = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.count + other.count, add(self.total, other.total))

    def __sub__(self, other: "Tally") -> "Tally":
        return Tally(self.count - other.count, subtract(self.total, other.total))


NOTHING = Tally()


def value_asked_for(criterion: Operand) -> Rank | None:
    """Where the criterion is just one value, as it nearly always is."""
    if not isinstance(criterion, str):
        return rank(criterion)
    is_plain = criterion and criterion[0] not in "<>=" and not any(sign in criterion for sign in "*?~")
    return rank(meaning_of(criterion)) if is_plain else None


class Tallies:
    """Answers SUMIF and COUNTIF from an index, so that asking in every row does not read the column in every row."""

    def __init__(self, cells_and_amounts: Iterable[tuple[Operand, Number]]) -> None:
        self._by_value: dict[Rank | None, Tally] = defaultdict(Tally)
        for cell, amount in cells_and_amounts:
            self._by_value[None if cell is None or cell == "" else rank(cell)] += Tally(1, amount)
        self._by_pattern: dict[str, Tally] = {}

    @classmethod
    def of(cls, cells: Range) -> Self:
        return cls((cell, cast("Number", cell) if is_number(cell) else 0) for cell in cells.cells)

    def matching(self, criterion: Operand) -> Tally:
        """`criterion` is a value, or text such as ">=3", "<>boss" or "sword*"."""
        if not isinstance(criterion, str):
            return self._equal(0 if criterion is None else criterion)
        found = _CRITERION.fullmatch(criterion)
        assert found
        operator, wanted = found[1], meaning_of(found[2])
        if operator in ("", "="):
            return self._equal(wanted)
        if operator == "<>":
            return self._running[-1] - self._equal(wanted)
        kind, _ = place = rank(wanted)
        first, last = (bisect_left(self._ordered, (each,)) for each in (kind, kind + 1))
        edge = (bisect_right if operator in (">", "<=") else bisect_left)(self._ordered, place)
        low, high = (edge, last) if operator[0] == ">" else (first, edge)
        return self._running[high] - self._running[low]

    def _equal(self, wanted: Operand) -> Tally:
        if wanted == "":
            return self._by_value.get(None, NOTHING)
        if isinstance(wanted, str) and any(sign in wanted for sign in "*?~"):
            return self._like(wanted.lower())
        place = rank(wanted)
        return self._by_value.get(place, NOTHING) + self._as_text.get(place, NOTHING)

    def _like(self, pattern: str) -> Tally:
        if pattern not in self._by_pattern:
            fits = re.compile(fnmatch.translate(_WILDCARD.sub(lambda found: f"[{found[1] or found[2]}]", pattern)))
            self._by_pattern[pattern] = sum((each for text, each in self._texts if fits.match(text)), NOTHING)
        return self._by_pattern[pattern]

    @cached_property
    def _texts(self) -> list[tuple[str, Tally]]:
        return [(place[1], each) for place, each in self._by_value.items() if place and isinstance(place[1], str)]

    @cached_property
    def _as_text(self) -> dict[Rank, Tally]:
        """The id "1001" is found by the number 1001."""
        tallies: dict[Rank, Tally] = defaultdict(Tally)
        for text, each in self._texts:
            if not isinstance(meant := meaning_of(text), str):
                tallies[rank(meant)] += each
        return tallies

    @cached_property
    def _ordered(self) -> list[Rank]:
        return sorted(filter(None, self._by_value))

    @cached_property
    def _running(self) -> list[Tally]:
        """The sums before each of `_ordered`, then with all of them, then with the empty cells too."""
        return list(accumulate((self._by_value.get(each, NOTHING) for each in (*self._ordered, None)), initial=NOTHING))
