"""What a good is worth: in each currency, and in days of the game's rewards."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from economy.flows.costs import Way, cheapest_ways, paid_outright, ways_from
from economy.flows.flow import RESET_DAYS, Amount, Flow
from economy.flows.goods import Good
from economy.flows.network import others_of, steps_of, wiring_of
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot

# Prices are given in so many currencies: those that most flows name.
MOST_CURRENCIES = 20


@cached
def currencies_in_use(snapshot: Snapshot) -> list[Good]:
    """Those that most flows name come first."""
    counts = Counter[Good]()
    for wiring in (wiring_of(snapshot, True), wiring_of(snapshot, False)):
        for index in (wiring.givers, wiring.takers):
            counts.update({good: len(keys) for good, keys in index.items() if good.is_currency})
    return sorted(counts, key=lambda good: (-counts[good], good))


def paying_currencies(snapshot: Snapshot) -> list[Good]:
    return [good for good in currencies_in_use(snapshot) if wiring_of(snapshot, True).taking(good)][:MOST_CURRENCIES]


class Price(NamedTuple):
    paid: Good
    way: Way

    @property
    def rate(self) -> Fraction:
        """How many of the good one `paid` buys."""
        return 1 / self.way.cost


def prices_of(snapshot: Snapshot, good: Good, *, limited: bool = True) -> list[Price]:
    """The cheapest in each currency that alone can buy it. The most direct way comes first."""
    ways = (
        (paid, ways_from(snapshot, paid, limited).get(good)) for paid in paying_currencies(snapshot) if paid != good
    )
    prices = [Price(paid, way) for paid, way in ways if way]
    return sorted(prices, key=lambda price: (price.way.needs_luck, len(price.way.goods), price.paid))


@cached
def exchange_rates(snapshot: Snapshot) -> Mapping[tuple[Good, Good], Price]:
    """The best from each currency to each other, by the two."""
    given = currencies_in_use(snapshot)[:MOST_CURRENCIES]
    rates = {(price.paid, good): price for good in given for price in prices_of(snapshot, good)}
    return dict(sorted(rates.items(), key=lambda each: each[0]))


@cached
def daily_income(snapshot: Snapshot) -> Mapping[Good, Fraction]:
    """From the rewards that come again and again."""
    income = defaultdict[Good, Fraction](Fraction)
    for flow in others_of(snapshot).flows.values():
        for good, amount in flow.expected.items() if flow.per_day else ():
            income[good] += amount * (flow.per_day or 0)
    return dict(sorted(income.items()))


@dataclass(frozen=True)
class Saving:
    """For a player who spends on nothing else."""

    days: Fraction
    way: Way
    # The rewards that it takes. They come in side by side, so the slowest decides.
    earned: Mapping[Good, Fraction]
    # The step whose purchase limit is slower than any of them.
    held_back_by: Flow | None


@cached
def _ways_from_rewards(snapshot: Snapshot, limited: bool) -> Mapping[Good, Way]:
    days_for_one = (paid_outright(good, 1 / amount) for good, amount in daily_income(snapshot).items())
    return cheapest_ways(steps_of(snapshot), days_for_one, limited)


def saving_for(snapshot: Snapshot, good: Good, amount: Amount = 1) -> Saving | None:
    """The quickest of waiting for the good itself, and of buying it with or without limited offers."""
    income = daily_income(snapshot)
    ways = [paid_outright(good)] if good in income else []
    ways += filter(None, (_ways_from_rewards(snapshot, limited).get(good) for limited in (False, True)))
    return min(filter(None, (_saving(way, amount, income) for way in ways)), key=lambda each: each.days, default=None)


def _saving(way: Way, amount: Amount, income: Mapping[Good, Fraction]) -> Saving | None:
    """None if a limit that never resets stands in the way."""
    earned = {part.good: need for part, need in way.needs(amount).items() if part.step is None}
    days, held_back_by = max(need / income[good] for good, need in earned.items()), None
    for step, count in way.purchases(amount):
        if step.limit and count > step.limit:
            if step.reset not in RESET_DAYS:
                return None
            # The first period's purchases can be made at once.
            if (wait := Fraction((ceil(count / step.limit) - 1) * RESET_DAYS[step.reset])) > days:
                days, held_back_by = wait, step
    return Saving(days, way, earned, held_back_by)
