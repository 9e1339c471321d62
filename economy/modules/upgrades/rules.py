"""Rules on the levels, formulas and effects of upgrade tracks, and the list of all the module's rules."""

from collections.abc import Iterator

from economy.checks import Finding, Place, Rules, SavedIds, Severity, delete_row, row_rule, set_cell
from economy.modules.upgrades.cost_rules import costs_above_maximum, inexact_costs, odd_costs
from economy.modules.upgrades.curves import curves_of, levels_of
from economy.modules.upgrades.formula import Formula
from economy.modules.upgrades.line_rules import ignored_costs, unpayable_costs
from economy.modules.upgrades.places import effect_place
from economy.modules.upgrades.tables import UPGRADE_LEVELS, UPGRADE_TRACKS, UpgradeTrack
from economy.tables.snapshot import Snapshot
from economy.text.amounts import amount
from economy.text.messages import Message, Plural, listing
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
