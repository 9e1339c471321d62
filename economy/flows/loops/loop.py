"""One loop: the step to mend, a round of it in whole purchases, and what that gains."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from math import ceil, floor, gcd, inf, lcm, prod
from operator import mul

from economy.flows.flow import RESET_DAYS, Amount, Flow
from economy.flows.goods import Good

# A round that leaves nothing over is the easiest to follow, unless it takes more purchases of one step than this.
_LARGEST_PLAIN_ROUND = 100
_LONGEST_SHORTENED = 30
_ROUND_SIZES = (*range(1, 20), *(round(20 * 1.5**power) for power in range(60)))


@dataclass(frozen=True)
class Loop:
    # In an order in which they can be played.
    steps: tuple[Flow, ...]
    # How often each is taken, relative to the others.
    shares: tuple[Fraction, ...]
    # The step whose limit holds the loop back most, or else the one to mend.
    marked: Flow
    # Whether it is judged by its mean.
    lucky: bool = False

    @property
    def is_ring(self) -> bool:
        return all(step.is_swap for step in self.steps)

    @property
    def is_endless(self) -> bool:
        return not self.marked.limit

    @cached_property
    def ratio(self) -> Fraction:
        """Of a ring: what a round ends with, over what it began with."""
        given = prod(amount for step in self.steps for amount in step.get.values())
        return Fraction(given, prod(amount for step in self.steps for amount in step.pay.values()))

    def net(self, counts: Iterable[Amount]) -> dict[Good, Amount]:
        """Of so many purchases of each step. Currencies come first."""
        net: dict[Good, Amount] = defaultdict(int)
        for step, count in zip(self.steps, counts, strict=True):
            for good, amount in net_of(step, self.lucky).items():
                net[good] += count * amount
        return {good: net[good] for good in sorted(net, key=lambda good: not good.is_currency) if net[good]}

    @cached_property
    def whole_round(self) -> tuple[int, ...]:
        """Whole purchases of each step that gain."""
        scale = lcm(*(share.denominator for share in self.shares))
        common = gcd(*(plain := [int(share * scale) for share in self.shares]))
        plain = [count // common for count in plain]
        fits = all(count <= (step.limit or _LARGEST_PLAIN_ROUND) for step, count in zip(self.steps, plain, strict=True))
        if fits or len(plain) > _LONGEST_SHORTENED:
            return tuple(plain)
        return next(self._shorter_rounds(min(plain)), tuple(plain))

    def _shorter_rounds(self, rarest: int) -> Iterator[tuple[int, ...]]:
        """Rounds up, and then cuts whatever takes more than the others give."""
        nets, least = [net_of(step, self.lucky) for step in self.steps], min(self.shares)
        for size in (size for size in _ROUND_SIZES if size < rarest):
            counts = [ceil(share / least * size) for share in self.shares]
            for _ in range(3 * len(counts)):
                if min(counts) < 1 or not (net := self.net(counts)):
                    break
                if (short := next((good for good in net if net[good] < 0), None)) is None:
                    yield tuple(counts)
                    break
                taker = min(range(len(counts)), key=lambda place: nets[place].get(short, 0) * counts[place])
                counts[taker] -= ceil(Fraction(net[short], nets[taker][short]))

    def gain_at(self, purchases: int) -> dict[Good, Amount]:
        """For so many purchases of the marked step. Whole purchases of the others may yield less."""
        own = self.shares[self.steps.index(self.marked)]
        return self.net(share * purchases / own for share in self.shares)

    @property
    def fair_rise(self) -> int | None:
        """By how much the marked step's price must rise to end the loop. None where that is not plain."""
        if (good := self.marked.priced_in) is None:
            return None
        if self.is_ring:
            return ceil(self.marked.pay[good] * (self.ratio - 1))
        gain = self.gain_at(1)
        return ceil(gain[good]) if list(gain) == [good] else floor(gain[good]) + 1 if good in gain else None


def net_of(step: Flow, lucky: bool) -> dict[Good, Amount]:
    given = step.expected if lucky else step.get
    net = {good: given.get(good, 0) - step.pay.get(good, 0) for good in (*step.pay, *given)}
    return {good: amount for good, amount in net.items() if amount}


def loop_of_ring(ring: Sequence[Flow]) -> Loop:
    """It begins at the marked step or, if that takes an item, at the last before it that takes a currency."""
    # From a fixed start, so that the mark does not depend on where the search met the ring.
    marked = _tightest(*_ring_from(ring, min(range(len(ring)), key=lambda place: ring[place].key)), lucky=False)
    at = ring.index(marked)
    starts = (place for place in range(at, at - len(ring), -1) if next(iter(ring[place].pay)).is_currency)
    return Loop(*_ring_from(ring, next(starts, at)), marked)


def _ring_from(ring: Sequence[Flow], start: int) -> tuple[tuple[Flow, ...], tuple[Fraction, ...]]:
    steps = (*ring[start:], *ring[:start])
    ratios = (Fraction(sum(one.get.values()), sum(following.pay.values())) for one, following in pairwise(steps))
    return steps, tuple(accumulate(ratios, mul, initial=Fraction(1)))


def loop_of_mix(steps: Sequence[Flow], shares: Mapping[int, Fraction], lucky: bool) -> Loop:
    """`shares` is by the place in `steps`. A step waits for the items that it takes, and then for the currencies."""
    waiting, order, held = list(shares), [], set[Good]()

    def lacks(place: int) -> tuple[int, int]:
        lacking = steps[place].pay.keys() - held
        return sum(not good.is_currency for good in lacking), len(lacking)

    while waiting:
        order.append(place := min(waiting, key=lacks))
        waiting.remove(place)
        held.update(steps[place].pay, steps[place].expected)
    ordered, parts = tuple(steps[place] for place in order), tuple(shares[place] for place in order)
    return Loop(ordered, parts, _tightest(ordered, parts, lucky), lucky)


def _tightest(steps: Sequence[Flow], shares: Sequence[Fraction], lucky: bool) -> Flow:
    return min(zip(steps, shares, strict=True), key=lambda each: _tightness(each[0], each[1], lucky))[0]


def _tightness(step: Flow, share: Fraction, lucky: bool) -> tuple[object, ...]:
    if step.limit:
        days = RESET_DAYS.get(step.reset)
        return days is not None, step.limit / (share * (days or 1)), step.key, step.kind.name
    # The dearest price in a currency is the one that can be set most finely.
    good = step.priced_in or next(iter(step.pay))
    unpriced, certain = step.priced_in is None, not (lucky and step.mean)
    return inf, unpriced, certain, not good.is_currency, -step.pay[good], step.key, step.kind.name
