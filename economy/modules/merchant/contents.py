"""What an offer's contents are worth in one good: what they would cost at the cheapest."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Any, NamedTuple

from economy.flows import Amounts, Good, haul_of
from economy.flows.costs import cheapest_way
from economy.modules.currencies.goods import price_good
from economy.modules.merchant.terms import Terms
from economy.tables.snapshot import Snapshot


class Worth(NamedTuple):
    amount: Fraction
    # Nothing buys these for the unit, so they count as nothing.
    unknown: tuple[Good, ...] = ()


def worth_of(snapshot: Snapshot, amounts: Amounts, unit: Good) -> Worth:
    """Goods that come from one and the same purchase are paid for once."""
    ways, spent = {good: cheapest_way(snapshot, unit, good) for good in amounts}, dict[Hashable, Fraction]()
    for way in filter(None, ways.values()):
        step = way.step and way.step.id
        spent[step] = max(spent.get(step, Fraction(0)), way.cost * amounts[way.good])
    return Worth(sum(spent.values(), Fraction(0)), tuple(good for good in amounts if not ways[good]))


def rolls_worth(snapshot: Snapshot, table: str, times: int, unit: Good) -> Worth:
    """What so many tries cost, if players can buy them. Otherwise what they give on average."""
    row: Any = snapshot.rows("loot_tables").find(table)
    if row and (paid := price_good(row)):
        tries = worth_of(snapshot, {paid: times * row.price}, unit)
        if not tries.unknown:
            return tries
    return worth_of(snapshot, haul_of(snapshot, {table: times}).mean, unit)


def net_worth(snapshot: Snapshot, terms: Terms, unit: Good) -> Worth:
    """What it gives, less the goods that it takes."""
    given = [worth_of(snapshot, terms.get, unit), *(rolls_worth(snapshot, *each, unit) for each in terms.rolls.items())]
    taken = worth_of(snapshot, terms.pay, unit)
    unknown = dict.fromkeys(good for each in (*given, taken) for good in each.unknown)
    return Worth(sum(each.amount for each in given) - taken.amount, tuple(unknown))
