"""Prices at which no step gains prove that no loop does. They outlast most edits, which then need no search."""

from collections import ChainMap, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from economy.flows.flow import Amount, FlowId
from economy.flows.goods import Good
from economy.flows.loops.circuits import Circuits, Trade
from economy.tables.patches import patched

# A step as it now counts, and whether that is all that it can give. None for a step that is left out.
TradeOf = Callable[[FlowId], tuple[Trade, bool] | None]

# Past these, a search is quicker than mending.
_MOST_GAINING = 300
_MOST_CHECKS, _MORE_FOR_EACH = 300, 10
_MOST_BITS, _MOST_TRACED = 2_000, 100
_A_LITTLE_LESS = Fraction(63, 64)


@dataclass
class Proof:
    circuits: Circuits
    # A good that has none is worth 1.
    prices: Mapping[Good, Amount]
    # The steps that may gain at these prices. No other does.
    doubts: set[FlowId]

    def carried_over(self, circuits: Circuits, changed: Iterable[FlowId]) -> "Proof":
        doubts = {*self.doubts, *changed}
        if circuits is not self.circuits:
            was, wiring = self.circuits, circuits.wiring
            doubts |= circuits.of_step.keys() - was.of_step.keys()
            # A step that gives several goods may have gained one in its circuit, or lost one.
            doubts |= {key for key in circuits.of_step if len(wiring.flows[key].expected) > 1}
        return replace(self, circuits=circuits, doubts={key for key in doubts if key in circuits.of_step})

    def unproven(self, trade_of: TradeOf) -> set[Good]:
        """The circuits whose prices a few steps do not mend."""
        by_circuit = defaultdict(list)
        for key in sorted(self.doubts):
            by_circuit[self.circuits.of_step[key]].append(key)
        return {circuit for circuit, doubts in by_circuit.items() if not self._mended(doubts, trade_of)}

    def adopt(self, prices: Mapping[Good, Amount], still_in_doubt: Iterable[FlowId], steps: Iterable[FlowId]) -> None:
        """For one circuit and its steps, from a search that found no loop."""
        self.prices = patched(self.prices, prices)
        self.doubts.difference_update(steps)
        self.doubts.update(still_in_doubt)

    def _mended(self, doubts: list[FlowId], trade_of: TradeOf) -> bool:
        waiting = deque[FlowId]()
        for key in doubts:
            if counted := trade_of(key):
                if _gain_ratio(counted[0], self.prices) is None:
                    if counted[1]:
                        self.doubts.remove(key)
                elif not (len(doubts) <= _MOST_GAINING and self._is_starved(counted[0], trade_of, set())):
                    waiting.append(key)
                if len(waiting) > _MOST_GAINING:
                    return False
        moved: dict[Good, Amount] = {}
        prices = ChainMap(moved, self.prices)  # type: ignore[arg-type]
        checks, met, queued = _MOST_CHECKS + _MORE_FOR_EACH * len(waiting), set(), set(waiting)
        while waiting:
            queued.remove(key := waiting.popleft())
            counted, first_time = trade_of(key), key not in met
            met.add(key)
            if counted and (ratio := _gain_ratio(counted[0], prices)) is not None:
                if not ratio:
                    return False
                changes, touched = self._evened_out(counted[0], ratio, prices, first_time)
                checks -= len(touched)
                if checks < 0 or max(each.denominator.bit_length() for each in changes.values()) > _MOST_BITS:
                    return False
                moved |= changes
                waiting += (fresh := [each for each in touched if each in self.circuits.of_step and each not in queued])
                queued.update(fresh)
        self.adopt(moved, (key for key in met if not ((counted := trade_of(key)) and counted[1])), met)
        return True

    def _is_starved(self, trade: Trade, trade_of: TradeOf, met: set[Good]) -> bool:
        """Whether it plainly takes something that no counted step can supply. Then it is in no loop, gain or not."""
        for good in (good for good, amount in trade.net.items() if amount < 0 and good not in met):
            met.add(good)
            if len(met) <= _MOST_TRACED and len(keys := self.circuits.wiring.giving(good)) <= _MOST_TRACED:
                counted = filter(None, (trade_of(key) for key in keys if key in self.circuits.of_step))
                if all(self._is_starved(each, trade_of, met) for each, _ in counted if each.net.get(good, 0) > 0):
                    return True
        return False

    def _evened_out(
        self, trade: Trade, ratio: Fraction, prices: Mapping[Good, Amount], first_time: bool
    ) -> tuple[dict[Good, Amount], frozenset[FlowId]]:
        """New prices at which it does not gain, and the steps that now may.

        What it gives gets cheaper or, if that touches fewer steps, what it takes gets dearer.
        """
        wiring = self.circuits.wiring
        given, paid = ([good for good, amount in trade.net.items() if amount * sign > 0] for sign in (1, -1))
        takers, givers = list(map(wiring.taking, given)), list(map(wiring.giving, paid))
        if first_time and sum(map(len, givers)) < sum(map(len, takers)):
            return {good: prices.get(good, 1) / ratio for good in paid}, frozenset().union(*givers)
        return {good: prices.get(good, 1) * ratio for good in given}, frozenset().union(*takers)


def _gain_ratio(trade: Trade, prices: Mapping[Good, Amount]) -> Fraction | None:
    """None if it does not gain. Otherwise what it takes over what it gives, which is 0 if no prices can mend it."""
    given: Amount = 0
    paid: Amount = 0
    for good, amount in trade.net.items():
        if amount > 0:
            given += prices.get(good, 1) * amount
        else:
            paid -= prices.get(good, 1) * amount
    if given < paid or (given == paid and not trade.spills):
        return None
    return Fraction(paid, given or 1) * (_A_LITTLE_LESS if trade.spills else 1)
