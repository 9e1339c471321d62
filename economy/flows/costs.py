"""The cheapest way to each good through the steps, for a player who pays with nothing but certain goods."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from economy.flows.flow import Flow, FlowId
from economy.flows.goods import Good
from economy.flows.network import Network, steps_of
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot

# Only a loop that makes a profit finds ever cheaper ways, and it has a finding of its own.
_MOST_TRIES_A_STEP = 30


@dataclass(frozen=True, slots=True, eq=False)
class Way:
    """To one unit of a good. A step's whole price counts for it, whatever else the step gives."""

    good: Good
    cost: Fraction
    # The last step, and the way to each good that it takes. None for what the player pays with.
    step: Flow | None = None
    before: tuple["Way", ...] = ()
    # Every good on the way, its own too.
    goods: frozenset[Good] = frozenset()

    def parts(self) -> list["Way"]:
        """Itself last, and each after those that it rests on."""
        found, waiting = {self: None}, [self]
        while waiting:
            fresh = [each for each in waiting.pop().before if each not in found]
            found |= dict.fromkeys(fresh)
            waiting += fresh
        return sorted(found, key=lambda way: len(way.goods))

    def needs(self, amount: Fraction | int = 1) -> dict["Way", Fraction]:
        """How much of each part's good it takes to get so many, in the order of `parts`."""
        needed = dict.fromkeys(self.parts(), Fraction(0)) | {self: Fraction(amount)}
        for way in reversed(needed):
            for each in way.before if way.step else ():
                needed[each] += needed[way] * way.step.pay[each.good] / way.step.expected[way.good]  # type: ignore[union-attr]
        return needed

    def purchases(self, amount: Fraction | int = 1) -> Iterator[tuple[Flow, Fraction]]:
        """Each step, and how often it is taken."""
        return ((way.step, need / way.step.expected[way.good]) for way, need in self.needs(amount).items() if way.step)

    @property
    def needs_luck(self) -> bool:
        return any(way.step and way.step.get.get(way.good) != way.step.expected[way.good] for way in self.parts())


def cheapest_ways(steps: Network, starts: Mapping[Good, Fraction], *, limited: bool = True) -> dict[Good, Way]:
    """From goods that cost so much each. A currency among them is never bought, and no way meets a good twice."""
    ways = {good: Way(good, cost, goods=frozenset([good])) for good, cost in starts.items()}
    waiting = deque(sorted({key for good in starts for key in steps.wiring.taking(good)}))
    queued, tries = set(waiting), dict[FlowId, int]()
    while waiting:
        queued.remove(key := waiting.popleft())
        step = steps.flows[key]
        if (step.limit and not limited) or not step.pay.keys() <= ways.keys():
            continue
        tries[key] = tries.get(key, 0) + 1
        before = tuple(ways[good] for good in step.pay)
        price = sum(way.cost * step.pay[way.good] for way in before)
        for good, amount in step.expected.items():
            cost = Fraction(price) / amount
            if good in ways and (ways[good].cost <= cost or (good.is_currency and good in starts)):
                continue
            if any(good in way.goods for way in before):
                continue
            ways[good] = Way(good, cost, step, before, frozenset([good]).union(*(way.goods for way in before)))
            onward = sorted(
                each for each in steps.wiring.taking(good) - queued if tries.get(each, 0) < _MOST_TRIES_A_STEP
            )
            waiting += onward
            queued.update(onward)
    return ways


@cached
def ways_from(snapshot: Snapshot, paid: Good, limited: bool) -> Mapping[Good, Way]:
    """To every good that `paid` alone can buy, itself among them."""
    return cheapest_ways(steps_of(snapshot), {paid: Fraction(1)}, limited=limited)


@cached
def costs_in(snapshot: Snapshot, paid: Good) -> Mapping[Good, Fraction]:
    """The least that one of each good costs in `paid`. Limited steps count, and luck counts by its mean."""
    return {good: way.cost for good, way in ways_from(snapshot, paid, True).items()}
