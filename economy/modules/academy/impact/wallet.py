"""The Ochl tab: the ladder in clears, passes, and old saves."""

from collections.abc import Iterator
from itertools import accumulate

from economy.checks.before_and_after import paired
from economy.modules.academy.simulate.plan import climb_of
from economy.modules.academy.tables import (
    CARRIAGE_PASSES,
    WALLET_LADDER,
    WALLET_MIGRATIONS,
    LadderStep,
    changed_setting,
    setting,
)
from economy.modules.academy.wallet import capacity_at, first_step_holding, steps_on_sale
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural, Wording


def ladder(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    yield from _reach(before, after)
    if spill := changed_setting(before, after, "firstChapterSpill"):
        yield Message("A Chapter I clear counts as {now:,} Ochl, was {was:,}.", **spill)
    old_clears, new_clears = _clears(before), _clears(after)
    old_steps = {row.step: row for row in steps_on_sale(before)}
    for new in steps_on_sale(after):
        old = old_steps.get(new.step)
        was, now = old_clears.get(new.step), new_clears.get(new.step)
        if now is not None and was is None and len(climb_of(before).steps) < new.step:
            yield Message("Step {step} takes {now}.", step=new.step, now=_clears_text(now))
        elif now is not None and was is not None and now != was:
            yield Message("Step {step} takes {now}, was {was:,}.", step=new.step, now=_clears_text(now), was=was)
        if old:
            yield from _terms(old, new)


def _clears(snapshot: Snapshot) -> dict[int, int]:
    """For a player who saves every Chapter I clear whole."""
    steps, spill = climb_of(snapshot).steps, setting(snapshot, "firstChapterSpill")
    totals = accumulate(row.cost for row in steps)
    return {row.step: -(-total // spill) for row, total in zip(steps, totals, strict=True) if spill}


def _clears_text(count: int) -> Message:
    return Plural("{count:,} clear", "{count:,} clears", count=count)


def _reach(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    old, new = climb_of(before), climb_of(after)
    if new.steps and not old.steps:
        yield Message("Players can get as far as step {now}.", now=len(new.steps))
    elif len(old.steps) != len(new.steps):
        yield Message("Players can get as far as step {now}, was {was}.", now=len(new.steps), was=len(old.steps))
    if new.wall and (not old.wall or len(old.steps) != len(new.steps)):
        yield Message("Nobody gets past step {step}. {why}", step=len(new.steps), why=new.wall)


def _terms(old: LadderStep, new: LadderStep) -> Iterator[Message]:
    def source(row: LadderStep) -> Wording:
        return WALLET_LADDER.column_by_name["pay_source"].choice_label(row.pay_source) or "—"

    if old.cost != new.cost:
        yield Message("Step {step} costs {now:,} Ochl, was {was:,}.", step=new.step, now=new.cost, was=old.cost)
    if old.capacity != new.capacity:
        yield Message("Step {step} holds {now:,} Ochl, was {was:,}.", step=new.step, now=new.capacity, was=old.capacity)
    if old.pay_source != new.pay_source:
        yield Message("Step {step} is paid from “{now}”, was “{was}”.", step=new.step, now=source(new), was=source(old))
    if old.band != new.band:
        yield Message(
            "Step {step} is in band {now}, was {was}.", step=new.step, now=new.band or "—", was=old.band or "—"
        )


def passes(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in paired(before, after, CARRIAGE_PASSES):
        if old and not new:
            yield Message("The {hours}-hour pass is no longer sold.", hours=old.hours)
        elif new and not old:
            yield Message("The {hours}-hour pass is new, at {price:,} Ochl.", hours=new.hours, price=new.price)
        elif old and new:
            hours = new.hours
            if old.price != new.price:
                yield Message(
                    "The {hours}-hour pass costs {now:,} Ochl, was {was:,}.", hours=hours, now=new.price, was=old.price
                )
            was, now = _step_needed(before, old.price), _step_needed(after, new.price)
            if now is None and was is not None:
                yield Message("No wallet can pay for the {hours}-hour pass any more.", hours=hours)
            elif now is not None and was is None:
                yield Message("The {hours}-hour pass needs wallet step {now}.", hours=hours, now=now)
            elif now != was:
                yield Message(
                    "The {hours}-hour pass needs wallet step {now}, was {was}.", hours=hours, now=now, was=was
                )
    if most := changed_setting(before, after, "maxCarriages"):
        yield Message("Passes active at once: {now:,}, was {was:,}.", **most)


def _step_needed(snapshot: Snapshot, price: int) -> int | None:
    row = first_step_holding(steps_on_sale(snapshot), price)
    return row.step if row else None


def old_saves(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in paired(before, after, WALLET_MIGRATIONS):
        if old and not new:
            yield Message("An old “{tier}” wallet no longer becomes a step.", tier=old.legacy_tier)
        elif new:
            now = new.step, capacity_at(after, new.step)
            terms = {"tier": new.legacy_tier, "step": now[0], "capacity": now[1]}
            if not old:
                yield Message("An old “{tier}” wallet becomes step {step} and holds {capacity:,}.", **terms)
            elif (was := (old.step, capacity_at(before, old.step))) != now:
                yield Message(
                    "An old “{tier}” wallet becomes step {step} and holds {capacity:,}, was {old_step} and {old:,}.",
                    **terms,
                    old_step=was[0],
                    old=was[1],
                )
