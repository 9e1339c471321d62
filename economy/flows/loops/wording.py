"""A loop in words."""

from economy.flows.loops.loop import Loop
from economy.flows.wording import Figure, action_text, each_period, goods_text, limit_of, title_of
from economy.maths.graphs import way_text
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, listing

_MOST_STEPS_TOLD = 12


def loop_problem(snapshot: Snapshot, loop: Loop) -> Message:
    actions = (action_text(snapshot, *each) for each in zip(loop.steps, loop.whole_round, strict=True))
    terms = {"steps": listing(actions, _MOST_STEPS_TOLD), "gain": goods_text(snapshot, loop.net(loop.whole_round))}
    if loop.lucky:
        return Message(
            "With luck, a loop of trades makes a profit. In a round, {steps}: {gain} more on average.", **terms
        )
    if not loop.is_ring:
        return Message("A loop of trades makes a profit. In a round, {steps}: {gain} more.", **terms)
    goods = [*loop.steps[0].pay, *(good for step in loop.steps for good in step.get)]
    return Message(
        "The loop of trades {way} makes a profit of {percent}%. In a round, {steps}: {gain} more.",
        way=way_text([good.name(snapshot) for good in goods]),
        percent=Figure((loop.ratio - 1) * 100),
        **terms,
    )


def loop_effect(snapshot: Snapshot, loop: Loop) -> Message:
    marked = loop.marked
    if not marked.limit:
        good = next(iter(loop.gain_at(1))).name(snapshot)
        return Message("No offer in it has a purchase limit, so players could make endless {good}.", good=good)
    terms = {
        "offer": title_of(snapshot, marked),
        "limit": limit_of(marked),
        "gain": each_period(goods_text(snapshot, loop.gain_at(marked.limit)), marked.reset),
    }
    if loop.lucky:
        return Message("The limit on {offer} ({limit}) holds a player's gain from it to {gain} on average.", **terms)
    if any(step.mean for step in loop.steps):
        return Message("The limit on {offer} ({limit}) holds a player's sure gain to {gain}. Luck adds to it.", **terms)
    return Message("The limit on {offer} ({limit}) holds a player's gain from it to at most {gain}.", **terms)
