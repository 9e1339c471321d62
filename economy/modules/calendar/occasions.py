"""The part of the calendar that is checked, and how a finding comes to name its events and dates."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from economy.checks import Finding
from economy.checks.finding import Span
from economy.modules.calendar.periods import Combination, Combinations, Period, combinations_of
from economy.modules.calendar.tables import EVENTS
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot
from economy.text.dates import show_moment
from economy.text.messages import Message, Wording, listing
from economy.text.names import mention

_MOST_SPANS = 3


class Window(NamedTuple):
    """It names a start or an end of an event, and not the present, so a result lasts just as long as it is true."""

    # None is before them all.
    since: datetime | None
    # Otherwise only the period that starts then.
    onward: bool

    def meets(self, start: datetime | None, end: datetime | None) -> bool:
        is_over = end is not None and self.since is not None and end <= self.since
        has_begun = start is None or (self.since is not None and start <= self.since)
        return not is_over and (self.onward or has_begun)


def window_at(snapshot: Snapshot, time: datetime, *, onward: bool) -> Window:
    return Window(max((each for each in boundaries(snapshot) if each <= time), default=None), onward)


@cached
def boundaries(snapshot: Snapshot) -> frozenset[datetime]:
    return frozenset(time for event in snapshot[EVENTS] for time in (event.start, event.end) if time)


@cached
def combinations_in(snapshot: Snapshot, window: Window) -> dict[Combination, list[Period]]:
    return within(window, combinations_of(snapshot))


def within(window: Window, combinations: Combinations) -> dict[Combination, list[Period]]:
    every = combinations.periods
    met = {ids: [each for each in own if window.meets(each.start, each.end)] for ids, own in every.items()}
    return {ids: own for ids, own in met.items() if own}


def dated(snapshot: Snapshot, finding: Finding, causes: Iterable[Combination], periods: Iterable[Period]) -> Finding:
    """Each of `causes` brings it about by itself. Its name has neither, so an acceptance outlasts the first date.

    Where it takes no event at all, the finding's own `events` are those whose rows it lacks.
    """
    events, spans = snapshot[EVENTS].by_key, _spans(periods)
    causes = sorted(set(causes), key=lambda ids: ([events[each.lower(),].start for each in ids], ids))
    dates = dates_text(snapshot, spans)
    if any(causes):
        named = listing(listing((mention(events[each.lower(),]) for each in ids), by=" + ") for ids in causes if ids)
        problem = Message("During {events}, {dates}: {problem}", events=named, dates=dates, problem=finding.problem)
    elif finding.events:
        named = listing(mention(events[each.lower(),]) for each in finding.events)
        problem = Message("Outside {events}, {dates}: {problem}", events=named, dates=dates, problem=finding.problem)
    else:
        problem = Message("Without the limited rows, {dates}: {problem}", dates=dates, problem=finding.problem)
    return replace(
        finding,
        problem=problem,
        variant=f"@{finding.fingerprint[:8]} {finding.variant}".strip(),
        events=tuple(dict.fromkeys(each for ids in causes for each in ids)) or finding.events,
        spans=spans,
    )


def dates_text(snapshot: Snapshot, spans: Sequence[Span]) -> Wording:
    shown = listing((_span_text(snapshot, *span) for span in spans), _MOST_SPANS)
    return Message("{dates} ({zone})", dates=shown, zone=snapshot.schema.time_zone)


def _span_text(snapshot: Snapshot, start: datetime | None, end: datetime | None) -> Wording:
    first, last = (time and show_moment(time, snapshot.time_zone) for time in (start, end))
    if first and last:
        return Message("{start} to {end}", start=first, end=last)
    if first:
        return Message("from {start} on", start=first)
    return Message("until {end}", end=last) if last else Message("at all times")


def _spans(periods: Iterable[Period]) -> tuple[Span, ...]:
    """In order, and joined where they touch."""
    spans: list[Span] = []
    for start, end in sorted({(each.start, each.end) for each in periods}, key=lambda span: (bool(span[0]), span[0])):
        if spans and spans[-1][1] == start:
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    return tuple(spans)
