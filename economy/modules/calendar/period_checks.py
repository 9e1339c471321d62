"""Every module's rules, on the game during each combination of events.

A rule runs for a combination only if it reads a table that those events change, and again only when a table that it
read has changed. Only findings are kept: the snapshots of a year's periods would take too much memory.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from economy.checks import Finding, Rule, Rules
from economy.checks.validation import found_by
from economy.modules.calendar.applying import Departure, Stack, departure, stack_of
from economy.modules.calendar.causes import News, by_cause, news_among
from economy.modules.calendar.occasions import Window, combinations_in
from economy.modules.calendar.periods import Combination
from economy.tables.caching import cached_on_whole
from economy.tables.read_tables import ReadTables
from economy.tables.snapshot import Snapshot


@dataclass(frozen=True)
class _Run:
    """Of one rule for one combination. It stands while all but its findings are the very same."""

    departure: Departure
    # The rule's findings in the tables as they are edited.
    usual: Sequence[Finding]
    # By the name of each table that it read, the rows as they are edited.
    stamps: Mapping[str, object]
    # Those that are not among `usual`.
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
    findings = tuple(by_cause(snapshot, combinations_in(snapshot, window), checking.news_in))
    return _Checked(frame, checking.runs, findings)


class _Checking:
    def __init__(self, snapshot: Snapshot, earlier: Mapping[Stack, Mapping[Rule, _Run]]) -> None:
        self._snapshot, self._earlier = snapshot, earlier
        self.runs: dict[Stack, dict[Rule, _Run]] = {}
        rules = (rule for part in snapshot.parts(Rules) if not part.timeless for rule in part.on_save)
        reading = ReadTables(snapshot)
        self._usual = {rule: reading.of(found_by, rule) for rule in rules}
        self._news_with = cache(self._found_with)

    def news_in(self, ids: Combination) -> News:
        return self._news_with(stack_of(self._snapshot, ids))

    def _found_with(self, stack: Stack) -> News:
        differing = departure(self._snapshot, stack)
        # The rules would judge the rows that stand in for the faulty ones. A fault blocks the release by itself.
        found = differing.faults or [each for run in self._runs(stack, differing) for each in run.findings]
        return news_among(self._snapshot, found)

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
                run = _Run(differing, usual, stamps, _beyond(usual, found))
            runs[rule] = run
            yield run

    def _are_current(self, stamps: Mapping[str, object]) -> bool:
        return all(self._snapshot.stored_rows(name) is rows for name, rows in stamps.items())


def _beyond(usual: Sequence[Finding], found: Sequence[Finding]) -> list[Finding]:
    """Without their mends, which would change the usual values. Most rows keep their very findings."""
    same = set(map(id, usual))
    return [replace(each, mend=None) for each in found if id(each) not in same]
