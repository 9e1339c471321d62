"""How a change moves the loops, the exchange rates, and what things cost and take to earn."""

from collections.abc import Iterator
from fractions import Fraction

from economy.checks.impact import Impact
from economy.flows.costs import Way, ways_from
from economy.flows.goods import Good
from economy.flows.loops import Loop, profit_loops
from economy.flows.loops.wording import loop_effect, loop_problem
from economy.flows.network import others_of, steps_of
from economy.flows.unsourced import obtainable
from economy.flows.wording import Figure, title_of
from economy.flows.worth import daily_income, exchange_rates, prices_of, saving_for
from economy.tables.patches import same_entries
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording, listing


def _loops(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    def by_steps(snapshot: Snapshot) -> dict[frozenset[object], Loop]:
        return {frozenset(step.id for step in loop.steps): loop for loop in profit_loops(snapshot).found}

    def terms(loop: Loop) -> object:
        return loop.gain_at(1), loop.marked.limit, loop.marked.reset

    old, new = by_steps(before), by_steps(after)
    for steps, loop in new.items():
        if steps not in old or terms(old[steps]) != terms(loop):
            yield Message("{problem} {effect}", problem=loop_problem(after, loop), effect=loop_effect(after, loop))
    if old and not new and not profit_loops(after).unfinished:
        yield Message("No loop of trades makes a profit any more.")


def _steps_text(snapshot: Snapshot, way: Way) -> Wording:
    steps = listing(title_of(snapshot, step) for step, _ in way.purchases())
    return Message("{steps}, with luck", steps=steps) if way.needs_luck else steps


def _moved(was: Fraction | None, now: Fraction | None) -> bool:
    """By enough to show."""
    return was != now and (was is None or now is None or str(Figure(was)) != str(Figure(now)))


def _rates(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    if same_entries(steps_of(before).flows, steps_of(after).flows):
        return
    old, new = exchange_rates(before), exchange_rates(after)
    for pair in sorted(old.keys() | new.keys()):
        was, now = old.get(pair), new.get(pair)
        paid, good = (each.name(after if now else before) for each in pair)
        if now is None:
            yield Message("{paid} can no longer be turned into {good}.", paid=paid, good=good)
        elif _moved(was.rate if was else None, now.rate):
            terms = {"paid": paid, "good": good, "now": Figure(now.rate), "steps": _steps_text(after, now.way)}
            if was:
                yield Message(
                    "1 {paid} gives at best {now} {good}, was {was}. The way: {steps}.", **terms, was=Figure(was.rate)
                )
            else:
                yield Message("1 {paid} now gives at best {now} {good}. The way: {steps}.", **terms)


def _worth(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    if all(same_entries(of(before).flows, of(after).flows) for of in (steps_of, others_of)):
        return
    had, has = obtainable(before), obtainable(after)
    # The items' own section tells of those that come and go.
    named = {*had, *has, *steps_of(before).wiring.givers, *steps_of(after).wiring.givers}
    goods = [good for good in sorted(named) if good.is_currency or (good.row(before) and good.row(after))]
    if lost := [good.name(before) for good in goods if good in had and good not in has]:
        yield Message("Players no longer have any way to get {goods}.", goods=listing(lost))
    if gained := [good.name(after) for good in goods if good in has and good not in had]:
        yield Message("Players now have a way to get {goods}.", goods=listing(gained))
    yield from _income(before, after)
    items = [good for good in goods if not good.is_currency]
    yield from (sentence for good in items for sentence in _price(before, after, good))
    yield from (sentence for good in items for sentence in _days(before, after, good))


def _income(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    old, new = daily_income(before), daily_income(after)
    for good in sorted(good for good in old.keys() | new.keys() if good.is_currency):
        if _moved(old.get(good), new.get(good)):
            terms = {"now": Figure(new.get(good, 0)), "good": good.name(after if good in new else before)}
            if was := old.get(good):
                yield Message("Rewards give {now} {good} a day, was {was}.", **terms, was=Figure(was))
            else:
                yield Message("Rewards now give {now} {good} a day.", **terms)


def _price(before: Snapshot, after: Snapshot, good: Good) -> Iterator[Message]:
    """In the most direct currency in which it has moved. A moved exchange rate is not told again for each item."""
    for paid, way in prices_of(after, good):
        old = ways_from(before, paid, True).get(good)
        if _moved(old.cost if old else None, way.cost) and sum(each.is_currency for each in way.goods) == 1:
            terms = {"good": good.name(after), "now": Figure(way.cost), "paid": paid.name(after)}
            terms["steps"] = _steps_text(after, way)
            if old:
                terms["was"] = Figure(old.cost)
                yield Message("{good} costs at least {now} {paid}, was {was}. The way: {steps}.", **terms)
            else:
                yield Message("{good} can now be had for {now} {paid}. The way: {steps}.", **terms)
            return


def _days(before: Snapshot, after: Snapshot, good: Good) -> Iterator[Message]:
    was, now = (saving.days if (saving := saving_for(side, good)) else None for side in (before, after))
    if not _moved(was, now):
        return
    name = good.name(after)
    if now is None:
        yield Message("Rewards no longer pay for {good}.", good=name)
    elif was:
        yield Message("Days of rewards for {good}: {now}, was {was}.", good=name, now=Figure(now), was=Figure(was))
    else:
        yield Message("Days of rewards for {good}: {now}.", good=name, now=Figure(now))


IMPACT = Impact(
    {Message("Loops of trades"): _loops, Message("Exchange rates"): _rates, Message("What things are worth"): _worth},
    also_when_switched=True,
)
