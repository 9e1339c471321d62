"""Snapshot -> findings. Rules look across rows; they never block a save, and an error blocks the export."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from economy.checks.finding import Finding, Rule, Severity
from economy.checks.levels import at_team_levels
from economy.checks.patience import StillChecking, limited_patience
from economy.checks.released_ids import SavedIds, removed_ids
from economy.tables import timing
from economy.tables.accepted_warnings import ACCEPTED_WARNINGS
from economy.tables.caching import cached, cached_comparison
from economy.tables.snapshot import Snapshot

RuleAgainstLive = Callable[[Snapshot, Snapshot], Iterable[Finding]]


@dataclass(frozen=True)
class Rules:
    """A module's part."""

    on_save: tuple[Rule, ...] = ()
    # The tables whose ids players' saves hold.
    saved_ids: tuple[SavedIds, ...] = ()
    # These also take the release that players have, and promotion is their gate. They run while the module is off too.
    against_live: tuple[RuleAgainstLive, ...] = ()
    # Then `on_save` is about the team's work and not the game, and is not run again for the game at other times.
    timeless: bool = False


@dataclass(frozen=True)
class TimedRules:
    """A module's part, beside its `Timing`: what is wrong at some times, and not in the tables as they are edited."""

    # At this time and, with True, from then on.
    find: Callable[[Snapshot, datetime, bool], Sequence[Finding]]


@dataclass(frozen=True)
class Findings:
    errors: list[Finding]
    # Open warnings only.
    warnings: list[Finding]
    accepted: list[Finding]
    # Then they lack those of the game at other times.
    checking: bool = False

    def __iter__(self) -> Iterator[Finding]:
        return iter((*self.errors, *self.warnings, *self.accepted))

    def named(self, name: str) -> Finding | None:
        return next((finding for finding in self if finding.name == name), None)


def validate(snapshot: Snapshot) -> Findings:
    """The tables as they are edited, and the game at every time from now on. Only the two halves are cached."""
    known = validate_as_edited(snapshot)
    return with_findings(known, snapshot, timed) if (timed := found_from_now_on(snapshot)) else known


def validate_so_far(snapshot: Snapshot) -> Findings:
    """For a page, and never for a gate. Each call takes a long check of other times a little further."""
    known = validate_as_edited(snapshot)
    try:
        with limited_patience():
            return validate(snapshot)
    except StillChecking:
        return replace(known, checking=True)


def validate_at(snapshot: Snapshot, time: datetime) -> Findings:
    """Only what is wrong then, for any player."""
    names = {finding.name for finding in validate_as_edited(timing.game_at(snapshot, time))}
    timed = [finding for part in snapshot.parts(TimedRules) for finding in part.find(snapshot, time, False)]
    usual = (finding for finding in found_by_rules(snapshot) if finding.name in names)
    return with_findings(Findings([], [], []), snapshot, (*timed, *usual))


def found_from_now_on(snapshot: Snapshot) -> list[Finding]:
    """Before the team's acceptances."""
    return [finding for part in snapshot.parts(TimedRules) for finding in part.find(snapshot, timing.now(), True)]


@cached
def validate_as_edited(snapshot: Snapshot) -> Findings:
    return with_findings(Findings([], [], []), snapshot, found_by_rules(snapshot))


def found_by_rules(snapshot: Snapshot) -> Iterator[Finding]:
    """Before the team's levels and acceptances."""
    rules = [rule for part in snapshot.parts(Rules) for rule in part.on_save]
    return (finding for rule in rules for finding in found_by(snapshot, rule))


@cached
def found_by(snapshot: Snapshot, rule: Rule) -> tuple[Finding, ...]:
    return tuple(rule(snapshot))


def validate_against(snapshot: Snapshot, live: Snapshot, rules: Callable[[Snapshot], Findings] = validate) -> Findings:
    """With the rules that compare it to the release that players have."""
    return with_findings(rules(snapshot), snapshot, against_live(snapshot, live))


def against_live(snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    return at_team_levels(snapshot, _against_live(snapshot, live))


def _against_live(snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    parts = snapshot.declared.parts(Rules)
    for saved in (saved for part in parts for saved in part.saved_ids):
        yield from removed_ids(saved, snapshot.shipped, live.shipped)
    for rule in (rule for part in parts for rule in part.against_live):
        yield from cached_comparison(_found_against, live.shipped, snapshot.shipped, rule)


def _found_against(live: Snapshot, snapshot: Snapshot, rule: RuleAgainstLive) -> tuple[Finding, ...]:
    return tuple(rule(snapshot, live))


def with_findings(known: Findings, snapshot: Snapshot, more: Iterable[Finding]) -> Findings:
    """`more` stand first, at the team's levels, and those that the snapshot has accepted are set apart."""
    findings = Findings([], [], [])
    acceptances = snapshot[ACCEPTED_WARNINGS] or None
    for finding in at_team_levels(snapshot, more):
        if finding.severity is Severity.ERROR:
            findings.errors.append(finding)
        elif acceptances and (row := acceptances.find(finding.name)) and row.fingerprint == finding.fingerprint:
            findings.accepted.append(replace(finding, accepted_because=row.reason))
        else:
            findings.warnings.append(finding)
    return Findings(
        findings.errors + known.errors,
        findings.warnings + known.warnings,
        findings.accepted + known.accepted,
        known.checking,
    )


def raised_and_cleared(before: Findings, after: Findings) -> tuple[list[Finding], list[Finding]]:
    """What a change opens and what it closes. A warning that becomes an error is raised, and is not cleared."""
    untimed = before.checking or after.checking
    was, now = (
        {each.name: each for each in (*side.errors, *side.warnings) if not (untimed and each.spans)}
        for side in (before, after)
    )
    raised = [each for name, each in now.items() if name not in was or was[name].severity is not each.severity]
    return raised, [each for name, each in was.items() if name not in now]
