"""Many players over many runs, by the hub's rules. docs/players.md states the model."""

from economy.simulate.outcome import PERCENTILES, Milestone, Outcome
from economy.simulate.plan import CannotSimulate
from economy.simulate.running import MOST_PLAYER_RUNS, MOST_RUNS, Simulation, find_persona, simulate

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
