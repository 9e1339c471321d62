"""A simulation from its request to its outcome."""

from collections.abc import Iterator

from economy.maths.rng import LARGEST_SEED
from economy.modules.academy.simulate.crowd import Crowd
from economy.modules.academy.simulate.luck import BLOCK
from economy.modules.academy.simulate.outcome import Outcome
from economy.modules.academy.simulate.plan import CannotSimulate, Plan
from economy.modules.academy.simulate.tables import PERSONAS, Persona
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, excerpt, listing

MOST_PLAYER_RUNS = 50_000_000
# Runs follow one another, so a few players over very many runs gain nothing from NumPy.
MOST_RUNS = 100_000
_MOST_BALANCES = 80


def find_persona(snapshot: Snapshot, persona_id: str) -> Persona:
    if (persona := snapshot[PERSONAS].find(persona_id)) is None:
        known = listing((each.id for each in snapshot[PERSONAS]), most=12) or "—"
        raise CannotSimulate(
            Message("There is no persona “{persona}”. Personas: {known}.", persona=excerpt(persona_id), known=known)
        )
    return persona


def _require_within_limits(players: int, runs: int, seed: int) -> None:
    if players < 1 or runs < 1:
        raise CannotSimulate(Message("A simulation needs at least one player and one run."))
    if players * runs > MOST_PLAYER_RUNS:
        raise CannotSimulate(
            Message(
                "The limit is 50 million player-runs: players × runs may be at most {limit:,}.", limit=MOST_PLAYER_RUNS
            )
        )
    if runs > MOST_RUNS:
        raise CannotSimulate(Message("The limit is {limit:,} runs for each player.", limit=MOST_RUNS))
    if not 0 <= seed <= LARGEST_SEED:
        raise CannotSimulate(Message("The seed is a whole number from 0 to {top:,}.", top=LARGEST_SEED))


def runs_between_balances(runs: int) -> int:
    return -(-runs // _MOST_BALANCES)


class Simulation:
    """Raises CannotSimulate at once. `outcome` is complete when `play` has been run to its end."""

    def __init__(self, snapshot: Snapshot, persona: Persona, players: int, runs: int, seed: int) -> None:
        _require_within_limits(players, runs, seed)
        plan = Plan(snapshot, persona)
        plan.require_countable(runs)
        self.outcome = Outcome(plan, players, runs, seed)

    def play(self) -> Iterator[float]:
        """Yields the share of the work done, after every run of every block."""
        outcome = self.outcome
        interval = runs_between_balances(outcome.runs)
        for block, first in enumerate(range(0, outcome.players, BLOCK)):
            crowd = Crowd(outcome.plan, outcome.seed, block, min(BLOCK, outcome.players - first))
            while crowd.run < outcome.runs:
                if block == 0 and crowd.run % interval == 0:
                    outcome.note_balances(crowd)
                crowd.play_run()
                yield (first + crowd.players * crowd.run / outcome.runs) / outcome.players
            if block == 0:
                outcome.note_balances(crowd)
            outcome.add(crowd)


def simulate(snapshot: Snapshot, persona: Persona, players: int, runs: int, seed: int) -> Outcome:
    simulation = Simulation(snapshot, persona, players, runs, seed)
    for _ in simulation.play():
        pass
    return simulation.outcome
