"""Whether players get on as fast as the targets ask. It takes a simulation, so no save waits for it."""

from collections.abc import Iterator
from dataclasses import dataclass

from economy.checks import Finding, Place, Severity
from economy.checks.levels import levels_of
from economy.modules.academy.simulate.crowd import Crowd
from economy.modules.academy.simulate.outcome import Milestone
from economy.modules.academy.simulate.plan import CannotSimulate, Pace, Plan
from economy.modules.academy.simulate.running import MOST_PLAYER_RUNS
from economy.modules.academy.simulate.tables import PERSONAS, TARGETS, Persona, Target
from economy.modules.items.tables import ITEMS
from economy.tables.caching import cached
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural

TARGET_SEED = 1
TARGET_PLAYERS = 2_000
LONGEST_CHECK = MOST_PLAYER_RUNS // TARGET_PLAYERS
# A miss is measured at least this far, to tell by how much.
_SHORTEST_CHECK = 1_000
_RUNS_BETWEEN_LOOKS = 10


@dataclass(frozen=True)
class Verdict:
    target: Target
    persona: Persona
    wish: Message
    # In the target's unit; None when too few players get there.
    measured: int | None
    # What was found, as a sentence.
    result: Message
    # That of a miss: the target's own severity, unless the team has set the rule's level.
    level: str

    @property
    def met(self) -> bool:
        return self.measured is not None and self.target.at_least <= self.measured <= self.target.at_most


def amount(count: int, unit: str, at_least: int | None = None) -> Message:
    span = f"{count:,}" if at_least in (None, count) else f"{at_least:,}–{count:,}"
    if unit == "days":
        return Plural("{span} day", "{span} days", span=span, count=count)
    return Plural("{span} run", "{span} runs", span=span, count=count)


def wish(snapshot: Snapshot, target: Target) -> Message:
    if target.at_least == 0:
        when = Message("within {time}", time=amount(target.at_most, target.unit))
    else:
        when = Message("in {time}", time=amount(target.at_most, target.unit, target.at_least))
    who = {"share": f"{target.percent}%", "persona": name_in(snapshot, PERSONAS, target.persona), "when": when}
    if target.item:
        return Message(
            "{share} of {persona} players can afford {item} {when}.", item=name_in(snapshot, ITEMS, target.item), **who
        )
    return Message("{share} of {persona} players reach step {step} {when}.", step=target.step, **who)


@cached
def check_targets(snapshot: Snapshot) -> list[Verdict]:
    """In key order. Each persona is simulated once, and only as far as its targets need."""
    verdicts: dict[str, Verdict] = {}
    for persona in snapshot[PERSONAS]:
        if targets := [target for target in snapshot[TARGETS] if target.persona == persona.id]:
            for target, result in zip(targets, _measure(Plan(snapshot, persona), targets), strict=True):
                level = levels_of(snapshot).get("target-missed", target.severity)
                verdicts[target.uid] = Verdict(target, persona, wish(snapshot, target), *result, level)
    return [verdicts[target.uid] for target in snapshot[TARGETS] if target.uid in verdicts]


def _measure(plan: Plan, targets: list[Target]) -> list[tuple[int | None, Message]]:
    horizon = min(max(_SHORTEST_CHECK, *(2 * runs_allowed(target, plan.pace) for target in targets)), LONGEST_CHECK)
    try:
        plan.require_countable(horizon)
    except CannotSimulate as refusal:
        return [(None, refusal.message)] * len(targets)
    crowd = Crowd(plan, TARGET_SEED, 0, TARGET_PLAYERS)
    milestones = [_milestone(crowd, target) for target in targets]
    waiting = [
        (each, target.percent) for each, target in zip(milestones, targets, strict=True) if isinstance(each, Milestone)
    ]
    while crowd.run < horizon and (waiting := [pair for pair in waiting if pair[0].runs(pair[1]) is None]):
        for _ in range(min(_RUNS_BETWEEN_LOOKS, horizon - crowd.run)):
            crowd.play_run()
    return [_result(plan, target, each, horizon) for each, target in zip(milestones, targets, strict=True)]


def runs_allowed(target: Target, pace: Pace) -> int:
    return pace.runs_within(target.at_most) if target.unit == "days" else target.at_most


def _milestone(crowd: Crowd, target: Target) -> Milestone | Message:
    """A view of the crowd's arrivals, which fills as it plays; or why nobody can arrive."""
    climb = crowd.plan.climb
    if target.step is None:
        basics = [item.id for item, _ in crowd.plan.basics]
        if target.item not in basics:
            return Message("The gold tab does not sell “{item}”.", item=target.item)
        return Milestone(crowd.players, crowd.affordable.arrivals[basics.index(target.item)])
    if target.step <= len(climb.steps):
        return Milestone(crowd.players, crowd.ladder.arrivals[target.step - 1])
    if climb.wall:
        return Message("Nobody gets past step {step}. {why}", step=len(climb.steps), why=climb.wall)
    return Message("Step {step} is not on sale.", step=target.step)


def _result(plan: Plan, target: Target, milestone: Milestone | Message, horizon: int) -> tuple[int | None, Message]:
    if isinstance(milestone, Message):
        return None, milestone
    if (runs := milestone.runs(target.percent)) is None:
        return None, Plural(
            "After {count:,} run only {share:.0%} are there.",
            "After {count:,} runs only {share:.0%} are there.",
            count=horizon,
            share=milestone.reached,
        )
    measured = plan.pace.day_of(runs) if target.unit == "days" else runs
    return measured, Message("It takes {time}.", time=amount(measured, target.unit))


def missed_targets(snapshot: Snapshot) -> Iterator[Finding]:
    for verdict in check_targets(snapshot):
        if verdict.met:
            continue
        target = verdict.target
        too_fast = verdict.measured is not None and verdict.measured < target.at_least
        yield Finding(
            "target-missed",
            Severity(target.severity),
            Place(TARGETS, target, "at_least" if too_fast else "at_most"),
            Message("Missed: {wish} {result}", wish=verdict.wish, result=verdict.result),
            Message("Players get there sooner than intended.")
            if too_fast
            else Message("Players get there later than intended, or never."),
            Message("Change the prices or the target. For the ladder, goal seek proposes costs."),
            evidence=(
                verdict.measured,
                target.persona,
                target.percent,
                target.step,
                target.item,
                target.unit,
                target.at_least,
                target.at_most,
            ),
        )
