"""The stretches between the events' starts and ends, and the combinations of events that a player can be in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations

from economy.modules.calendar.effects import effects_by_event
from economy.modules.calendar.tables import EVENTS, Event
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot

# Those that are checked, which are from now on.
MOST_COMBINATIONS = 1000
# The export carries the past too, since its bytes must not depend on the day.
MOST_EXPORTED = 10_000

# The ids of events that hold together, in the order of the table.
Combination = tuple[str, ...]


@dataclass(frozen=True)
class Period:
    # None for the first, which has no start, and for the last, which has no end.
    start: datetime | None
    end: datetime | None
    # Those that are on, tests too, in the order of their ids.
    events: tuple[Event, ...]


@cached
def periods(snapshot: Snapshot) -> Sequence[Period]:
    """All of time, in order."""
    return list(_periods_of(list(snapshot[EVENTS])))


def _periods_of(events: Sequence[Event]) -> Iterator[Period]:
    turning: dict[datetime, set[int]] = defaultdict(set)
    for index, event in enumerate(events):
        for time in filter(None, (event.start, event.end)):
            turning[time].add(index)
    start, on = None, set[int]()
    for end in (*sorted(turning), None):
        yield Period(start, end, tuple(events[index] for index in sorted(on)))
        start, on = end, on ^ turning[end] if end else on


@dataclass(frozen=True)
class Combinations:
    # Each with the periods in which a player can be in just those events. Empty when there are too many.
    periods: Mapping[Combination, Sequence[Period]]
    # When there are, the period in which the limit of an export is passed.
    crowded: Period | None = None


@cached
def combinations_of(snapshot: Snapshot) -> Combinations:
    """Of the events that change something for somebody."""
    changing = _changing(snapshot)
    return combinations_among(event for event in snapshot[EVENTS] if event.id in changing)


def combinations_among(events: Iterable[Event]) -> Combinations:
    found: dict[Combination, list[Period]] = defaultdict(list)
    for period in _periods_of([event for event in events if event.share]):
        for combination in _combinations_in(period):
            found[combination].append(period)
            if len(found) > MOST_EXPORTED:
                return Combinations({}, period)
    return Combinations(dict(found))


@cached
def _changing(snapshot: Snapshot) -> frozenset[str]:
    return frozenset(effects_by_event(snapshot))


def _combinations_in(period: Period) -> Iterator[Combination]:
    """Each test draws its players by itself, so any of them can meet."""
    tests = [event.id for event in period.events if event.is_test]
    for count in range(len(tests) + 1):
        for chosen in combinations(tests, count):
            yield tuple(event.id for event in period.events if not event.is_test or event.id in chosen)
