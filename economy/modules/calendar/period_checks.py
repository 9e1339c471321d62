"""Every module's rules, on the game during each combination of events.

A rule runs for a combination only if it reads a table that those events change, and again only when a table that it
read has changed. Only findings are kept: the snapshots of a year's periods would take too much memory.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from economy.checks import Finding, Rule, Rules, Severity
from economy.checks.validation import found_by, validate_as_edited
from economy.modules.calendar.applying import Departure, Stack, departure, stack_of
from economy.modules.calendar.occasions import Window, combinations_in, dated
from economy.modules.calendar.periods import Combination
from economy.tables.caching import cached_on_whole
from economy.tables.read_tables import ReadTables
from economy.tables.snapshot import Snapshot

# What makes a finding the same one in another period.
_Identity = tuple[str, Severity]


@dataclass(frozen=True)
class _Run:
    """Of one rule for one combination. It stands while all but its findings are the very same."""

    departure: Departure
    # The rule's findings in the tables as they are edited.
    usual: Sequence[Finding]
    # By the name of each table that it read, the rows as they are edited.
    stamps: Mapping[str, object]
    # Those that `usual` lacks.
    findings: Sequence[Finding]


@dataclass(frozen=True)
class _Checked:
    # The schema and the modules.
    frame: tuple[object, ...]
    runs: Mapping[Stack, Mapping[Rule, _Run]]
    findings: tuple[Finding, ...]


def period_findings(snapshot: Snapshot, window: Window) -> Sequence[Finding]:
    """Only what the events bring about, and each once, however many periods have it."""
    return _checked(snapshot, window).findings


@cached_on_whole
def _checked(snapshot: Snapshot, last: _Checked | None, window: Window) -> _Checked:
    frame = (snapshot.schema, snapshot.modules)
    checking = _Checking(snapshot, last.runs if last and last.frame == frame else {})
    findings = tuple(checking.findings(window))
    return _Checked(frame, checking.runs, findings)


class _Checking:
    def __init__(self, snapshot: Snapshot, earlier: Mapping[Stack, Mapping[Rule, _Run]]) -> None:
        self._snapshot, self._earlier = snapshot, earlier
        self.runs: dict[Stack, dict[Rule, _Run]] = {}
        known = validate_as_edited(snapshot)
        self._open = {each.name: each.severity for each in (*known.errors, *known.warnings)}
        rules = (rule for part in snapshot.parts(Rules) if not part.timeless for rule in part.on_save)
        reading = ReadTables(snapshot)
        self._usual = {rule: reading.of(found_by, rule) for rule in rules}
        self._usual_marks = {_mark(each) for findings, _ in self._usual.values() for each in findings}
        self._by_stack = cache(self._found_with)

    def findings(self, window: Window) -> Iterator[Finding]:
        periods = combinations_in(self._snapshot, window)
        places: dict[_Identity, list[Combination]] = defaultdict(list)
        for ids in sorted(periods, key=len):
            for identity in self._found(ids):
                places[identity].append(ids)
        for identity, combinations in places.items():
            by_evidence: dict[str, dict[Combination, list[Combination]]] = defaultdict(dict)
            for cause, own in self._by_cause(identity, combinations).items():
                by_evidence[self._found(cause)[identity].fingerprint][cause] = own
            for causes in by_evidence.values():
                during = (period for own in causes.values() for ids in own for period in periods[ids])
                yield dated(self._snapshot, self._found(next(iter(causes)))[identity], causes, during)

    def _by_cause(self, identity: _Identity, combinations: list[Combination]) -> dict[Combination, list[Combination]]:
        """A cause is a combination without the events that the finding does not need, such as a long season."""
        causes: dict[Combination, list[Combination]] = {}
        for ids in combinations:
            cause = next((each for each in causes if set(each).issubset(ids)), None)
            if cause is None:
                cause = ids
                for event in ids:
                    fewer = tuple(each for each in cause if each != event)
                    cause = fewer if identity in self._found(fewer) else cause
            causes.setdefault(cause, []).append(ids)
        return causes

    def _found(self, ids: Combination) -> Mapping[_Identity, Finding]:
        return self._by_stack(stack_of(self._snapshot, ids))

    def _found_with(self, stack: Stack) -> Mapping[_Identity, Finding]:
        differing = departure(self._snapshot, stack)
        # The rules would judge the rows that stand in for the faulty ones. A fault blocks the release by itself.
        found = differing.faults or [each for run in self._runs(stack, differing) for each in run.findings]
        news = (each for each in found if self._open.get(each.name) not in (each.severity, Severity.ERROR))
        return {(each.name, each.severity): each for each in news}

    def _runs(self, stack: Stack, differing: Departure) -> Iterator[_Run]:
        snapshot, earlier, then = self._snapshot, self._earlier.get(stack, {}), None
        runs = self.runs[stack] = {}
        for rule, (usual, read) in self._usual.items():
            if read.isdisjoint(differing.rows):
                continue
            run = earlier.get(rule)
            if not (run and run.departure is differing and run.usual is usual and self._are_current(run.stamps)):
                then = then or ReadTables(differing.applied_to(snapshot.apart()))
                found, tables = then.of(found_by, rule)
                stamps = {name: snapshot.stored_rows(name) for name in tables}
                run = _Run(differing, usual, stamps, self._beyond(usual, found))
            runs[rule] = run
            yield run

    def _are_current(self, stamps: Mapping[str, object]) -> bool:
        return all(self._snapshot.stored_rows(name) is rows for name, rows in stamps.items())

    def _beyond(self, usual: Sequence[Finding], found: Sequence[Finding]) -> list[Finding]:
        """Without their mends, which would change the usual values."""
        same = set(map(id, usual))
        others = (each for each in found if id(each) not in same)
        return [replace(each, mend=None) for each in others if _mark(each) not in self._usual_marks]


def _mark(finding: Finding) -> tuple[str, Severity, str]:
    return finding.name, finding.severity, repr(finding.evidence)
