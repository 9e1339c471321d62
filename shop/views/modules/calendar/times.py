"""Events and times as the calendar's pages show them, on the clocks of the game's zone."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.utils.dateformat import format as format_date

from economy.modules.calendar.tables import EVENTS, Event
from economy.tables.snapshot import Snapshot
from economy.tables.values import show_value
from economy.text.messages import Message, Wording
from economy.text.names import name_of
from shop.pages import Happening


def on_the_clock(time: datetime, zone: ZoneInfo) -> datetime:
    """An event that was entered in another zone may lie just outside this one's years."""
    try:
        return time.astimezone(zone).replace(tzinfo=None)
    except OverflowError:
        return time.replace(tzinfo=None)


def day_text(day: date) -> str:
    """Django's short weekdays are the long ones in Korean."""
    return format_date(day, "Y-m-d (D)").replace("요일", "")


def with_weekday(time: datetime, zone: ZoneInfo) -> str:
    local = on_the_clock(time, zone)
    return f"{day_text(local)} {local:%H:%M}"


def stretch(start: datetime, end: datetime | None, zone: ZoneInfo) -> Wording:
    first = with_weekday(start, zone)
    return f"{first} – {with_weekday(end, zone)}" if end else Message("From {start}, with no end", start=first)


def starts_and_ends(snapshot: Snapshot) -> Iterator[Happening]:
    for event in snapshot[EVENTS]:
        name, query = name_of(event), (("event", event.id),)
        yield Happening(event.start, Message("{event} starts", event=name), "calendar", query)
        if event.end:
            yield Happening(event.end, Message("{event} ends", event=name), "calendar", query)


@dataclass(frozen=True)
class ShownEvent:
    row: Event
    zone: ZoneInfo

    @property
    def name(self) -> Wording:
        return name_of(self.row)

    @property
    def address(self) -> str:
        return f"~{self.row.id}"

    @property
    def dates(self) -> Wording:
        return stretch(self.row.start, self.row.end, self.zone)

    @property
    def first_day(self) -> str:
        """Tells an event from its copies."""
        return on_the_clock(self.row.start, self.zone).date().isoformat()

    @property
    def share(self) -> Wording:
        """Empty for an event that everyone is in."""
        return Message("{share}% of players", share=show_value(self.row.share)) if self.row.is_test else ""
