"""What a simulation found, added up block by block."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from economy.modules.academy.simulate.crowd import Crowd
from economy.modules.academy.simulate.luck import Numbers
from economy.modules.academy.simulate.plan import Plan

PERCENTILES = (10, 50, 90)
_FLOWS = {
    "ochl_source": ("clears",),
    "ochl_sink": ("ladder", "circle", "passes"),
    "gold_source": ("star1", "star2", "star3", "gear"),
    "gold_sink": ("basics",),
}


def rank(percent: int, players: int) -> int:
    """The fewest players who make up this share."""
    return -(-percent * players // 100)


@dataclass(frozen=True)
class Milestone:
    players: int
    # How many players got there after each run.
    arrivals: Counter[int] = field(default_factory=Counter)

    @property
    def reached(self) -> float:
        return self.arrivals.total() / self.players

    def runs(self, percent: int) -> int | None:
        """The run after which this share of all players is there; None if it never is."""
        missing = rank(percent, self.players)
        for run in sorted(self.arrivals):
            if (missing := missing - self.arrivals[run]) <= 0:
                return run
        return None


@dataclass(frozen=True)
class Balances:
    """Each at the three PERCENTILES."""

    run: int
    ochl: list[int]
    gold: list[int]
    slots: list[int]


def _percentiles(values: Numbers) -> list[int]:
    ordered = np.sort(values)
    return [int(ordered[rank(percent, len(ordered)) - 1]) for percent in PERCENTILES]


class Outcome:
    def __init__(self, plan: Plan, players: int, runs: int, seed: int) -> None:
        self.plan, self.players, self.runs, self.seed = plan, players, runs, seed
        self.steps = {row.step: Milestone(players) for row in plan.steps_on_sale}
        # By item id: the gold earned would pay for this one basic; and bought, cheapest first.
        self.affordable = {item.id: Milestone(players) for item, _ in plan.basics}
        self.owned = {item.id: Milestone(players) for item, _ in plan.basics}
        # Of the first block of players.
        self.balances: list[Balances] = []
        # Summed over players: each of the flows, and the pieces of loot "lost".
        self.totals: Counter[str] = Counter()
        # Players who met each obstacle: one of PASS_OBSTACLES, or "warehouse-full".
        self.hindered: Counter[str] = Counter()

    def day_of(self, run: int | None) -> int | None:
        return None if run is None else self.plan.pace.day_of(run)

    def per_run(self, total: int) -> float:
        return total / (self.players * self.runs)

    def flows(self) -> dict[str, dict[str, int]]:
        """Each currency's sources and sinks, summed over players."""
        return {group: {name: self.totals[name] for name in names} for group, names in _FLOWS.items()}

    def note_balances(self, crowd: Crowd) -> None:
        self.balances.append(Balances(crowd.run, *map(_percentiles, (crowd.ochl, crowd.gold, crowd.slots_used))))

    def add(self, crowd: Crowd) -> None:
        """Counts a block that has played its last run."""
        for milestones, progression in (
            (self.steps, crowd.ladder),
            (self.affordable, crowd.affordable),
            (self.owned, crowd.owned),
        ):
            # The steps beyond a wall have no arrivals.
            for milestone, counts in zip(milestones.values(), progression.arrivals, strict=False):
                milestone.arrivals.update(counts)
        amounts = {
            "clears": crowd.earned,
            "circle": crowd.circle_spent,
            "passes": crowd.passes_spent,
            "ladder": crowd.ladder.last_passed,
            "gear": crowd.gear_gold,
            "basics": crowd.owned.last_passed,
            "lost": crowd.lost,
        }
        for material, sold in zip(self.plan.materials, crowd.sold, strict=True):
            amounts[f"star{material.item.tier}"] = sold * material.gold
        # In Python's integers: a block's sum may not fit 64 bits.
        self.totals.update({name: sum(values.tolist()) for name, values in amounts.items()})
        self.hindered.update({name: int(met.sum()) for name, met in crowd.passes_missed.items()})
        self.hindered["warehouse-full"] += int(((crowd.lost > 0) | (crowd.slots_used >= self.plan.slots)).sum())
