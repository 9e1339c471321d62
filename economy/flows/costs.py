"""The cheapest way to each good through the steps, for a player who pays with nothing but certain goods."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import add

from economy.flows.flow import Flow, FlowId
from economy.flows.goods import Good
from economy.flows.network import Network, steps_of, wiring_of
from economy.tables.caching import Question, Recorder, cached
from economy.tables.patches import changed_keys
from economy.tables.results import Result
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
            if step := way.step:
                for each in way.before:
                    needed[each] += needed[way] * step.pay[each.good] / step.expected[way.good]
        return needed

    def purchases(self, amount: Fraction | int = 1) -> Iterator[tuple[Flow, Fraction]]:
        """Each step, and how often it is taken."""
        return ((way.step, need / way.step.expected[way.good]) for way, need in self.needs(amount).items() if way.step)

    @property
    def needs_luck(self) -> bool:
        return any(way.step and way.step.get.get(way.good) != way.step.expected[way.good] for way in self.parts())


def paid_outright(good: Good, cost: Fraction = Fraction(1)) -> Way:
    return Way(good, cost, goods=frozenset([good]))


def cheapest_ways(
    steps: Network, starts: Iterable[Way], limited: bool = True, among: frozenset[FlowId] | None = None
) -> dict[Good, Way]:
    """Onward from these. A currency among them is never bought, and no way meets a good twice.

    `limited` is whether steps with a purchase limit count. With `among`, no other step is even looked at.
    """

    def taking(good: Good) -> frozenset[FlowId]:
        return steps.wiring.taking(good) if among is None else steps.wiring.taking(good) & among

    ways = {way.good: way for way in starts}
    fixed = {good for good in ways if good.is_currency}
    waiting = deque(sorted({key for good in ways for key in taking(good)}))
    queued, tries = set(waiting), Counter[FlowId]()
    while waiting:
        queued.remove(key := waiting.popleft())
        step = steps.flows[key]
        if not step.pay.keys() <= ways.keys() or (step.limit and not limited) or tries[key] == _MOST_TRIES_A_STEP:
            continue
        tries[key] += 1
        before = tuple(ways[good] for good in step.pay)
        for good, amount in step.expected.items():
            if good in fixed or any(good in way.goods for way in before):
                continue
            cost = reduce(add, (way.cost * step.pay[way.good] for way in before)) / amount
            if good not in ways or cost < ways[good].cost:
                ways[good] = Way(good, cost, step, before, frozenset([good]).union(*(way.goods for way in before)))
                waiting += (onward := sorted(taking(good) - queued))
                queued.update(onward)
    return ways


@cached
def ways_from(snapshot: Snapshot, paid: Good, limited: bool) -> Mapping[Good, Way]:
    """To every good that `paid` alone can buy, itself among them. It walks the whole game after any change of price."""
    return cheapest_ways(steps_of(snapshot), [paid_outright(paid)], limited)


def cheapest_way(snapshot: Snapshot, paid: Good, good: Good) -> Way | None:
    """The same for one good, limited steps counted. A rule can afford it: it outlasts changes off the way."""
    way: Way | None = snapshot.read(Question(_searched, (paid, good)))
    return way


def _searched(snapshot: Snapshot, arguments: tuple[Good, Good], last: Result | None) -> Result:
    (paid, good), recorder = arguments, Recorder(snapshot)
    steps, (keys, currencies) = steps_of(recorder), _leading_to(recorder, paid, good)
    exchanges = tuple(filter(None, (cheapest_way(recorder, paid, each) for each in currencies)))
    if last and last.workings[1:] == (keys, exchanges) and keys.isdisjoint(changed_keys(last.workings[0], steps.flows)):
        way = last.value
    else:
        starts = [paid_outright(paid), *(way for way in exchanges if good not in way.goods)]
        way = cheapest_ways(steps, starts, among=keys).get(good)
    return Result(way, (recorder.reads,), (steps.flows, keys, exchanges))


@cached
def _leading_to(snapshot: Snapshot, paid: Good, good: Good) -> tuple[frozenset[FlowId], list[Good]]:
    """The steps that can be on the way. For an item, they go back only to the currencies, which are given too."""
    wiring, keys, currencies = wiring_of(snapshot, True), set[FlowId](), set[Good]()
    met, waiting = {paid, good}, [] if good == paid else [good]
    while waiting:
        keys |= (fresh := wiring.giving(waiting.pop()) - wiring.taking(good))
        taken = {each for key in fresh for each in wiring.flows[key].pay} - met
        met |= taken
        currencies |= {each for each in taken if each.is_currency and not good.is_currency}
        waiting += taken - currencies
    return frozenset(keys), sorted(currencies)
