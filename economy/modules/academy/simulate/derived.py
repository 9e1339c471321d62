"""What stands beside personas and targets in the grid. Plain arithmetic: a save never waits for a simulation."""

from itertools import accumulate, islice
from math import ceil

from economy.modules.academy.simulate.plan import climb_of
from economy.modules.academy.simulate.tables import PERSONAS, TARGETS, Persona
from economy.modules.academy.simulate.targets import wish
from economy.modules.academy.tables import CARRIAGE_PASSES, MATERIAL_PRICES
from economy.tables.charts import Chart, Series
from economy.tables.derived import Figures, Grid, derived
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import name_of

_MOST_LINES = 6


def _brought_home(persona: Persona) -> float:
    return persona.ochl_per_clear * persona.clear_percent * (100 - persona.circle_percent) / 100**2


@derived(Message("Ochl brought home a run"))
def persona_ochl(snapshot: Snapshot) -> Figures:
    return {row.uid: _brought_home(row) for row in snapshot[PERSONAS]}


@derived(Message("Gold from materials a run"), decimals=1)
def persona_gold(snapshot: Snapshot) -> Figures:
    prices = {row.star: row.gold for row in snapshot[MATERIAL_PRICES]}
    return {
        row.uid: sum(count * prices.get(star, 0) for star, count in row.materials_per_run.items())
        * row.sold_percent
        / 100
        for row in snapshot[PERSONAS]
    }


@derived(Message("Meaning"), decimals=None)
def target_wishes(snapshot: Snapshot) -> Figures:
    return {row.uid: wish(snapshot, row) for row in snapshot[TARGETS]}


def persona_days_chart(snapshot: Snapshot) -> Chart:
    steps = climb_of(snapshot).steps

    def days(persona: Persona) -> list[int | None]:
        offer = snapshot[CARRIAGE_PASSES].find(persona.pass_hours)
        saved = _brought_home(persona) * persona.runs_per_day - persona.passes_per_week / 7 * (
            offer.price if offer else 0
        )
        return [ceil(total / saved) if saved > 0 else None for total in accumulate(row.cost for row in steps)]

    return Chart(
        Message("Days to each wallet step"),
        Message("Step"),
        Message("Days"),
        [row.step for row in steps],
        [Series(name_of(persona), days(persona)) for persona in islice(snapshot[PERSONAS], _MOST_LINES)],
        caption=Message("From averages, with every wanted pass bought. The simulator adds luck."),
    )


GRIDS = (
    Grid(PERSONAS, (persona_ochl, persona_gold), (persona_days_chart,)),
    Grid(TARGETS, (target_wishes,)),
)
