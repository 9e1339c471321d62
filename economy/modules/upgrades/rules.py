"""Rules on upgrade tracks."""

from collections.abc import Iterator

from economy.checks import Finding, Mend, Place, Rules, SavedIds, Severity, delete_row, row_rule, set_cell
from economy.modules.currencies.goods import good_of
from economy.modules.currencies.uses import maximum_of
from economy.modules.upgrades.cost_rules import ignored_costs, unpayable_costs
from economy.modules.upgrades.curves import Curve, curves_of, levels_of
from economy.modules.upgrades.formula import Formula
from economy.modules.upgrades.places import cost_place, effect_place
from economy.modules.upgrades.prices import paid_curves
from economy.modules.upgrades.tables import UPGRADE_LEVELS, UPGRADE_TRACKS, UpgradeTrack
from economy.tables.snapshot import Snapshot
from economy.text.amounts import amount
from economy.text.messages import Message, Plural, Wording, listing
from economy.text.names import mention

_EMPTY_IT = Message("Empty the cell")


def _formulas(snapshot: Snapshot, track: UpgradeTrack) -> list[tuple[str, Formula]]:
    curve = curves_of(snapshot)[track.id]
    return [("cost", curve.costs), ("effect", curve.effects)]


@row_rule(UPGRADE_TRACKS)
def no_levels(snapshot: Snapshot, track: UpgradeTrack) -> Iterator[Finding]:
    curve = curves_of(snapshot)[track.id]
    if not curve.has(curve.start + 1):
        yield Finding(
            "track-without-levels",
            Severity.ERROR,
            Place(UPGRADE_TRACKS, track, "top_level"),
            Message("{track} has no level above its start, {level:,}.", track=mention(track), level=curve.start),
            Message("Players could never upgrade it."),
            Message("Raise its top level or, for a table, add its rows to Upgrade levels."),
        )


@row_rule(UPGRADE_TRACKS)
def missing_levels(snapshot: Snapshot, track: UpgradeTrack) -> Iterator[Finding]:
    for part, formula in _formulas(snapshot, track):
        levels = range(formula.first_level, (formula.top or 0) + 1) if formula.kind == "table" else ()
        if missing := [level for level in levels if level not in formula.overrides]:
            row = snapshot[UPGRADE_LEVELS].find(track.id, missing[0])
            yield Finding(
                "level-missing",
                Severity.ERROR,
                Place(UPGRADE_LEVELS, row, part, key=f"{track.id}/{missing[0]}"),
                Plural(
                    "{track} is a table, but “{column}” is missing for this level: {levels}.",
                    "{track} is a table, but “{column}” is missing for these levels: {levels}.",
                    track=mention(track),
                    column=UPGRADE_LEVELS.column_by_name[part].label,
                    levels=listing(missing),
                    count=len(missing),
                ),
                Message("The game would fail when a player gets there."),
                Plural(
                    "Fill it in under Upgrade levels, or give the track a formula.",
                    "Fill them in under Upgrade levels, or give the track a formula.",
                    count=len(missing),
                ),
            )


@row_rule(UPGRADE_TRACKS)
def broken_formulas(snapshot: Snapshot, track: UpgradeTrack) -> Iterator[Finding]:
    for part, formula in _formulas(snapshot, track):
        if formula.kind == "table":
            continue
        if formula.last is not None and not formula.runs_to_last:
            yield Finding(
                "last-value-unreachable",
                Severity.ERROR,
                Place(UPGRADE_TRACKS, track, f"{part}_last"),
                Message(
                    "{track} cannot run from {first} to {last}.",
                    track=mention(track),
                    first=amount(formula.first),
                    last=amount(formula.last),
                ),
                Message("Players would get a curve that does not end on that value."),
                Message("It takes a top level, two levels or more and, if geometric, ends of one sign that are not 0."),
                mend=set_cell(_EMPTY_IT, UPGRADE_TRACKS, track, f"{part}_last", None),
            )
        elif formula.runs_to_last and formula.growth is not None:
            yield Finding(
                "growth-ignored",
                Severity.WARNING,
                Place(UPGRADE_TRACKS, track, f"{part}_growth"),
                Message("{track} has both a growth and a last value.", track=mention(track)),
                Message("Players get a growth of {rate}, which leads to the last value.", rate=amount(formula.rate)),
                Message("Empty one of the two."),
                evidence=(formula.growth, formula.last),
                mend=set_cell(_EMPTY_IT, UPGRADE_TRACKS, track, f"{part}_growth", None),
            )
        elif formula.kind == "geometric" and formula.rate <= 0:
            yield Finding(
                "growth-not-positive",
                Severity.ERROR,
                Place(UPGRADE_TRACKS, track, f"{part}_growth"),
                Message(
                    "{track} is geometric, with a factor of {rate}.", track=mention(track), rate=amount(formula.rate)
                ),
                Message("Its values would drop to 0, or change their sign at every level."),
                Message("Give a factor above 0: 1.15 adds 15% a level."),
            )


