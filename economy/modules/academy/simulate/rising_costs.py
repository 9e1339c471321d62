"""Rising, round costs whose running totals lie within given spans: whether there are any, and the best looking ones."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

# A rounder number is preferred when it is within this share of the cost aimed at.
_LEEWAY = 0.03


@dataclass(frozen=True)
class Room:
    """All the lists of costs that would do. Steps go by their place in the list."""

    rounding: int
    # Of the first cost.
    least: int
    most: Sequence[int]
    # The lowest and highest sum of the costs up to a place.
    totals: Mapping[int, tuple[int, int]]

    def dearest(self, begun: Sequence[int] = ()) -> list[int] | None:
        """The costs after `begun`, each as high as leaves room for the rest; None if these do not do.

        No other costs reach a higher total at any place, so none would do then.
        """
        costs, total = list(begun), sum(begun)
        for place in range(len(begun), len(self.most)):
            shares = [
                (high - total - self.rounding * count * (count - 1) // 2) // count
                for last, (_, high) in self.totals.items()
                if (count := last - place + 1) > 0
            ]
            costs.append(min([self.most[place], *shares]) // self.rounding * self.rounding)
            total += costs[-1]
        return costs if self._allows(costs) else None

    def _allows(self, costs: list[int]) -> bool:
        sums = list(accumulate(costs))
        return (
            all(before < cost for before, cost in pairwise([self.least - 1, *costs]))
            and all(cost <= most for cost, most in zip(costs, self.most, strict=True))
            and all(low <= sums[place] <= high for place, (low, high) in self.totals.items())
        )

    def cheapest_up_to(self, place: int) -> list[int] | None:
        """The costs with the lowest total at this place."""

        def within(total: int) -> list[int] | None:
            return replace(self, totals={**self.totals, place: (0, total)}).dearest()

        totals = range(sum(self.most[: place + 1]) + 1)
        return within(bisect_left(totals, True, key=lambda total: within(total) is not None))

    def nearest(self, ideal: Sequence[float], present: Sequence[int]) -> list[int]:
        """For a room that is not empty. A present cost stays if it is round and about right."""
        costs: list[int] = []
        for place in range(len(self.most)):
            # What rounding has added or taken so far is made up for before the next total.
            end = min(last for last in self.totals if last >= place) + 1
            aim = ideal[place] * (sum(ideal[:end]) - sum(costs)) / sum(ideal[place:end])
            liked = round_numbers_near(aim, self.rounding)
            if present[place] % self.rounding == 0 and abs(present[place] - aim) <= _LEEWAY * aim:
                liked = iter([present[place], *liked])
            fitting = next((cost for cost in liked if self.dearest([*costs, cost])), None)
            costs.append(fitting or self._nearest_possible(costs, aim))
        return costs

    def _nearest_possible(self, begun: list[int], aim: float) -> int:
        highest = (self.dearest(begun) or [])[len(begun)]
        costs = range(min(max(round(aim / self.rounding), 1) * self.rounding, highest), highest + 1, self.rounding)
        return costs[bisect_left(costs, True, key=lambda cost: self.dearest([*begun, cost]) is not None)]


def round_numbers_near(aim: float, rounding: int) -> Iterator[int]:
    """Multiples of `rounding`, roundest first: 1,500, then 1,450, then 1,470. The last is simply the nearest."""
    for digits in reversed(range(len(str(round(aim))))):
        for grain in (5 * 10**digits, 10**digits):
            cost = round(aim / grain) * grain
            if grain % rounding == 0 and abs(cost - aim) <= _LEEWAY * aim:
                yield cost
    yield max(round(aim / rounding), 1) * rounding
