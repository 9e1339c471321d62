"""Loops of trades that end with more than they began with. Fractions, since a profit can be finer than a double."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, chain, islice
from math import inf, lcm, prod
from operator import mul
from typing import cast

from economy.modules.currencies.goods import Good, good_of, paid_in
from economy.modules.merchant.offers import RESET_DAYS
from economy.modules.merchant.tables import MERCHANT_OFFERS, MerchantOffer
from economy.modules.merchant.trades import Rings, rings_of
from economy.tables.caching import Question, Recorder
from economy.tables.patches import changed_keys, patched
from economy.tables.results import Result
from economy.tables.snapshot import Snapshot

MOST_LOOPS = 50
_MOST_MENDING_STEPS = 200


@dataclass(frozen=True)
class Loop:
    # Each is paid with what the one before gives. The first is the one to mend, or whose limit holds the loop back.
    offers: tuple[MerchantOffer, ...]

    @property
    def first(self) -> MerchantOffer:
        return self.offers[0]

    @property
    def goods(self) -> list[Good]:
        return [paid_in(self.first), *(good_of(offer) for offer in self.offers)]

    @cached_property
    def ratio(self) -> Fraction:
        return Fraction(prod(offer.amount for offer in self.offers), prod(offer.price for offer in self.offers))

    @cached_property
    def shares(self) -> list[Fraction]:
        """The purchases of each offer that one of the first pays for."""
        steps = (Fraction(one.amount, next.price) for one, next in zip(self.offers, self.offers[1:], strict=False))
        return list(accumulate(steps, mul, initial=Fraction(1)))

    @property
    def whole_round(self) -> list[int]:
        """The fewest whole purchases of each that leave nothing over on the way."""
        scale = lcm(*(share.denominator for share in self.shares))
        return [int(share * scale) for share in self.shares]

    @property
    def most_gain(self) -> Fraction | None:
        """In what the first offer costs, for each period of its limit. None when nothing limits the loop."""
        return self.first.limit * self.first.price * (self.ratio - 1) if self.first.limit else None


def profit_loops(snapshot: Snapshot) -> list[Loop]:
    """Unlimited ones first. Short of MOST_LOOPS, every loop with a profit runs through the first offer of one."""
    return cast(list[Loop], snapshot.read(Question(_searched, ())))


@dataclass(frozen=True)
class _Proof:
    """That no loop makes a profit: no offer turns the `most` of what it costs into more than the `most` of its good."""

    rings: Rings
    offers: Mapping[str, MerchantOffer]
    most: Mapping[Good, Fraction]

    def carried_over(self, offers: Mapping[str, MerchantOffer]) -> "_Proof | None":
        """To other prices and amounts, if a few steps from the changed offers mend it."""
        waiting = [uid for uid in changed_keys(self.offers, offers) if uid in self.rings.paid_by_uid]
        risen: dict[Good, Fraction] = {}
        most = ChainMap(risen, cast(dict[Good, Fraction], self.most))
        for uid in waiting:
            if len(waiting) > _MOST_MENDING_STEPS:
                return None
            offer = offers[uid]
            good, reached = good_of(offer), most[paid_in(offer)] * Fraction(offer.amount, offer.price)
            if reached > most[good]:
                risen[good] = reached
                waiting += self.rings.uids_by_paid[good]
        return _Proof(self.rings, offers, patched(self.most, risen))


def _searched(snapshot: Snapshot, arguments: tuple[()], last: Result | None) -> Result:
    recorder = Recorder(snapshot)
    offers, rings = recorder[MERCHANT_OFFERS].by_uid, rings_of(recorder)
    if last and last.workings and last.workings.rings is rings and (proof := last.workings.carried_over(offers)):
        return Result(last.value, (recorder.reads,), proof)
    looping, search = [offers[uid] for uid in rings.paid_by_uid], _Search(rings.order)
    found = chain(
        search.loops(offer for offer in looping if not offer.limit),
        search.loops(offer for offer in looping if offer.limit),
    )
    loops = list(islice(found, MOST_LOOPS))
    return Result(loops, (recorder.reads,), None if loops else _Proof(rings, offers, search.most))


class _Search:
    """Bellman–Ford over products: the most of each good that one of any good turns into."""

    def __init__(self, order: list[Good]) -> None:
        self._trades: dict[Good, dict[str, tuple[MerchantOffer, Good, Fraction]]] = {good: {} for good in order}
        self._reached_by: dict[Good, MerchantOffer] = {}
        self.most: dict[Good, Fraction] = {}

    def loops(self, more_offers: Iterable[MerchantOffer]) -> Iterator[Loop]:
        for offer in more_offers:
            self._trades[paid_in(offer)][offer.uid] = offer, good_of(offer), Fraction(offer.amount, offer.price)
        while rings := self._first_rings():
            for loop in map(_starting_where_it_binds, rings):
                del self._trades[paid_in(loop.first)][loop.first.uid]
                yield loop

    def _first_rings(self) -> list[list[MerchantOffer]]:
        """Starts afresh and stops early, since each turn round a profitable loop lengthens the fractions."""
        most = self.most = dict.fromkeys(self._trades, Fraction(1))
        self._reached_by = {}
        risen, rises = set(self._trades), 0
        while risen:
            for paid, trades in self._trades.items():
                if paid not in risen:
                    continue
                risen.remove(paid)
                for offer, good, rate in trades.values():
                    if (reached := most[paid] * rate) > most[good]:
                        most[good], self._reached_by[good] = reached, offer
                        risen.add(good)
                        rises += 1
                        # At each power of two, so that looking costs no more than the search itself.
                        if rises.bit_count() == 1 and (rings := self._rings()):
                            return rings
        return []

    def _rings(self) -> list[list[MerchantOffer]]:
        """A ring among the best ways always makes a profit, and as long as there is a profit one appears."""
        rings, walk_of = [], dict[Good, Good]()
        for start in self._reached_by:
            good, walked = start, []
            while good in self._reached_by and good not in walk_of:
                walk_of[good] = start
                walked.append(good)
                good = paid_in(self._reached_by[good])
            if walked and walk_of.get(good) == start:
                rings.append([self._reached_by[each] for each in reversed(walked[walked.index(good) :])])
        return rings


def _starting_where_it_binds(ring: list[MerchantOffer]) -> Loop:
    def tightness(place: int) -> tuple[object, ...]:
        offer = ring[place]
        if not offer.limit:
            # The dearest price in a currency is the one that can be set most finely.
            return inf, offer.price_currency is None, -offer.price, offer.id
        days = RESET_DAYS.get(offer.reset)
        return days is not None, offer.limit / (shares[place] * (days or 1)), offer.id

    # From a fixed start, so that the answer does not depend on where the search met the ring.
    lowest = min(range(len(ring)), key=lambda place: ring[place].id)
    ring = ring[lowest:] + ring[:lowest]
    shares = Loop(tuple(ring)).shares
    first = min(range(len(ring)), key=tightness)
    return Loop((*ring[first:], *ring[:first]))
