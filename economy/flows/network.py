"""All the flows of the modules that are on. A change costs only what it touches."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from economy.flows.flow import Flow, FlowId, Flows
from economy.flows.goods import Good
from economy.tables.caching import Question, Recorder, cached
from economy.tables.patches import changed_keys, patched
from economy.tables.results import Result
from economy.tables.row_caching import PerRow
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row

_ByGood = Mapping[Good, frozenset[FlowId]]
_NONE: frozenset[FlowId] = frozenset()


@dataclass(frozen=True, eq=False)
class Wiring:
    """Which flows give and take each good. It stays the same object while only amounts and limits change."""

    givers: _ByGood
    takers: _ByGood
    # As they were when the wiring last changed, so read no amount from them.
    flows: Mapping[FlowId, Flow]

    def giving(self, good: Good) -> frozenset[FlowId]:
        return self.givers.get(good, _NONE)

    def taking(self, good: Good) -> frozenset[FlowId]:
        return self.takers.get(good, _NONE)

    def giving_any(self, goods: Iterable[Good]) -> frozenset[FlowId]:
        return _NONE.union(*map(self.giving, goods))


@dataclass(frozen=True, eq=False)
class Network:
    flows: Mapping[FlowId, Flow]
    wiring: Wiring

    def giving(self, good: Good) -> list[Flow]:
        return [self.flows[each] for each in sorted(self.wiring.giving(good))]

    def taking(self, good: Good) -> list[Flow]:
        return [self.flows[each] for each in sorted(self.wiring.taking(good))]

    def with_flows(self, replacements: Mapping[FlowId, Flow | None]) -> "Network":
        changes = {key: new for key, new in replacements.items() if new != self.flows.get(key)}
        if not changes:
            return self
        flows = patched(self.flows, changes)
        rewired = [(key, self.flows.get(key), new) for key, new in changes.items()]
        rewired = [(key, old, new) for key, old, new in rewired if not (old and new and _wires(old) == _wires(new))]
        if not rewired:
            return Network(flows, self.wiring)
        givers = _reindexed(self.wiring.givers, rewired, lambda flow: flow.expected)
        takers = _reindexed(self.wiring.takers, rewired, lambda flow: flow.pay)
        return Network(flows, Wiring(givers, takers, flows))


def steps_of(snapshot: Snapshot) -> Network:
    """What a player can pay for at will."""
    network: Network = snapshot.read(Question(_gathered, (True,)))
    return network


def others_of(snapshot: Snapshot) -> Network:
    """Rewards, what is sold for money, and costs."""
    network: Network = snapshot.read(Question(_gathered, (False,)))
    return network


@cached
def wiring_of(snapshot: Snapshot, of_steps: bool) -> Wiring:
    """What reads only this outlasts a change of price."""
    return (steps_of if of_steps else others_of)(snapshot).wiring


def sources_of(snapshot: Snapshot, good: Good) -> list[Flow]:
    return [*others_of(snapshot).giving(good), *steps_of(snapshot).giving(good)]


def uses_of(snapshot: Snapshot, good: Good) -> list[Flow]:
    return [*others_of(snapshot).taking(good), *steps_of(snapshot).taking(good)]


def _wires(flow: Flow) -> tuple[object, ...]:
    return flow.cell, flow.pay.keys(), flow.get.keys(), flow.mean and flow.mean.keys()


def _reindexed(
    index: _ByGood, rewired: list[tuple[FlowId, Flow | None, Flow | None]], goods_of: Callable[[Flow], Iterable[Good]]
) -> _ByGood:
    gone, come = defaultdict[Good, list[FlowId]](list), defaultdict[Good, list[FlowId]](list)
    for key, old, new in rewired:
        for flow, moves in ((old, gone), (new, come)):
            for good in goods_of(flow) if flow else ():
                moves[good].append(key)
    changes = {good: index.get(good, _NONE).difference(gone[good]).union(come[good]) for good in {*gone, *come}}
    return patched(index, {good: keys or None for good, keys in changes.items()})


def _flows_of_row(
    snapshot: Snapshot, row: Row, of_row: Callable[[Snapshot, Any], Iterable[Flow]]
) -> tuple[Flow, ...] | None:
    return tuple(of_row(snapshot, row)) or None


def _gathered(snapshot: Snapshot, arguments: tuple[bool], last: Result | None) -> Result:
    (of_steps,), recorder = arguments, Recorder(snapshot)
    declared = (each for part in recorder.parts(Flows) for each in part.of_rows.items())
    now = {each: PerRow(each[0].name, _flows_of_row, (each[1],))(recorder) for each in declared}
    was, network = (last.workings, last.value) if last else ({}, Network({}, Wiring({}, {}, {})))
    gone, come = list[Flow](), list[Flow]()
    for source in {*was, *now}:
        old, new = was.get(source, {}), now.get(source, {})
        for uid in changed_keys(old, new):
            gone += old.get(uid, ())
            come += new.get(uid, ())
    changes: dict[FlowId, Flow | None] = {flow.id: None for flow in gone if flow.kind.is_step is of_steps}
    changes |= {flow.id: flow for flow in come if flow.kind.is_step is of_steps}
    return Result(network.with_flows(changes), (recorder.reads,), now)
