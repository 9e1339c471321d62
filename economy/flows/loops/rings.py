"""Loops of swaps, each paid with what the one before gives. These need no solver, and can be of any length."""

from collections.abc import Iterable
from fractions import Fraction

from economy.flows.flow import Amount, Flow, FlowId
from economy.flows.goods import Good


class RingSearch:
    """Bellman–Ford over products: the most of each good that one of any good turns into.

    Of several rings through one offer, its order decides which is told, and an accepted warning rests on that ring.
    """

    def __init__(self, order: list[Good], swaps: Iterable[Flow]) -> None:
        self._swaps: dict[Good, dict[FlowId, tuple[Flow, Good, Amount, Amount]]] = {good: {} for good in order}
        self._reached_by: dict[Good, Flow] = {}
        self.most: dict[Good, Fraction] = {}
        for swap in swaps:
            [(paid, price)], [(good, amount)] = swap.pay.items(), swap.get.items()
            self._swaps[paid][swap.id] = swap, good, amount, price

    def drop(self, swap: Flow) -> None:
        del self._swaps[_paid(swap)][swap.id]

    def first_rings(self) -> list[list[Flow]]:
        """Starts afresh and stops early, since each turn round a profitable ring lengthens the fractions."""
        most = self.most = dict.fromkeys(self._swaps, Fraction(1))
        self._reached_by = {}
        risen, rises = set(self._swaps), 0
        while risen:
            for paid, swaps in self._swaps.items():
                if paid not in risen:
                    continue
                risen.remove(paid)
                for swap, good, amount, price in swaps.values():
                    # Multiplied out, since most swaps raise nothing and a fraction is slow to make.
                    top, bottom = most[paid].as_integer_ratio()
                    best_top, best_bottom = most[good].as_integer_ratio()
                    if top * amount * best_bottom > best_top * bottom * price:
                        most[good], self._reached_by[good] = Fraction(top * amount, bottom * price), swap
                        risen.add(good)
                        rises += 1
                        # At each power of two, so that looking costs no more than the search itself.
                        if rises.bit_count() == 1 and (rings := self._rings()):
                            return rings
        return []

    def _rings(self) -> list[list[Flow]]:
        """A ring among the best ways always makes a profit, and as long as there is a profit one appears."""
        rings, walk_of = [], dict[Good, Good]()
        for start in self._reached_by:
            good, walked = start, []
            while good in self._reached_by and good not in walk_of:
                walk_of[good] = start
                walked.append(good)
                good = _paid(self._reached_by[good])
            if walked and walk_of.get(good) == start:
                rings.append([self._reached_by[each] for each in reversed(walked[walked.index(good) :])])
        return rings


def _paid(swap: Flow) -> Good:
    return next(iter(swap.pay))
