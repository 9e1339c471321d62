"""Goal seek: ladder costs at which a share of a persona's players reaches each step after a wanted number of runs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np

from economy.columns import LARGEST_WHOLE
from economy.editing import Update
from economy.messages import Message
from economy.schema.players import Persona
from economy.schema.shop import WALLET_LADDER, LadderStep
from economy.simulate.crowd import Crowd
from economy.simulate.outcome import Milestone, rank
from economy.simulate.plan import CannotSimulate, Plan
from economy.simulate.targets import TARGET_PLAYERS, TARGET_SEED
from economy.snapshot import Snapshot
from economy.wallet import steps_on_sale

LONGEST_CURVE = 2_000
# What players spend on passes depends a little on the ladder, so a proposal is simulated and corrected.
_MOST_ATTEMPTS = 6


@dataclass(frozen=True)
class SoughtStep:
    row: LadderStep
    cost: int
    wanted: int | None
    # Simulated, with the present costs and with the proposed ones. None when too few players get there.
    runs_now: int | None
    runs_after: int | None

    @property
    def met(self) -> bool:
        return self.runs_after == self.wanted


@dataclass(frozen=True)
class Proposal:
    steps: list[SoughtStep]

    @property
    def edits(self) -> list[Update]:
        return [
            Update(WALLET_LADDER.name, each.row.uid, {"cost": each.cost}, seen={"cost": each.row.cost})
            for each in self.steps
            if each.cost != each.row.cost
        ]


def pacing_curve(anchors: Mapping[int, int]) -> dict[int, int]:
    """Runs by step. Between two given steps, the wait for each step is the wait before it times a constant."""
    for step, runs in anchors.items():
        if not 1 <= runs <= LONGEST_CURVE:
            raise CannotSimulate(Message("Step {step}: ask for 1 to {most:,} runs.", step=step, most=LONGEST_CURVE))
    curve, wait = dict(anchors), 0.0
    for (low, first), (high, last) in pairwise(sorted(anchors.items())):
        if last < first:
            raise CannotSimulate(Message("Step {high} cannot come sooner than step {low}.", high=high, low=low))
        # The first step's runs include a start from nothing; half of them continues it smoothly.
        waits = _growing_waits(wait or first / (low + 1), high - low, last - first)
        curve |= {step: round(first + waited) for step, waited in enumerate(accumulate(waits), low + 1)}
        wait = waits[-1]
    return curve


def _growing_waits(previous: float, count: int, total: int) -> list[float]:
    """previous × r, previous × r², … with the r at which they add up to `total`."""
    low, high = 0.0, (total / previous) ** (1 / count) + 1 / count
    for _ in range(60):
        ratio = (low + high) / 2
        waits = [previous * ratio**power for power in range(1, count + 1)]
        low, high = (ratio, high) if sum(waits) < total else (low, ratio)
    return waits if total else [0.0] * count


def seek_costs(
    snapshot: Snapshot, persona: Persona, percent: int, anchors: Mapping[int, int], rounding: int
) -> Proposal:
    """Steps outside the curve keep their cost, and so does a step that is on time already."""
    rows = steps_on_sale(snapshot)
    if unknown := anchors.keys() - {row.step for row in rows}:
        raise CannotSimulate(Message("Step {step} is not on sale.", step=min(unknown)))
    curve = pacing_curve(anchors)
    runs_now, saved = _trial(Plan(snapshot, persona), percent, curve)
    best = Proposal([SoughtStep(row, row.cost, curve.get(row.step), *[runs_now.get(row.step)] * 2) for row in rows])
    for _ in range(_MOST_ATTEMPTS):
        if _distance(best) == (0, 0):
            break
        costs = _fitted_costs(rows, curve, saved, rounding)
        tried = snapshot.with_rows({WALLET_LADDER.name: {row.uid: replace(row, cost=costs[row.step]) for row in rows}})
        runs_after, saved_after = _trial(Plan(tried, persona, circle_from=snapshot), percent, curve)
        proposal = Proposal(
            [replace(each, cost=costs[each.row.step], runs_after=runs_after.get(each.row.step)) for each in best.steps]
        )
        best = min(best, proposal, key=_distance)
        if saved_after == saved:
            break
        saved = saved_after
    return best


def _distance(proposal: Proposal) -> tuple[int, int]:
    """Steps never reached, then runs off the curve."""
    asked = [(each.wanted, each.runs_after) for each in proposal.steps if each.wanted]
    return sum(runs is None for _, runs in asked), sum(abs(runs - wanted) for wanted, runs in asked if runs is not None)


def _trial(plan: Plan, percent: int, curve: Mapping[int, int]) -> tuple[dict[int, int | None], dict[int, int]]:
    """The runs to each step; and by run, the highest total of costs that this share of players has met by then."""
    plan.require_countable(LONGEST_CURVE)
    crowd = Crowd(plan, TARGET_SEED, 0, TARGET_PLAYERS)
    milestones = {
        row.step: Milestone(crowd.players, counts)
        for row, counts in zip(plan.climb.steps, crowd.ladder.arrivals, strict=True)
    }
    watched = {run - back for run in curve.values() for back in (0, 1)}
    needed, last_watched = rank(percent, crowd.players), max(watched, default=0)
    peak, saved = crowd.saved.copy(), {0: 0}
    while crowd.run < last_watched or (
        crowd.run < LONGEST_CURVE and np.count_nonzero(crowd.ladder.level == len(milestones)) < needed
    ):
        crowd.play_run()
        np.maximum(peak, crowd.saved, out=peak)
        if crowd.run in watched:
            saved[crowd.run] = int(np.sort(peak)[-needed])
    return {step: milestone.runs(percent) for step, milestone in milestones.items()}, saved


def _fitted_costs(
    rows: list[LadderStep], curve: Mapping[int, int], saved: Mapping[int, int], rounding: int
) -> dict[int, int]:
    costs, total = dict[int, int](), 0
    for index, row in enumerate(rows):
        cost = row.cost
        if (runs := curve.get(row.step)) is not None:
            # The costs so far must be out of reach a run earlier, and within reach after this one.
            low, high = max(saved[runs - 1] + 1 - total, 1), saved[runs] - total
            # A cost that falls earns a warning, so it falls only where the curve leaves no choice.
            if low < (previous := costs.get(row.step - 1, 0)) <= high:
                low = previous
            sharing = sum(curve.get(later.step) == runs for later in rows[index:])
            if not low <= cost <= high or sharing > 1:
                cost = _rounded_between(low, low + (high - low) // sharing, rounding)
        costs[row.step], total = cost, total + cost
    return costs


def _rounded_between(low: int, high: int, rounding: int) -> int:
    """The middle, on the rounding step where that stays within bounds."""
    middle = max((low + high) // 2, 1)
    rounded = (middle + rounding // 2) // rounding * rounding
    return min(rounded if low <= rounded <= high else middle, LARGEST_WHOLE)