@row_rule(UPGRADE_TRACKS)
def ignored_levels(snapshot: Snapshot, track: UpgradeTrack) -> Iterator[Finding]:
    curve, name = curves_of(snapshot)[track.id], mention(track)
    for row in levels_of(snapshot, track):
        if not curve.has(row.level):
            column, problem = "level", Message("{track} has no level {level:,}.", track=name, level=row.level)
            mend = delete_row(Message("Delete the row"), UPGRADE_LEVELS, row)
        elif row.level == curve.start and row.cost:
            column = "cost"
            problem = Message("{track} starts at level {level:,}, so nobody pays for it.", track=name, level=row.level)
            mend = set_cell(_EMPTY_IT, UPGRADE_LEVELS, row, "cost", None)
        else:
            continue
        yield Finding(
            "level-ignored",
            Severity.WARNING,
            Place(UPGRADE_LEVELS, row, column),
            problem,
            Message("Players never meet this value."),
            Message("Remove it, or change the track's start or top level."),
            evidence=(curve.start, curve.top),
            mend=mend,
        )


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


@row_rule(UPGRADE_TRACKS)
def odd_effects(snapshot: Snapshot, track: UpgradeTrack) -> Iterator[Finding]:
    curve = curves_of(snapshot)[track.id]
    found = curve.survey
    if level := found.endless_effect:
        yield Finding(
            "effect-overflows",
            Severity.ERROR,
            effect_place(snapshot, track, level.level),
            Message(
                "The effect of {track} is too large for a number at level {level:,}.",
                track=mention(track),
                level=level.level,
            ),
            Message("The game would compute with infinity."),
            Message("Lower the growth, or the top level."),
        )
    elif level := found.not_lower if track.lower_is_better else found.not_higher:
        below = curve.effect(level.level - 1)
        yield Finding(
            "effect-not-better",
            Severity.WARNING,
            effect_place(snapshot, track, level.level),
            Message(
                "Level {level:,} of {track} has the effect {effect}, after {below}.",
                track=mention(track),
                level=level.level,
                effect=amount(level.effect),
                below=amount(below),
            ),
            Message("Players would pay for a level that is no better."),
            Message("Correct the effect, or “Lower is better”."),
            evidence=(level.level, level.effect, below),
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


def lost_levels(snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    curves, live_curves = curves_of(snapshot), curves_of(live)
    for track in snapshot[UPGRADE_TRACKS]:
        now, was = curves[track.id], live_curves.get(track.id)
        if was is None or (was.start, was.top) == (now.start, now.top):
            continue
        above = now.top is not None and was.has(now.top + 1)
        for column, level in (
            ("top_level", (now.top or 0) + 1 if above else None),
            ("start_level", was.start if now.start > was.start else None),
        ):
            if level is not None:
                yield Finding(
                    "level-below-live",
                    Severity.WARNING,
                    Place(UPGRADE_TRACKS, track, column),
                    Message("Level {level:,} of {track} is live, but is gone.", track=mention(track), level=level),
                    Message("Players' saves would hold a level that the game does not know."),
                    Message("Keep the level, or migrate the saves first."),
                    evidence=(now.start, now.top, was.start, was.top),
                )


RULES = Rules(
    (
        no_levels,
        missing_levels,
        broken_formulas,
        ignored_levels,
        odd_costs,
        inexact_costs,
        costs_above_maximum,
        odd_effects,
        ignored_costs,
        unpayable_costs,
    ),
    (SavedIds(UPGRADE_TRACKS),),
    (lost_levels,),
)
