"""Every module's rules, on the game during each combination of events.

A rule runs for a combination only if it reads a table that those events change, and again only when a table that it
read has changed. Only findings are kept: the snapshots of a year's periods would take too much memory.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from economy.checks import Finding, Rule, Rules
from economy.checks.patience import stop_if_late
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


def period_findings(snapshot: Snapshot, window: Window) -> list[Finding]:
    """Only what the events bring about, and each once, however many periods have it."""
    checking = _checking(snapshot)
    findings = list(by_cause(snapshot, combinations_in(snapshot, window), checking.news_in))
    checking.earlier = {}
    return findings


@cached_on_whole
def _checking(snapshot: Snapshot, last: "_Checking | None") -> "_Checking":
    """The last one may not have got far, and still holds the runs of those before it."""
    is_alike = last and last.snapshot.schema is snapshot.schema and last.snapshot.modules == snapshot.modules
    return _Checking(snapshot, {**last.earlier, **last.runs} if last and is_alike else {})


class _Checking:
    def __init__(self, snapshot: Snapshot, earlier: Mapping[Stack, Mapping[Rule, _Run]]) -> None:
        self.snapshot, self.earlier = snapshot, earlier
        self.runs: dict[Stack, dict[Rule, _Run]] = {}
        self._news: dict[Stack, News] = {}
        rules = (rule for part in snapshot.parts(Rules) if not part.timeless for rule in part.on_save)
        reading = ReadTables(snapshot)
        self._usual = {rule: reading.of(found_by, rule) for rule in rules}

    def news_in(self, ids: Combination) -> News:
        if (stack := stack_of(self.snapshot, ids)) not in self._news:
            self._news[stack] = self._found_with(stack)
            stop_if_late()
        return self._news[stack]

    def _found_with(self, stack: Stack) -> News:
        differing = departure(self.snapshot, stack)
        # The rules would judge the rows that stand in for the faulty ones. A fault blocks the release by itself.
        found = differing.faults or [each for run in self._runs(stack, differing) for each in run.findings]
        return news_among(self.snapshot, found)

    def _runs(self, stack: Stack, differing: Departure) -> Iterator[_Run]:
        snapshot, earlier, then = self.snapshot, self.earlier.get(stack, {}), None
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
        return all(self.snapshot.stored_rows(name) is rows for name, rows in stamps.items())


def _beyond(usual: Sequence[Finding], found: Sequence[Finding]) -> list[Finding]:
    """Without their mends, which would change the usual values. Most rows keep their very findings."""
    same = set(map(id, usual))
    return [replace(each, mend=None) for each in found if id(each) not in same]
