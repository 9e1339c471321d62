"""Earners: what they cost, what they earn, and how long players wait."""

from collections.abc import Iterator

from economy.checks.before_and_after import differ, paid_in_other, paired, renamed, was_and_now
from economy.modules.earners.earning import Boosts, Earning, earnings_of, next_earners, plans_for_next
from economy.modules.earners.tables import EARNERS
from economy.modules.upgrades.tables import UPGRADE_TRACKS
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.text.amounts import amount, duration
from economy.text.messages import Message
from economy.text.names import mention


def earners(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in paired(before, after, EARNERS):
        if old and not new:
            yield Message("The earner {name} is gone.", name=mention(old))
        elif new and not old:
            earning = earnings_of(after)[new.id]
            income = amount(earning.income(earning.curve.start, Boosts()))
            yield Message(
                "{name} is a new earner: it costs {price} and earns {income} a second.",
                name=mention(new),
                price=amount(new.price),
                income=income,
            )
        elif old and new:
            yield from renamed(old, new)
            yield from _earner(after, earnings_of(before)[old.id], earnings_of(after)[new.id])
            now, was = _way_on(after, new.id, after), _way_on(before, old.id, after)
            if now != was:
                yield Message("From {name} to the next earner: {now}; was {was}.", name=mention(new), now=now, was=was)


def _earner(names: Snapshot, old: Earning, new: Earning) -> Iterator[Message]:
    name = mention(new.earner)
    if old.earner.price != new.earner.price:
        yield Message("{name} costs {now}, was {was}.", name=name, **was_and_now(old.earner.price, new.earner.price))
    if old.bought_with != new.bought_with:
        yield paid_in_other(name, old.bought_with.name(names), new.bought_with.name(names))
    if old.earns != new.earns:
        yield Message("{name} earns {now}, was {was}.", name=name, now=new.earns.name(names), was=old.earns.name(names))
    if old.earner.track != new.earner.track:
        yield Message(
            "Upgrade track of {name}: {now}, was {was}.",
            name=name,
            now=name_in(names, UPGRADE_TRACKS, new.earner.track or "–"),
            was=name_in(names, UPGRADE_TRACKS, old.earner.track or "–"),
        )
    was, now = (each.income(each.curve.start, Boosts()) for each in (old, new))
    if differ(was, now):
        yield Message("{name} starts at {now} a second, was {was}.", name=name, **was_and_now(was, now))
    if old.earner.prestige_bonus != new.earner.prestige_bonus:
        bonuses = was_and_now(100 * old.earner.prestige_bonus, 100 * new.earner.prestige_bonus)
        yield Message("Each prestige adds {now}% to {name}, was {was}%.", name=name, **bonuses)
    if old.earner.ad_multiplier != new.earner.ad_multiplier:
        multipliers = was_and_now(old.earner.ad_multiplier, new.earner.ad_multiplier)
        yield Message("An ad multiplies {name} by {now}, was {was}.", name=name, **multipliers)
    if old.curve != new.curve or differ(was, now):
        yield from _payback(old, new)
    if old.curve.scale != new.curve.scale and old.earner.track and new.earner.track:
        yield Message(
            "Upgrades of {name} cost {now} times the track's, was {was}.",
            name=name,
            **was_and_now(old.curve.scale, new.curve.scale),
        )


def _payback(old: Earning, new: Earning) -> Iterator[Message]:
    """At the first level where it differs."""
    for level in range(max(old.curve.start, new.curve.start), min(old.curve.last_checked, new.curve.last_checked)):
        was, now = duration(old.payback(level, Boosts())), duration(new.payback(level, Boosts()))
        if was != now:
            yield Message(
                "From level {level:,}, an upgrade of {name} pays back in {now}, was {was}.",
                name=mention(new.earner),
                level=level,
                now=now,
                was=was,
            )
            return


def _way_on(snapshot: Snapshot, name: str, names: Snapshot) -> Message:
    goal, plan = next_earners(snapshot).get(name), plans_for_next(snapshot).get(name)
    if goal is None:
        return Message("no next earner")
    if plan is None:
        return Message("{goal} is out of reach", goal=name_in(names, EARNERS, goal.id))
    return Message(
        "{goal} in {time}, saving at level {level:,}",
        goal=name_in(names, EARNERS, goal.id),
        time=duration(plan.seconds),
        level=plan.level,
    )
