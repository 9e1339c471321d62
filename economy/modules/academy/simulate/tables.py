"""Who plays the shop, and how fast the designers want them to get on. Never exported to the game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from economy.tables.columns import Column, between, choice, decimal, identifier, reference, whole
from economy.tables.table import NamedRow, Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message

TIME_UNITS = (Choice("runs", Message("Runs"), ("런", "회", "run")), Choice("days", Message("Days"), ("일", "day")))
SEVERITIES = (Choice("warning", Message("Warning"), ("경고",)), Choice("error", Message("Error"), ("오류",)))
LONGEST_TARGET = 10_000


def _percent(label: Message, help: Message, least: int = 0) -> Column:
    return between(least, 100, whole(label, help, unit="percent"))


def _ochl(label: Message, help: Message) -> Column:
    return between(0, 1_000_000, whole(label, help, unit="ochl"))


def _materials(label: Message) -> Column:
    return between(0, 1000, decimal(label, Message("Found in an average run, cleared or not.")))


@dataclass(frozen=True, slots=True, kw_only=True)
class Persona(NamedRow):
    ochl_per_clear: Annotated[int, _ochl(Message("Ochl per clear"), Message("The average. A failed run yields none."))]
    ochl_spread: Annotated[
        int, _ochl(Message("Spread"), Message("The standard deviation: two clears in three are this near the average."))
    ] = 0
    clear_percent: Annotated[int, _percent(Message("Clear rate"), Message("The percentage of runs cleared."))] = 100
    runs_per_day: Annotated[float, between(0.1, 100, decimal(Message("Runs a day")))] = 1.0
    circle_percent: Annotated[
        int, _percent(Message("Circle share"), Message("The percentage of Ochl earned that is spent in the circle."))
    ] = 0
    star1_per_run: Annotated[float, _materials(Message("★1 a run"))] = 0.0
    star2_per_run: Annotated[float, _materials(Message("★2 a run"))] = 0.0
    star3_per_run: Annotated[float, _materials(Message("★3 a run"))] = 0.0
    sold_percent: Annotated[
        int, _percent(Message("Share sold"), Message("The percentage of materials sold. The rest is kept."))
    ] = 100
    passes_per_week: Annotated[float, between(0, 100, decimal(Message("Passes a week")))] = 0.0
    pass_hours: Annotated[int, whole(Message("Pass hours"), Message("Which carriage pass they buy."), unit="hours")] = 6

    @property
    def materials_per_run(self) -> dict[int, float]:
        return {1: self.star1_per_run, 2: self.star2_per_run, 3: self.star3_per_run}


@dataclass(frozen=True, slots=True, kw_only=True)
class Target(Row):
    id: Annotated[str, identifier(Message("ID"))]
    persona: Annotated[str, reference(Message("Persona"), "personas")]
    percent: Annotated[
        int, _percent(Message("Share of players"), Message("The percentage of them who must get there."), least=1)
    ] = 50
    # Not a reference: a target must not stand in the way of shortening the ladder. It is missed instead.
    step: Annotated[
        int | None, whole(Message("Step"), Message("The wallet step to reach."), minimum=1, unit="rank")
    ] = None
    item: Annotated[
        str | None, reference(Message("Item"), "items", Message("In place of a step: the basic to afford."))
    ] = None
    at_least: Annotated[
        int, between(0, LONGEST_TARGET, whole(Message("At least"), Message("Any sooner is too fast.")))
    ] = 0
    at_most: Annotated[int, between(0, LONGEST_TARGET, whole(Message("At most"), Message("Any later is too slow.")))]
    unit: Annotated[str, choice(Message("Unit"), TIME_UNITS)] = "runs"
    severity: Annotated[
        str, choice(Message("If missed"), SEVERITIES, Message("An error blocks a release, and nothing else."))
    ] = "warning"

    def problems(self) -> Iterator[tuple[str, Message]]:
        if (self.step is None) == (self.item is None):
            yield "step", Message("A target names either a step or an item.")
        if self.at_least > self.at_most:
            yield "at_most", Message("The maximum is below the minimum.")


PERSONAS = Table(
    "personas",
    Persona,
    Message("Personas"),
    about=Message("The kinds of player that the simulator plays. They are never exported to the game."),
)
TARGETS = Table(
    "targets",
    Target,
    Message("Targets"),
    about=Message("How soon players should get where. Checked on request and at release, never on a save."),
)
