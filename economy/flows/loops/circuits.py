"""The steps from which some way leads back to all that they take, whatever the amounts. Only these can be in a loop."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from economy.flows.flow import Amount, Flow, FlowId
from economy.flows.goods import Good
from economy.flows.network import Wiring, wiring_of
from economy.maths.graphs import finishing_order, strong_components
from economy.tables.caching import cached
from economy.tables.patches import flattened
from economy.tables.snapshot import Snapshot


class Trade(NamedTuple):
    """What a step does within its circuit."""

    net: dict[Good, Amount]
    # Whether it also gives something that never leads back.
    spills: bool


@dataclass(frozen=True, eq=False)
class Circuits:
    """A circuit is goods that all lead to one another. One of them stands for it."""

    wiring: Wiring
    of_good: Mapping[Good, Good]
    of_step: Mapping[FlowId, Good]

    def trade(self, step: Flow, lucky: bool) -> Trade:
        given, circuit = step.expected if lucky else step.get, self.of_step[step.id]
        net = {good: amount for good, amount in given.items() if self.of_good[good] == circuit}
        spills = len(net) < len(given)
        for good, amount in step.pay.items():
            if left := net.pop(good, 0) - amount:
                net[good] = left
        return Trade(net, spills)

    @cached_property
    def steps(self) -> Mapping[Good, list[FlowId]]:
        """Of each circuit, in order."""
        steps = defaultdict(list)
        for key in sorted(self.of_step):
            steps[self.of_step[key]].append(key)
        return dict(steps)

    @cached_property
    def swaps(self) -> tuple[list[Good], list[FlowId]]:
        """The goods in an order in which one sweep goes all the way round a ring, and the swaps that are in a ring."""
        flows, onward = flattened(self.wiring.flows), defaultdict(list)
        keys = (key for key in sorted(flows) if flows[key].is_swap)
        swaps = [(key, paid, given) for key in keys for paid in flows[key].pay for given in flows[key].get]
        for _, paid, given in swaps:
            onward[paid].append(given)
        ring = strong_components(onward)
        return finishing_order(onward)[::-1], [key for key, paid, given in swaps if ring[paid] == ring[given]]


@cached
def circuits_of(snapshot: Snapshot) -> Circuits:
    wiring, onward = wiring_of(snapshot, True), defaultdict[Good, list[Good]](list)
    given = flattened(wiring.givers)
    # Most offers give what no step takes, and are not looked at.
    leading_on = ((key, wiring.flows[key]) for key in sorted(wiring.giving_any(wiring.takers)))
    steps = {key: step for key, step in leading_on if step.pay and step.pay.keys() <= given.keys()}
    for step in steps.values():
        for paid in step.pay:
            onward[paid] += step.expected
    of_good, of_step = strong_components(onward), {}
    for key, step in steps.items():
        circuit, *others = {of_good[good] for good in step.pay}
        if not others and circuit in map(of_good.__getitem__, step.expected):
            of_step[key] = circuit
    return Circuits(wiring, of_good, of_step)
