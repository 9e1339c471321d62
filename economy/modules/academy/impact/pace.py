"""Simulated players and targets. Both sides get the same luck, so any difference comes from the tables."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from economy.checks.before_and_after import untouched
from economy.modules.academy.simulate.outcome import Milestone
from economy.modules.academy.simulate.plan import CannotSimulate, Plan
from economy.modules.academy.simulate.running import simulate
from economy.modules.academy.simulate.tables import PERSONAS, TARGETS, Persona
from economy.modules.academy.simulate.targets import TARGET_PLAYERS, TARGET_SEED, amount, check_targets
from economy.modules.academy.tables import NAME, setting
from economy.modules.items.definitions import CUSTOM_CATEGORIES, CUSTOM_RARITIES
from economy.modules.items.tables import ITEMS
from economy.tables.caching import cached
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, Wording
from economy.text.names import name_of

_RUNS = 600
_MOST_PERSONAS = 8
# A median can tip over by a run when an unrelated offer changes, so the average has to move as well.
_NOTICEABLE_SHARE = 0.01

# By ("step", number), ("item", id) or ("basics", "").
Milestones = dict[tuple[str, int | str], Milestone]


def personas(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    """The newer personas play both sides: a changed persona is a changed guess, and nothing that players meet."""
    if untouched(before, after, *_game_tables(after)):
        return
    playing = [each for each in after[PERSONAS] if not _saves_every_clear(after, each)]
    for persona in playing[:_MOST_PERSONAS]:
        old, new = Plan(before, persona), Plan(after, persona)
        player = _Player(repr(PERSONAS.data_of(persona)), persona)
        try:
            if old.terms != new.terms and (old.steps_on_sale or old.basics):
                yield from _differences(after, new, _milestones(before, player), _milestones(after, player))
        except CannotSimulate as refusal:
            yield refusal.message
    if more := len(playing[_MOST_PERSONAS:]):
        yield Message("Further personas, not simulated here: {count:,}.", count=more)


def _saves_every_clear(snapshot: Snapshot, persona: Persona) -> bool:
    """Such a persona takes just the clears that the ladder's section tells."""
    extras = persona.ochl_spread, persona.circle_percent, persona.passes_per_week, *persona.materials_per_run.values()
    spill = setting(snapshot, "firstChapterSpill")
    return not any(extras) and persona.ochl_per_clear == spill and persona.clear_percent == 100


@dataclass(frozen=True)
class _Player:
    """Known by its values, because a row cannot be hashed."""

    values: str
    persona: Persona = field(compare=False)


@cached
def _milestones(snapshot: Snapshot, player: _Player) -> Milestones:
    """A release or a merge base is compared again after every edit of the draft."""
    outcome = simulate(snapshot, player.persona, TARGET_PLAYERS, _RUNS, TARGET_SEED)
    found: Milestones = {("step", step): each for step, each in outcome.steps.items()}
    found |= {("item", item): each for item, each in outcome.affordable.items()}
    if outcome.owned:
        found["basics", ""] = list(outcome.owned.values())[-1]
    return found


def _average_runs(milestone: Milestone) -> float:
    """Whoever never arrives counts as arriving just too late."""
    missing = milestone.players - milestone.arrivals.total()
    return (sum(run * count for run, count in milestone.arrivals.items()) + missing * (_RUNS + 1)) / milestone.players


def _differences(names: Snapshot, plan: Plan, old: Milestones, new: Milestones) -> Iterator[Message]:
    """Of the steps, the first and the last that move; of the basics, the one that moves most, and all together."""

    def moved(key: tuple[str, int | str]) -> float:
        was, now = _average_runs(old[key]), _average_runs(new[key])
        return abs(now - was) / max(was, 1) if old[key].runs(50) != new[key].runs(50) else 0

    def time(milestone: Milestone) -> Wording:
        if (runs := milestone.runs(50)) is None:
            return Message("over {runs:,} runs", runs=_RUNS)
        return Message("{runs} (day {day:,})", runs=amount(runs, "runs"), day=plan.pace.day_of(runs))

    changed = [key for key in new if key in old and moved(key) >= _NOTICEABLE_SHARE]
    steps, items, basics = ([key for key in changed if key[0] == kind] for kind in ("step", "item", "basics"))
    for key in dict.fromkeys([*steps[:1], *steps[-1:], *sorted(items, key=moved)[-1:], *basics]):
        what = name_in(names, ITEMS, str(key[1])) if key[0] == "item" else key[1]
        terms = {"persona": name_of(plan.persona), "what": what, "now": time(new[key]), "was": time(old[key])}
        if key[0] == "step":
            yield Message("For half of {persona} players, step {what} takes {now}, was {was}.", **terms)
        elif key[0] == "item":
            yield Message("For half of {persona} players, affording {what} takes {now}, was {was}.", **terms)
        else:
            yield Message("For half of {persona} players, all the basics take {now}, was {was}.", **terms)


def targets(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    if untouched(before, after, *_game_tables(after), PERSONAS, TARGETS):
        return
    earlier = {verdict.target.id.lower(): verdict for verdict in check_targets(before)}
    for verdict in check_targets(after):
        was = earlier.get(verdict.target.id.lower())
        if not verdict.met and (was is None or was.met):
            yield Message("Now missed: {wish} {result}", wish=verdict.wish, result=verdict.result)
        elif verdict.met and was and not was.met:
            yield Message("Now met: {wish} {result}", wish=verdict.wish, result=verdict.result)


def _game_tables(snapshot: Snapshot) -> list[Table[Row]]:
    shop = (table for table in snapshot.declared.modules[NAME].tables if table.constant)
    return [*shop, ITEMS, CUSTOM_CATEGORIES, CUSTOM_RARITIES]
