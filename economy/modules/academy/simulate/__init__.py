"""Many players over many runs, by the hub's rules. docs/players.md states the model."""

from economy.modules.academy.simulate.outcome import PERCENTILES, Milestone, Outcome
from economy.modules.academy.simulate.plan import CannotSimulate
from economy.modules.academy.simulate.running import MOST_PLAYER_RUNS, MOST_RUNS, Simulation, find_persona, simulate

__all__ = [
    "MOST_PLAYER_RUNS",
    "MOST_RUNS",
    "PERCENTILES",
    "CannotSimulate",
    "Milestone",
    "Outcome",
    "Simulation",
    "find_persona",
    "simulate",
]
