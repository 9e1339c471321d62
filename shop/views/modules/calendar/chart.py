"""Some weeks of the calendar, laid out as lanes of bars. Places are in days from the first midnight, by the clock."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby
from zoneinfo import ZoneInfo

from economy.checks import Finding, Severity
from economy.modules.calendar.periods import periods
from economy.modules.calendar.tables import Event, EventChange
from economy.modules.calendar.viewpoints import AtTime
from economy.tables.snapshot import Snapshot
from economy.text.messages import Wording, joined, listing
from economy.text.names import name_of
from shop.views.modules.calendar.times import ShownEvent, day_text, on_the_clock, stretch

_DAY = timedelta(days=1)
_MOST_MARKS = 60
_MOST_WEEKS_WITH_DAYS = 6


@dataclass(frozen=True)
class Span:
    """It may reach past either edge."""

    start: float
    end: float

    def __str__(self) -> str:
        return f"{self.start:.4f} {self.end:.4f}"


@dataclass(frozen=True)
class Mark:
    span: Span
    text: Wording
    title: Wording = ""
    # The time that it leads to, as in a URL.
    address: str = ""
    kind: str = ""


@dataclass(frozen=True)
class Bar:
    event: ShownEvent
    span: Span
    findings: Sequence[Finding]

    @property
    def kind(self) -> str:
        return "error" if any(each.severity is Severity.ERROR for each in self.findings) else "warning"


@dataclass(frozen=True)
class Window:
    first: date
    weeks: int
    zone: ZoneInfo

    @property
    def days(self) -> int:
        return 7 * self.weeks

    @property
    def start(self) -> datetime:
        return self.midnight(0)

    @property
    def end(self) -> datetime:
        return self.midnight(self.days)

    def midnight(self, day: int) -> datetime:
        return datetime.combine(self.first + day * _DAY, time(), self.zone).astimezone(UTC)

    def place(self, moment: datetime) -> float:
        return (on_the_clock(moment, self.zone) - datetime.combine(self.first, time())) / _DAY

    def span(self, start: datetime | None, end: datetime | None) -> Span:
        return Span(self.place(start) if start else -1, self.place(end) if end else self.days + 1)

    def shows(self, start: datetime | None, end: datetime | None) -> bool:
        return (start is None or start < self.end) and (end is None or end > self.start)

    def months(self) -> Iterator[Mark]:
        for month, days in groupby(range(self.days), lambda day: (self.first + day * _DAY).replace(day=1)):
            first, *rest = days
            has_room = len(rest) + 1 >= self.weeks * 0.5
            yield Mark(Span(first, first + len(rest) + 1), month.isoformat()[:7] if has_room else "")

    def ticks(self) -> Iterator[Mark]:
        """Each day or, where there is no room for that, each week."""
        step = 1 if self.weeks <= _MOST_WEEKS_WITH_DAYS else 7
        for index in range(0, self.days, step):
            day, at = self.first + index * _DAY, AtTime(self.midnight(index), self.zone)
            kind = "weekend" if step == 1 and day.weekday() > 4 else ""
            yield Mark(Span(index, index + step), str(day.day), day_text(day), at.address, kind)


def lanes(window: Window, events: Iterable[Event], findings: Sequence[Finding]) -> list[list[Bar]]:
    """`events` are in order of their starts. Those of one name share a lane, as an event's weekly copies do."""
    found: list[list[Bar]] = []
    for event in events:
        bar = Bar(ShownEvent(event, window.zone), window.span(event.start, event.end), findings_of(event, findings))
        fitting = (
            each for each in found if each[-1].event.row.name == event.name and each[-1].event.row.is_over(event.start)
        )
        if lane := next(fitting, None):
            lane.append(bar)
        else:
            found.append([bar])
    return found


def findings_of(event: Event, findings: Iterable[Finding]) -> list[Finding]:
    """Those of the times when it holds, and those about its own rows."""
    return [
        each
        for each in findings
        if event.id in each.events
        or each.uid == event.uid
        or (isinstance(each.about, EventChange) and each.about.event == event.id)
    ]


def overlaps(window: Window, usual: Snapshot) -> list[Mark]:
    marks = []
    for period in periods(usual):
        if len(period.events) > 1 and period.start and window.shows(period.start, period.end):
            names = listing(map(name_of, period.events))
            title = joined(names, stretch(period.start, period.end, window.zone), by=": ")
            address = AtTime(period.start, window.zone).address
            marks.append(Mark(window.span(period.start, period.end), str(len(period.events)), title, address))
    return marks[:_MOST_MARKS]


def troubles(window: Window, usual_findings: Iterable[Finding]) -> list[Mark]:
    """One mark for each stretch, with its gravest finding. Errors come last, and so lie on top."""
    marks: dict[tuple[datetime | None, datetime | None], Mark] = {}
    for finding in usual_findings:
        for start, end in (each for each in finding.spans if window.shows(*each)):
            sign = "✕" if finding.severity is Severity.ERROR else "▲"
            marks.setdefault((start, end), Mark(window.span(start, end), sign, finding.problem, kind=finding.severity))
    return list(marks.values())[:_MOST_MARKS][::-1]
