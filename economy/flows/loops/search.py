"""Looks for loops, the worst kind first. Each that it finds has a step marked, and the search goes on without that.

The last revision's proof only spares a search that would find nothing, so the answer depends on the tables alone.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from economy.flows.flow import Amount, Flow, FlowId, Flows
from economy.flows.goods import Good
from economy.flows.loops.circuits import Circuits, Trade, circuits_of
from economy.flows.loops.loop import Loop, loop_of_mix, loop_of_ring, net_of
from economy.flows.loops.proof import Proof
from economy.flows.loops.rings import RingSearch
from economy.flows.network import steps_of
from economy.maths.gaining_mixes import GainingMixes
from economy.maths.simplex import Effort, OutOfEffort, gaining_mix
from economy.tables.caching import Question, Recorder, cached
from economy.tables.patches import changed_keys
from economy.tables.results import Result
from economy.tables.snapshot import Snapshot

MOST_LOOPS = 50
# With those that another rule reports.
_MOST_FOUND = 500
# Operations on fractions: some seconds.
MOST_EFFORT = 2_000_000


class Stage(NamedTuple):
    """Which steps count."""

    lucky: bool
    limited: bool


STAGES = (Stage(False, False), Stage(False, True), Stage(True, False), Stage(True, True))


class Unfinished(NamedTuple):
    stage: Stage
    # A step near which the search gave up.
    step: Flow
    # Otherwise there were too many loops.
    too_hard: bool


@dataclass(frozen=True)
class Loops:
    # Endless ones without luck come first. If the search finished, every other loop passes through a marked step.
    found: tuple[Loop, ...] = ()
    unfinished: Unfinished | None = None


@cached
def profit_loops(snapshot: Snapshot) -> Loops:
    """Those that no other rule reports."""
    loops: Loops = snapshot.read(Question(_searched, ()))
    parts = snapshot.parts(Flows)
    found = [loop for loop in loops.found if not any(part.reports_loop(snapshot, loop.steps) for part in parts)]
    if len(found) > MOST_LOOPS:
        next_one = found[MOST_LOOPS]
        stage = Stage(next_one.lucky, not next_one.is_endless)
        return Loops(tuple(found[:MOST_LOOPS]), Unfinished(stage, next_one.marked, too_hard=False))
    return Loops(tuple(found), loops.unfinished)


def _searched(snapshot: Snapshot, arguments: tuple[()], last: Result | None) -> Result:
    recorder = Recorder(snapshot)
    steps, circuits = steps_of(recorder).flows, circuits_of(recorder)
    if last is None:
        proof = Proof(circuits, {}, set(circuits.of_step))
    else:
        earlier, proof = last.workings
        changed = changed_keys(earlier, steps)
        if proof.circuits is circuits and circuits.of_step.keys().isdisjoint(changed):
            return Result(last.value, (recorder.reads,), (steps, proof))
        proof = proof.carried_over(circuits, changed)
    loops = _Search(steps, circuits, proof).loops()
    return Result(last.value if last and last.value == loops else loops, (recorder.reads,), (steps, proof))


class _Search:
    def __init__(self, steps: Mapping[FlowId, Flow], circuits: Circuits, proof: Proof) -> None:
        self._steps, self._circuits, self._proof = steps, circuits, proof
        self._stage, self._marked, self._effort = STAGES[0], set[FlowId](), Effort(MOST_EFFORT)
        self._unproven: set[Good] = set()

    def loops(self) -> Loops:
        found: list[Loop] = []
        for self._stage in STAGES:
            try:
                for loop in self._of_stage():
                    if len(found) == _MOST_FOUND:
                        return Loops(tuple(found), Unfinished(self._stage, loop.marked, too_hard=False))
                    found.append(loop)
                    self._marked.add(loop.marked.id)
            except OutOfEffort:
                first = min(self._circuits.steps[circuit][0] for circuit in self._unproven)
                return Loops(tuple(found), Unfinished(self._stage, self._steps[first], too_hard=True))
        return Loops(tuple(found))

    def _counts(self, step: Flow) -> bool:
        return (self._stage.limited or not step.limit) and step.id not in self._marked

    def _trade_of(self, key: FlowId) -> tuple[Trade, bool] | None:
        step, lucky = self._steps[key], self._stage.lucky
        return (self._circuits.trade(step, lucky), lucky or step.mean is None) if self._counts(step) else None

    def _is_proven(self) -> bool:
        self._unproven = self._proof.unproven(self._trade_of)
        return not self._unproven

    def _of_stage(self) -> Iterator[Loop]:
        if self._is_proven():
            return
        if not self._stage.lucky:
            yield from self._rings()
        for circuit in sorted(self._unproven, key=lambda each: self._circuits.steps[each][0]):
            yield from self._mixes(circuit)

    def _rings(self) -> Iterator[Loop]:
        order, keys = self._circuits.swaps
        ringed = set(keys)
        # A ring that gains has a step that is in doubt.
        if not any(self._counts(self._steps[key]) for key in ringed & self._proof.doubts):
            return
        swaps = filter(self._counts, map(self._steps.__getitem__, keys))
        search = RingSearch(order, sorted(swaps, key=lambda swap: bool(swap.limit)))
        while rings := search.first_rings():
            for loop in map(loop_of_ring, rings):
                search.drop(loop.marked)
                yield loop
            if self._is_proven():
                return
        for circuit in list(self._unproven):
            steps = [step for step in self._counted(circuit) if step.get]
            if all(step.id in ringed for step in steps):
                self._adopt(circuit, {good: 1 / search.most[good] for step in steps for good in (*step.pay, *step.get)})

    def _mixes(self, circuit: Good) -> Iterator[Loop]:
        lucky = self._stage.lucky
        columns = [(step, _column(step, self._circuits.trade(step, lucky))) for step in self._counted(circuit)]
        steps = [step for step, column in columns if column]
        mixes = GainingMixes([column for _, column in columns if column], self._effort)
        while (answer := mixes.find()).mix:
            loop = loop_of_mix(steps, self._gaining_currency(steps, answer.mix), lucky)
            mixes.drop(steps.index(loop.marked))
            yield loop
            if self._is_proven() or circuit not in self._unproven:
                return
        self._adopt(circuit, {good: price for good, price in answer.prices.items() if isinstance(good, Good)})

    def _gaining_currency(self, steps: list[Flow], mix: dict[int, Fraction]) -> dict[int, Fraction]:
        """The same steps can mostly end with any of their goods, and a gain in a currency is the plainest."""
        columns = {place: net_of(steps[place], self._stage.lucky) for place in mix}
        paid = dict.fromkeys(good for place in mix for good in steps[place].pay if good.is_currency)
        mixes = (gaining_mix(columns, {good: 1}, self._effort).mix for good in paid)
        return next(filter(None, mixes), mix)

    def _counted(self, circuit: Good) -> list[Flow]:
        return list(filter(self._counts, map(self._steps.__getitem__, self._circuits.steps[circuit])))

    def _adopt(self, circuit: Good, prices: Mapping[Good, Amount]) -> None:
        keys, lucky = self._circuits.steps[circuit], self._stage.lucky
        steps = map(self._steps.__getitem__, keys)
        doubts = [step.id for step in steps if not (self._counts(step) and (lucky or step.mean is None))]
        self._proof.adopt(prices, doubts, keys)
        self._unproven.discard(circuit)


def _column(step: Flow, trade: Trade) -> dict[Hashable, Amount]:
    """What spills out of the circuit is a row of the step's own."""
    return {**trade.net, ("spill", *step.id): 1} if trade.spills else {**trade.net}  # type: ignore[dict-item]
