"""Upgrade tracks: what players pay, and what they get for it."""

from collections.abc import Iterator

import numpy as np

from economy.checks.before_and_after import NOISE, limit_text, paid_in_other, paired, renamed, was_and_now
from economy.maths.amounts import is_beyond_doubles
from economy.modules.currencies.goods import Good, good_of
from economy.modules.currencies.uses import maximum_of
from economy.modules.upgrades.costs import cost_lines
from economy.modules.upgrades.curves import Curve, curves_of
from economy.modules.upgrades.purchases import price_text, summed
from economy.modules.upgrades.survey import Walk
from economy.modules.upgrades.tables import UPGRADE_TRACKS, UpgradeTrack
from economy.tables.snapshot import Snapshot
from economy.text.amounts import amount
from economy.text.messages import Message, Wording
from economy.text.names import mention


def tracks(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in paired(before, after, UPGRADE_TRACKS):
        if old and not new:
            yield Message("{name} can no longer be upgraded.", name=mention(old))
        elif new and not old:
            last = curves_of(after)[new.id].survey.last
            yield Message(
                "{name} is a new track: level {level:,} takes {total} {good} in all.",
                name=mention(new),
                level=last.level,
                total=amount(last.total),
                good=good_of(new).name(after),
            )
            if price := _lines_in_all(after, new):
                yield Message("Its levels also take {price} in all.", price=price_text(after, price))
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
                yield paid_in_other(mention(new), good_of(old).name(before), good_of(new).name(after))
            yield from _curve(mention(new), curves_of(before)[old.id], curves_of(after)[new.id])
            yield from _further_costs(before, after, old, new)
            was, now = _out_of_reach(before, old), _out_of_reach(after, new)
            if now and now != was:
                yield Message(
                    "From level {level:,}, {name} costs more than players can hold.", name=mention(new), level=now
                )
            elif was and not now:
                yield Message("{name} no longer costs more than players can hold.", name=mention(new))


def _lines_in_all(snapshot: Snapshot, track: UpgradeTrack) -> dict[Good, float]:
    return summed(
        line for line in cost_lines(snapshot, track) if line.level in curves_of(snapshot)[track.id].with_lines
    )


def _further_costs(before: Snapshot, after: Snapshot, old: UpgradeTrack, new: UpgradeTrack) -> Iterator[Message]:
    def lines(snapshot: Snapshot, track: UpgradeTrack) -> dict[int, dict[Good, float]]:
        return {at: summed(cost_lines(snapshot, track, at)) for at in curves_of(snapshot)[track.id].with_lines}

    was, now = lines(before, old), lines(after, new)
    if not (changed := sorted(at for at in was.keys() | now.keys() if was.get(at) != now.get(at))):
        return
    yield Message(
        "Levels of {name} with other further costs: {count:,}. The first is level {level:,}: {now}; was {was}.",
        name=mention(new),
        count=len(changed),
        level=changed[0],
        now=price_text(after, now.get(changed[0], {})),
        was=price_text(before, was.get(changed[0], {})),
    )
    if len(was.keys() | now.keys()) > 1 and (earlier := _lines_in_all(before, old)) != (
        later := _lines_in_all(after, new)
    ):
        totals = {"now": price_text(after, later), "was": price_text(before, earlier)}
        yield Message("The further costs of {name} come to {now}; was {was}.", name=mention(new), **totals)


def _curve(name: Wording, old: Curve, new: Curve) -> Iterator[Message]:
    if old == new:
        return
    if old.start != new.start:
        yield Message("{name} starts at level {now:,}, was {was:,}.", name=name, now=new.start, was=old.start)
    if old.top != new.top:
        yield Message(
            "Top level of {name}: {now}, was {was}.", name=name, now=limit_text(new.top), was=limit_text(old.top)
        )
    overridden = [level for curve in (old, new) for level, _ in (*curve.costs.given, *curve.effects.given)]
    until = max(old.last_checked, new.last_checked, *overridden)
    was, now = old.walk(until), new.walk(until)
    shared = range(max(old.start, new.start), min(old.start + len(was), new.start + len(now)))
    # Doubles cannot tell two large costs apart that were typed.
    retyped = (at for at, cost in {*old.costs.given} ^ {*new.costs.given} if is_beyond_doubles(cost))
    costs = {*_differing(was, now, "costs", shared[1:])}
    costs.update(at for at in retyped if at in shared[1:] and old.cost(at) != new.cost(at))
    if costs:
        level = min(costs)
        yield Message(
            "Levels of {name} with a new cost: {count:,}. The first is level {level:,}: {now}, was {was}.",
            name=name,
            count=len(costs),
            level=level,
            **was_and_now(was.at(level).cost, now.at(level).cost),
        )
    for level in _differing(was, now, "totals", shared[-1:]):
        yield Message(
            "Level {level:,} of {name} takes {now} in all, was {was}.",
            name=name,
            level=level,
            **was_and_now(was.at(level).total, now.at(level).total),
        )
    if effects := _differing(was, now, "effects", shared):
        level = effects[-1]
        yield Message(
            "Levels of {name} with a new effect: {count:,}. The last is level {level:,}: {now}, was {was}.",
            name=name,
            count=len(effects),
            level=level,
            **was_and_now(was.at(level).effect, now.at(level).effect),
        )


def _out_of_reach(snapshot: Snapshot, track: UpgradeTrack) -> int | None:
    level = curves_of(snapshot)[track.id].first_above(maximum_of(snapshot, good_of(track)))
    return level.level if level else None


def _differing(was: Walk, now: Walk, field: str, levels: range) -> list[int]:
    old, new = (getattr(each, field)[levels.start - each.start :][: len(levels)] for each in (was, now))
    with np.errstate(all="ignore"):
        return [levels[place] for place in np.flatnonzero(~np.isclose(old, new, NOISE, 0, equal_nan=True)).tolist()]
