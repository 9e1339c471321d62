"""The edits that copy an event to other dates, or repeat it weekly. Both go by the clocks of the game's zone."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta, tzinfo
from itertools import count

from economy.changes import Add
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS, Event
from economy.tables.row_caching import rows_by_value
from economy.tables.snapshot import Snapshot
from economy.tables.values import LONGEST_NAME
from economy.text.dates import read_moment
from economy.text.messages import Message
from economy.text.numbers import BadValue

MOST_COPIES = 156
_MOST_NEW_CHANGES = 50_000
_WEEK = timedelta(weeks=1)
_DATED = re.compile(r"-\d{4}-\d\d-\d\d(\.\d+)?$")


def copying_edits(snapshot: Snapshot, event: Event, start: datetime, end: datetime | None = None) -> list[Add]:
    """One copy with all its changes. Without `end` it lasts as long by the clock. Raises BadValue."""
    zone = snapshot.time_zone
    if end is None and event.end:
        end = _shifted(event.end, _on_the_clock(start, zone) - _on_the_clock(event.start, zone), zone)
    return _copies(snapshot, event, [(start, end)])


def repeating_edits(snapshot: Snapshot, event: Event, until: date) -> list[Add]:
    """A copy for each later week that starts on the day `until` or before it. Raises BadValue.

    A week that has its copy already is left out, so a series can be made longer.
    """
    zone = snapshot.time_zone
    if (end := event.end) is None:
        raise BadValue(Message("An event without an end cannot repeat."))
    first = _on_the_clock(event.start, zone)
    if _on_the_clock(end, zone) - first > _WEEK:
        raise BadValue(Message("The event lasts more than a week, so its weekly copies would overlap."))
    weeks = (until - first.date()) // _WEEK
    if weeks < 1:
        raise BadValue(Message("The first copy would start after {day}.", day=until.isoformat()))
    if weeks > MOST_COPIES:
        raise BadValue(Message("An event can be repeated at most {limit} times at once.", limit=MOST_COPIES))
    shifts = (week * _WEEK for week in range(1, weeks + 1))
    times = [(_shifted(event.start, shift, zone), _shifted(end, shift, zone)) for shift in shifts]
    present = {other.start for other in snapshot[EVENTS] if _stem(other) == _stem(event)}
    return _copies(snapshot, event, [each for each in times if each[0] not in present])


def _copies(snapshot: Snapshot, event: Event, times: list[tuple[datetime, datetime | None]]) -> list[Add]:
    changes = list(rows_by_value(snapshot, EVENT_CHANGES, "event").get(event.id.lower(), ()))
    if len(changes) * len(times) > _MOST_NEW_CHANGES:
        raise BadValue(Message("The copies would have more than {limit:,} changes in all.", limit=_MOST_NEW_CHANGES))
    edits: list[Add] = []
    for start, end in times:
        new_id = next(each for each in _ids(event, start, snapshot.time_zone) if not snapshot[EVENTS].find(each))
        cells = {**snapshot.tables[EVENTS.name].data_of(event), "id": new_id, "starts": start, "ends": end}
        edits.append(Add(EVENTS.name, cells, overrides=event.overrides))
        for change in changes:
            cells = {**snapshot.tables[EVENT_CHANGES.name].data_of(change), "event": new_id}
            edits.append(Add(EVENT_CHANGES.name, cells, overrides=change.overrides))
    return edits


def _ids(event: Event, start: datetime, zone: tzinfo) -> Iterator[str]:
    """`sale-2027-01-09`, then `sale-2027-01-09.2`."""
    dated = f"{_stem(event)}-{start.astimezone(zone).date()}"
    yield dated
    yield from (f"{dated}.{number}" for number in count(2))


def _stem(event: Event) -> str:
    return _DATED.sub("", event.id)[: LONGEST_NAME - len("-2027-01-09.999")]


def _on_the_clock(time: datetime, zone: tzinfo) -> datetime:
    return time.astimezone(zone).replace(tzinfo=None)


def _shifted(time: datetime, shift: timedelta, zone: tzinfo) -> datetime:
    """Raises BadValue for a time that the clocks skip or show twice."""
    try:
        return read_moment(_on_the_clock(time, zone) + shift, zone)
    except OverflowError:
        raise BadValue(Message("The copy would be outside the years 1 to 9999.")) from None
