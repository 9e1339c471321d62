"""Goal seek: rising, round ladder costs at which a share of a persona's players reaches steps in wanted runs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

import numpy as np

from economy.changes import Update
from economy.modules.academy.simulate.cost_fitting import Fitting, Impasse
from economy.modules.academy.simulate.crowd import Crowd
from economy.modules.academy.simulate.outcome import Milestone, rank
from economy.modules.academy.simulate.plan import CannotSimulate, Plan, climb_of
from economy.modules.academy.simulate.tables import Persona
from economy.modules.academy.simulate.targets import TARGET_PLAYERS, TARGET_SEED, amount
from economy.modules.academy.tables import WALLET_LADDER, LadderStep, setting
from economy.modules.academy.wallet import steps_on_sale
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording, joined

LONGEST_CURVE = 2_000
# What players spend on passes depends a little on the ladder, so costs are simulated and corrected.
_MOST_ATTEMPTS = 8
_FINER_ROUNDINGS = (100, 50, 10, 5, 1)


@dataclass(frozen=True)
class Goal:
    persona: Persona
    percent: int
    # Runs by step.
    wanted: Mapping[int, int]
    rounding: int
    allow_warnings: bool = False


@dataclass(frozen=True)
class SoughtStep:
    row: LadderStep
    cost: int
    # Simulated, with the present costs and with the proposed ones. None when too few players get there.
    runs_now: int | None
    runs_after: int | None


@dataclass(frozen=True)
class NoCosts:
    step: int
    why: Wording
    # The runs to this step that come nearest to those wanted.
    nearest: int | None = None


@dataclass(frozen=True)
class Proposal:
    """It gives every wanted step its runs. Or it changes nothing, and `no_costs` says why."""

    steps: list[SoughtStep]
    no_costs: NoCosts | None = None

    @property
    def edits(self) -> list[Update]:
        return [
            Update(WALLET_LADDER.name, each.row.uid, {"cost": each.cost}, seen={"cost": each.row.cost})
            for each in self.steps
            if each.cost != each.row.cost
        ]

    @property
    def flat_steps(self) -> list[int]:
        """Those that rise by under a quarter of what they do now, which happens near the limit of the possible."""
        return [
            each.row.step
            for before, each in pairwise(self.steps)
            if 4 * (each.cost - before.cost) * before.row.cost < (each.row.cost - before.row.cost) * before.cost
            and before.row.cost
        ]


@dataclass(frozen=True)
class _Trial:
    runs: Mapping[int, int | None]
    # By run, the highest total of costs that the share of players has met by then.
    saved: Mapping[int, int]

    def missed(self, goal: Goal) -> list[int]:
        return [step for step, runs in sorted(goal.wanted.items()) if self.runs.get(step) != runs]


def seek_costs(snapshot: Snapshot, goal: Goal) -> Proposal:
    _require_sense(snapshot, goal.wanted)
    now = _trial(Plan(snapshot, goal.persona), goal)
    unchanged = [SoughtStep(row, row.cost, *[now.runs.get(row.step)] * 2) for row in steps_on_sale(snapshot)]
    if not now.missed(goal):
        return Proposal(unchanged)
    found = _wall(snapshot, max(goal.wanted)) or _search(snapshot, goal, now)
    return Proposal(unchanged, found) if isinstance(found, NoCosts) else Proposal(found)


def ways_out(snapshot: Snapshot, goal: Goal, no_costs: NoCosts) -> list[Goal]:
    """Goals that differ from this one in one thing, and for which there are costs."""
    finer = (replace(goal, rounding=rounding) for rounding in _FINER_ROUNDINGS if rounding < goal.rounding)
    step, nearest = no_costs.step, no_costs.nearest
    other_runs = [replace(goal, wanted={**goal.wanted, step: nearest})] if nearest else []
    warned = [] if goal.allow_warnings else [replace(goal, allow_warnings=True)]
    found = [next((each for each in kind if _has_costs(snapshot, each)), None) for kind in (other_runs, finer, warned)]
    return [each for each in found if each]


def _has_costs(snapshot: Snapshot, goal: Goal) -> bool:
    try:
        return seek_costs(snapshot, goal).no_costs is None
    except CannotSimulate:
        return False


def _require_sense(snapshot: Snapshot, wanted: Mapping[int, int]) -> None:
    if unknown := wanted.keys() - {row.step for row in steps_on_sale(snapshot)}:
        raise CannotSimulate(Message("Step {step} is not on sale.", step=min(unknown)))
    for step, runs in wanted.items():
        if not 1 <= runs <= LONGEST_CURVE:
            raise CannotSimulate(Message("Step {step}: ask for 1 to {most:,} runs.", step=step, most=LONGEST_CURVE))
    for (low, first), (high, last) in pairwise(sorted(wanted.items())):
        if last < first:
            raise CannotSimulate(Message("Step {high} cannot come sooner than step {low}.", high=high, low=low))


def _wall(snapshot: Snapshot, step: int) -> NoCosts | None:
    """What keeps players from this step even if every step is free."""
    free = climb_of(_with_costs(snapshot, {row.step: 0 for row in snapshot[WALLET_LADDER]}))
    if len(free.steps) >= step:
        return None
    return NoCosts(step, Message("Nobody gets past step {step}. {why}", step=len(free.steps), why=free.wall))


def _with_costs(snapshot: Snapshot, costs: Mapping[int, int]) -> Snapshot:
    rows = {row.uid: replace(row, cost=costs[row.step]) for row in snapshot[WALLET_LADDER] if row.step in costs}
    return snapshot.with_rows({WALLET_LADDER.name: rows})


def _search(snapshot: Snapshot, goal: Goal, now: _Trial) -> list[SoughtStep] | NoCosts:
    fitting = Fitting(snapshot, max(goal.wanted), goal.rounding, goal.allow_warnings)
    on_time = max(takewhile(lambda step: step < now.missed(goal)[0], sorted(goal.wanted)), default=0)
    trial, tried, near_miss = now, list[list[int] | Impasse](), None
    while len(tried) < _MOST_ATTEMPTS:
        # A step's total must be out of reach a run earlier, and within reach after the wanted one.
        totals = {step: (trial.saved[runs - 1] + 1, trial.saved[runs]) for step, runs in goal.wanted.items()}
        if (fitted := fitting.costs(totals, on_time, near_miss)) in tried:
            break
        tried.append(fitted)
        if (costs := fitted.nearest if isinstance(fitted, Impasse) else fitted) is None:
            break
        by_step = {row.step: cost for row, cost in zip(fitting.rows, costs, strict=True)}
        trial = _trial(Plan(_with_costs(snapshot, by_step), goal.persona, circle_from=snapshot), goal)
        near_miss = None if isinstance(fitted, Impasse) else fitted
        if near_miss and not trial.missed(goal):
            return [
                SoughtStep(row, cost, now.runs.get(row.step), trial.runs.get(row.step))
                for row, cost in zip(fitting.rows, costs, strict=True)
                if row.step <= setting(snapshot, "walletMaxStep") or cost != row.cost
            ]
    return _no_costs(goal, tried[-1], trial)


def _no_costs(goal: Goal, last_tried: list[int] | Impasse, trial: _Trial) -> NoCosts:
    if not isinstance(last_tried, Impasse):
        step, why = trial.missed(goal)[0], Message("What players spend on passes moves the step past that run.")
    elif last_tried.nearest is None:
        no_room = Message("No costs that are rounded to {rounding:,} can rise from step 1 on.", rounding=goal.rounding)
        return NoCosts(last_tried.step, joined(no_room, last_tried.why))
    else:
        step, why = last_tried.step, last_tried.why
    wanted = amount(goal.wanted[step], "runs")
    if (runs := trial.runs.get(step)) is None:
        never = Message(
            "Even at the lowest rising costs, too few of these players reach step {step} in {runs}. "
            "The simulator shows where they get stuck.",
            step=step,
            runs=amount(LONGEST_CURVE, "runs"),
        )
        return NoCosts(step, never)
    nearest = Message(
        "Step {step} cannot take {wanted}. The nearest is {nearest}.",
        step=step,
        wanted=wanted,
        nearest=amount(runs, "runs"),
    )
    return NoCosts(step, joined(nearest, why), runs)


def _trial(plan: Plan, goal: Goal) -> _Trial:
    plan.require_countable(LONGEST_CURVE)
    crowd = Crowd(plan, TARGET_SEED, 0, TARGET_PLAYERS)
    milestones = {
        row.step: Milestone(crowd.players, counts)
        for row, counts in zip(plan.climb.steps, crowd.ladder.arrivals, strict=True)
    }
    watched = {run - back for run in goal.wanted.values() for back in (0, 1)}
    needed, last_watched = rank(goal.percent, crowd.players), max(watched, default=0)
    peak, saved = crowd.saved.copy(), {0: 0}
    while crowd.run < last_watched or (
        crowd.run < LONGEST_CURVE and np.count_nonzero(crowd.ladder.level == len(milestones)) < needed
    ):
        crowd.play_run()
        np.maximum(peak, crowd.saved, out=peak)
        if crowd.run in watched:
            saved[crowd.run] = int(np.sort(peak)[-needed])
    return _Trial({step: milestone.runs(goal.percent) for step, milestone in milestones.items()}, saved)
