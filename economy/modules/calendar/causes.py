"""From the findings of each combination of events to one for each cause, however many periods have it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from economy.checks import Finding, Severity
from economy.checks.levels import at_team_levels
from economy.checks.validation import validate_as_edited
from economy.modules.calendar.effects import limited_rows
from economy.modules.calendar.occasions import dated
from economy.modules.calendar.periods import Combination, Period
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot

# What makes a finding the same one in another period.
_Identity = tuple[str, Severity]
News = Mapping[_Identity, Finding]


def news_among(snapshot: Snapshot, findings: Iterable[Finding]) -> News:
    """Without what the tables have as they are edited. An accepted warning is news again with other values."""
    known = _known(snapshot)
    news = (each for each in at_team_levels(snapshot, findings) if not _is_told_by(known.get(each.name), each))
    return {(each.name, each.severity): each for each in news}


def _is_told_by(usual: Finding | None, finding: Finding) -> bool:
    if usual is None or usual.severity not in (finding.severity, Severity.ERROR):
        return False
    return not usual.accepted or usual.fingerprint == finding.fingerprint


@cached
def _known(snapshot: Snapshot) -> Mapping[str, Finding]:
    return {each.name: each for each in validate_as_edited(snapshot)}


def by_cause(
    snapshot: Snapshot, periods: Mapping[Combination, Sequence[Period]], news_in: Callable[[Combination], News]
) -> Iterator[Finding]:
    met: dict[_Identity, list[Combination]] = defaultdict(list)
    for ids in sorted(periods, key=len):
        for identity in news_in(ids):
            met[identity].append(ids)
    for identity, combinations in met.items():
        by_evidence: dict[str, dict[Combination, list[Combination]]] = defaultdict(dict)
        for cause, own in _causes(identity, combinations, news_in).items():
            by_evidence[news_in(cause)[identity].fingerprint][cause] = own
        for causes in by_evidence.values():
            during = (period for own in causes.values() for ids in own for period in periods[ids])
            finding = news_in(next(iter(causes)))[identity]
            if () in causes and not finding.events:
                finding = replace(finding, events=_ending_it(snapshot, periods, combinations))
            yield dated(snapshot, finding, causes, during)


def _ending_it(snapshot: Snapshot, every: Iterable[Combination], with_it: Iterable[Combination]) -> Combination:
    """The events that bring rows, and during which it is never found."""
    bringing = {event for events in limited_rows(snapshot).values() for event in events}
    return tuple(sorted(bringing & set[str]().union(*every) - set[str]().union(*with_it)))


def _causes(
    identity: _Identity, combinations: Iterable[Combination], news_in: Callable[[Combination], News]
) -> dict[Combination, list[Combination]]:
    """A cause is a combination without the events that the finding does not need, such as a long season."""
    causes: dict[Combination, list[Combination]] = {}
    for ids in combinations:
        cause = next((each for each in causes if set(each).issubset(ids)), None)
        if cause is None:
            cause = ids
            for event in ids:
                fewer = tuple(each for each in cause if each != event)
                cause = fewer if identity in news_in(fewer) else cause
        causes.setdefault(cause, []).append(ids)
    return causes
