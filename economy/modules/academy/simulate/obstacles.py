"""Where simulated players get stuck, and why, in sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from economy.modules.academy.simulate.outcome import Outcome
from economy.modules.academy.simulate.tables import PERSONAS
from economy.modules.academy.tables import CARRIAGE_PASSES, GOLD_PRICES, MATERIAL_PRICES, SETTINGS, WALLET_LADDER
from economy.modules.items.tables import ITEMS
from economy.tables.table import Row, Table
from economy.text.messages import Message, Plural


@dataclass(frozen=True)
class Obstacle:
    code: str
    message: Message
    # The share of players who met it; None where it is true of the draft, whoever plays.
    share: float | None
    # Where to mend it.
    table: Table[Row]
    row: Row | None = None
    # No amount of further play gets round it.
    blocking: bool = False


def obstacles(outcome: Outcome) -> list[Obstacle]:
    """Blocking ones first."""
    found = [*_on_the_ladder(outcome), *_with_passes(outcome), *_with_gold(outcome), *_in_the_draft(outcome)]
    return sorted(found, key=lambda obstacle: not obstacle.blocking)


def _on_the_ladder(outcome: Outcome) -> Iterator[Obstacle]:
    climb, top = outcome.plan.climb, len(outcome.plan.climb.steps)
    reached = [1.0, *(outcome.steps[row.step].reached for row in climb.steps)]
    if climb.wall:
        closed = next((row for row in outcome.plan.steps_on_sale if row.step == top + 1), None)
        message = Message("Nobody gets past step {step}. {why}", step=top, why=climb.wall)
        yield Obstacle("wall", message, reached[-1], WALLET_LADDER, closed, blocking=True)
    elif reached[-1] and top:
        message = Message("The ladder ends at step {step}. After that, Ochl piles up in the vault.", step=top)
        yield Obstacle("ladder-finished", message, reached[-1], WALLET_LADDER, climb.steps[-1])
    if reached[-1] < 1 and not outcome.totals["clears"]:
        message = Message("This persona earns no Ochl.")
        yield Obstacle("no-ochl", message, 1.0, PERSONAS, outcome.plan.persona, blocking=True)
    elif reached[-1] < 1:
        share, row = max(zip((a - b for a, b in pairwise(reached)), climb.steps, strict=True), key=lambda pair: pair[0])
        message = Plural(
            "After {count:,} run, players are still saving the {cost:,} Ochl for step {step}. "
            "They put by {saved:,.0f} Ochl a run.",
            "After {count:,} runs, players are still saving the {cost:,} Ochl for step {step}. "
            "They put by {saved:,.0f} Ochl a run.",
            count=outcome.runs,
            cost=row.cost,
            step=row.step,
            saved=outcome.per_run(outcome.totals["clears"] - outcome.totals["circle"] - outcome.totals["passes"]),
        )
        yield Obstacle("still-saving", message, share, WALLET_LADDER, row)


def _with_passes(outcome: Outcome) -> Iterator[Obstacle]:
    plan, offer = outcome.plan, outcome.plan.carriage_pass
    if offer is None:
        if plan.persona.passes_per_week:
            message = Message("There is no {hours}-hour pass.", hours=plan.persona.pass_hours)
            yield Obstacle("no-such-pass", message, None, PERSONAS, plan.persona, blocking=True)
        return
    reasons = {
        "wallet-too-small": Message(
            "Players go without a pass: their wallet cannot hold its {price:,} Ochl.", price=offer.price
        ),
        "too-many-carriages": Plural(
            "Players go without a pass: {count:,} is active already.",
            "Players go without a pass: {count:,} are active already.",
            count=plan.most_passes,
        ),
        "short": Message(
            "At least once, players lack the {price:,} Ochl for a pass that they want.", price=offer.price
        ),
    }
    for code, message in reasons.items():
        if players := outcome.hindered[code]:
            yield Obstacle(code, message, players / outcome.players, CARRIAGE_PASSES, offer)


def _with_gold(outcome: Outcome) -> Iterator[Obstacle]:
    if players := outcome.hindered["warehouse-full"]:
        message: Message = Plural(
            "The warehouse’s {count:,} slot fills up. No basic fits, and a player loses {lost:,.1f} pieces of loot.",
            "The warehouse’s {count:,} slots fill up. No basic fits, and a player loses {lost:,.1f} pieces of loot.",
            count=outcome.plan.slots,
            lost=outcome.totals["lost"] / players,
        )
        yield Obstacle("warehouse-full", message, players / outcome.players, SETTINGS)
    if not outcome.owned:
        return
    last = list(outcome.owned.values())[-1]
    if not any(outcome.flows()["gold_source"].values()):
        message = Message("This persona sells nothing, and so never has gold for a basic.")
        yield Obstacle("no-gold", message, 1.0, PERSONAS, outcome.plan.persona)
    elif last.reached:
        message = Message("Players own every basic. After that, gold piles up with nothing new to buy.")
        yield Obstacle("basics-finished", message, last.reached, GOLD_PRICES)


def _in_the_draft(outcome: Outcome) -> Iterator[Obstacle]:
    plan = outcome.plan
    materials = {material.item.tier: material for material in plan.materials}
    for star, mean in plan.persona.materials_per_run.items():
        if mean and star not in materials:
            message = Message("No ★{star} material has an id under “mat.”, so none is found.", star=star)
            yield Obstacle("no-material", message, None, ITEMS)
        elif mean and materials[star].sold_percent < plan.persona.sold_percent:
            message = Message("★{star} materials have no sell price, so all are kept.", star=star)
            yield Obstacle("no-sell-price", message, None, MATERIAL_PRICES)
    if plan.persona.circle_percent and plan.circle is None:
        yield Obstacle(
            "empty-circle", Message("The circle has nothing to sell, so nothing is spent there."), None, ITEMS
        )
