"""Rules on what a track's levels cost, as each earner that uses the track scales them."""

from collections.abc import Iterator

from economy.checks import Finding, Mend, Severity, row_rule, set_cell
from economy.modules.currencies.goods import good_of
from economy.modules.currencies.uses import maximum_of
from economy.modules.upgrades.curves import Curve
from economy.modules.upgrades.places import cost_place
from economy.modules.upgrades.prices import paid_curves
from economy.modules.upgrades.tables import UPGRADE_TRACKS, UpgradeTrack
from economy.tables.snapshot import Snapshot
from economy.text.amounts import amount
from economy.text.messages import Message, Wording
from economy.text.names import mention


@row_rule(UPGRADE_TRACKS)
def odd_costs(snapshot: Snapshot, track: UpgradeTrack) -> Iterator[Finding]:
    for curve, user in paid_curves(snapshot, track):
        found, name = curve.survey, mention(user or track)
        variant = user.id if user else ""
        if (level := found.cheapest) and level.cost < 0:
            yield Finding(
                "cost-negative",
                Severity.ERROR,
                cost_place(snapshot, track, level.level),
                _costs(name, level.level, level.cost),
                Message("Players would be paid for upgrading."),
                Message("Raise the growth, or give the track a lower top level."),
                variant=variant,
            )
        elif level := found.free:
            yield Finding(
                "level-free",
                Severity.WARNING,
                cost_place(snapshot, track, level.level),
                _costs(name, level.level, level.cost),
                Message("Players would get it for nothing."),
                Message("Raise its cost, or make the rounding step smaller."),
                evidence=(level.level,),
                variant=variant,
            )
        elif level := found.cheaper:
            below = curve.cost(level.level - 1)
            # The fault is more likely with the one of the two that was typed in.
            typed = level.level - 1 if level.level - 1 in curve.costs.overrides else level.level
            yield Finding(
                "upgrade-cost-falls",
                Severity.WARNING,
                cost_place(snapshot, track, level.level if level.level in curve.costs.overrides else typed),
                _costs(name, level.level, level.cost),
                Message("Players would pay less than the {cost} of the level before.", cost=amount(below)),
                Message("Look for a slip, such as a factor of 0.15 that should be 1.15."),
                evidence=(level.level, level.cost, below),
                variant=variant,
            )


@row_rule(UPGRADE_TRACKS)
def inexact_costs(snapshot: Snapshot, track: UpgradeTrack) -> Iterator[Finding]:
    for curve, user in paid_curves(snapshot, track):
        if level := curve.survey.endless_cost:
            yield Finding(
                "cost-overflows",
                Severity.WARNING,
                cost_place(snapshot, track, level.level),
                Message(
                    "From level {level:,}, the cost of {name} has more than 308 digits.",
                    name=mention(user or track),
                    level=level.level,
                ),
                Message("The game gets infinity for it, so no player passes the level before."),
                Message("Lower the growth, or the top level."),
                evidence=(level.level,),
                mend=_stop_before(track, curve, level.level),
                variant=user.id if user else "",
            )
        if level := curve.survey.inexact:
            yield Finding(
                "cost-past-2-53",
                Severity.WARNING,
                cost_place(snapshot, track, level.level),
                _costs(mention(user or track), level.level, level.cost),
                Message("Past 2^53 the game's numbers skip whole units, so balances and prices stop adding up."),
                Message("Lower the growth, set a top level, or accept this if the game has big numbers."),
                evidence=(level.level,),
                mend=_stop_before(track, curve, level.level),
                variant=user.id if user else "",
            )


@row_rule(UPGRADE_TRACKS)
def costs_above_maximum(snapshot: Snapshot, track: UpgradeTrack) -> Iterator[Finding]:
    for curve, user in paid_curves(snapshot, track):
        maximum = maximum_of(snapshot, good_of(track))
        if level := curve.first_above(maximum):
            yield Finding(
                "cost-above-maximum",
                # With no top, rising costs must meet the maximum somewhere.
                Severity.WARNING if curve.top is None and level.level > curve.start + 1 else Severity.ERROR,
                cost_place(snapshot, track, level.level),
                _costs(mention(user or track), level.level, level.cost),
                cannot_hold(maximum, good_of(track).name(snapshot)),
                Message("Lower the cost or the top level, or raise the currency's maximum."),
                evidence=(level.level, maximum),
                mend=_stop_before(track, curve, level.level),
                variant=user.id if user else "",
            )


def cannot_hold(maximum: float | None, currency: Wording) -> Message:
    return Message(
        "Players hold at most {maximum} {currency}, so they could never pay.",
        maximum=amount(maximum),
        currency=currency,
    )


def _costs(name: Wording, level: int, cost: float) -> Message:
    return Message("Level {level:,} of {name} costs {cost}.", name=name, level=level, cost=amount(cost))


def _stop_before(track: UpgradeTrack, curve: Curve, level: int) -> Mend | None:
    # A formula that runs to a last value would only be squeezed into fewer levels.
    if level <= curve.start + 1 or curve.costs.last is not None or curve.effects.last is not None:
        return None
    return set_cell(
        Message("End it at level {level:,}", level=level - 1), UPGRADE_TRACKS, track, "top_level", level - 1
    )
