"""Currencies, upgrade tracks and earners: what players can hold, what they pay, and how long they wait."""

import math
from collections.abc import Iterator, Sequence

from economy.goods import good_of
from economy.growth.curves import Curve, Level, curves_of
from economy.growth.earning import Boosts, Earning, earnings_of, next_earners, plans_for_next
from economy.growth.figures import amount, duration
from economy.growth.survey import first_above, survey
from economy.growth.uses import maximum_of
from economy.impact.pairing import paired, renamed
from economy.messages import Message, Wording
from economy.naming import mention, name_in
from economy.schema.currencies import CURRENCIES, Currency
from economy.schema.earners import EARNERS
from economy.schema.upgrades import UPGRADE_TRACKS, UpgradeTrack
from economy.snapshot import Snapshot
from economy.values import show_value


def currencies(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in paired(before, after, CURRENCIES):
        if old and not new:
            yield Message("The currency {name} is gone, with what players hold of it.", name=mention(old))
        elif new and not old:
            yield Message("{name} is a new currency. Most held: {now}.", name=mention(new), now=_limit(new.maximum))
        elif old and new:
            yield from renamed(old, new)
            if old.maximum != new.maximum:
                yield Message(
                    "Most {name} held: {now}, was {was}.",
                    name=mention(new),
                    now=_limit(new.maximum),
                    was=_limit(old.maximum),
                )
            if old.overflow != new.overflow and new.maximum is not None:
                yield Message(
                    "{name} above the maximum: {now}, was {was}.",
                    name=mention(new),
                    now=_overflow(new),
                    was=_overflow(old),
                )


def tracks(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in paired(before, after, UPGRADE_TRACKS):
        if old and not new:
            yield Message("{name} can no longer be upgraded.", name=mention(old))
        elif new and not old:
            last = survey(curves_of(after)[new.id]).last
            yield Message(
                "{name} is a new track: level {level:,} takes {total} {good} in all.",
                name=mention(new),
                level=last.level,
                total=amount(last.total),
                good=good_of(new).name(after),
            )
        elif old and new:
            yield from renamed(old, new)
            if old.effect_unit != new.effect_unit:
                yield Message(
                    "The effect of {name} is in “{now}”, was “{was}”.",
                    name=mention(new),
                    now=new.effect_unit,
                    was=old.effect_unit,
                )
            if good_of(old) != good_of(new):
                yield _paid_in(mention(new), good_of(old).name(before), good_of(new).name(after))
            yield from _curve(mention(new), curves_of(before)[old.id], curves_of(after)[new.id])
            was, now = _out_of_reach(before, old), _out_of_reach(after, new)
            if now and now != was:
                yield Message(
                    "From level {level:,}, {name} costs more than players can hold.", name=mention(new), level=now
                )
            elif was and not now:
                yield Message("{name} no longer costs more than players can hold.", name=mention(new))


def _curve(name: Wording, old: Curve, new: Curve) -> Iterator[Message]:
    if old == new:
        return
    if old.start != new.start:
        yield Message("{name} starts at level {now:,}, was {was:,}.", name=name, now=new.start, was=old.start)
    if old.top != new.top:
        yield Message("Top level of {name}: {now}, was {was}.", name=name, now=_limit(new.top), was=_limit(old.top))
    overridden = [level for curve in (old, new) for level, _ in (*curve.costs.given, *curve.effects.given)]
    until = max(old.last_checked, new.last_checked, *overridden)
    earlier = {each.level: each for each in old.levels(until)}
    shared = [(earlier[each.level], each) for each in new.levels(until) if each.level in earlier]
    if costs := _differing([pair for pair in shared if pair[1].level > max(old.start, new.start)], "cost"):
        was, now = costs[0]
        yield Message(
            "Levels of {name} with a new cost: {count:,}. The first is level {level:,}: {now}, was {was}.",
            name=name,
            count=len(costs),
            level=now.level,
            **_both(was.cost, now.cost),
        )
    if shared and _differing(shared[-1:], "total"):
        was, now = shared[-1]
        yield Message(
            "Level {level:,} of {name} takes {now} in all, was {was}.",
            name=name,
            level=now.level,
            **_both(was.total, now.total),
        )
    if effects := _differing(shared, "effect"):
        was, now = effects[-1]
        yield Message(
            "Levels of {name} with a new effect: {count:,}. The last is level {level:,}: {now}, was {was}.",
            name=name,
            count=len(effects),
            level=now.level,
            **_both(was.effect, now.effect),
        )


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
        yield Message("{name} costs {now}, was {was}.", name=name, **_both(old.earner.price, new.earner.price))
    if old.bought_with != new.bought_with:
        yield _paid_in(name, old.bought_with.name(names), new.bought_with.name(names))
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
    if _differ(was, now):
        yield Message("{name} starts at {now} a second, was {was}.", name=name, **_both(was, now))
    if old.earner.prestige_bonus != new.earner.prestige_bonus:
        bonuses = _both(100 * old.earner.prestige_bonus, 100 * new.earner.prestige_bonus)
        yield Message("Each prestige adds {now}% to {name}, was {was}%.", name=name, **bonuses)
    if old.earner.ad_multiplier != new.earner.ad_multiplier:
        multipliers = _both(old.earner.ad_multiplier, new.earner.ad_multiplier)
        yield Message("An ad multiplies {name} by {now}, was {was}.", name=name, **multipliers)
    if old.curve != new.curve or _differ(was, now):
        yield from _payback(old, new)
    if old.curve.scale != new.curve.scale and old.earner.track and new.earner.track:
        yield Message(
            "Upgrades of {name} cost {now} times the track's, was {was}.",
            name=name,
            **_both(old.curve.scale, new.curve.scale),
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


def _out_of_reach(snapshot: Snapshot, track: UpgradeTrack) -> int | None:
    level = first_above(curves_of(snapshot)[track.id], maximum_of(snapshot, good_of(track)))
    return level.level if level else None


def _paid_in(name: Wording, was: Wording, now: Wording) -> Message:
    return Message("{name} is paid for in {now}, was {was}.", name=name, now=now, was=was)


def _differing(pairs: Sequence[tuple[Level, Level]], field: str) -> list[tuple[Level, Level]]:
    return [(old, new) for old, new in pairs if _differ(getattr(old, field), getattr(new, field))]


def _differ(was: float, now: float) -> bool:
    return not (math.isclose(was, now, rel_tol=1e-13) or (math.isnan(was) and math.isnan(now)))


def _both(was: float, now: float) -> dict[str, str]:
    """In full, where the short forms would look the same."""
    show = amount if amount(was) != amount(now) else show_value
    return {"was": show(was), "now": show(now)}


def _limit(value: float | None) -> Wording:
    return Message("no limit") if value is None else amount(value)


def _overflow(currency: Currency) -> Wording:
    return CURRENCIES.column_by_name["overflow"].choice_label(currency.overflow)
