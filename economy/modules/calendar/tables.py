"""The calendar: events, and what each changes in the other tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from economy.tables.column_types import DecimalType, TextType
from economy.tables.columns import Column, choice, exact_text, moment, reference, text
from economy.tables.definitions import table_name
from economy.tables.table import NamedRow, Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message, Wording, excerpt
from economy.text.numbers import BadValue, read_number

NAME = "calendar"
SET, PERCENT, ONLY = "set", "percent", "only"
HOWS = (
    Choice(SET, Message("Set to"), ("지정",)),
    Choice(PERCENT, Message("Percent of"), ("퍼센트", "비율", "%")),
    Choice(ONLY, Message("Only during the event"), ("한정", "기간 한정")),
)
EVERYONE = 100
_SHARE = Column(
    DecimalType(0, EVERYONE, "percent"),
    Message("Share of players (%)"),
    Message("Below 100 it is a test, which holds only for that percent of players."),
)
_KEY = Column(
    TextType(exact=True), Message("Key"), Message("The row's key. Join the parts of a longer one with /."), key=True
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Event(NamedRow):
    starts: Annotated[str, moment(Message("Starts"), Message("In the game's time zone."))]
    ends: Annotated[
        str | None, moment(Message("Ends"), Message("The first moment without it. Empty means that it goes on."))
    ] = None
    share: Annotated[float, _SHARE] = float(EVERYONE)

    @property
    def start(self) -> datetime:
        return datetime.fromisoformat(self.starts)

    @property
    def end(self) -> datetime | None:
        return datetime.fromisoformat(self.ends) if self.ends else None

    @property
    def is_test(self) -> bool:
        return self.share < EVERYONE

    def is_on(self, time: datetime) -> bool:
        return self.start <= time and not self.is_over(time)

    def is_over(self, time: datetime) -> bool:
        return (end := self.end) is not None and end <= time

    def problems(self) -> Iterator[tuple[str, Message]]:
        if self.is_over(self.start):
            yield "ends", Message("The end must be after the start.")
        for column, time in (("starts", self.start), ("ends", self.end)):
            if time and time.microsecond % 1000:
                yield column, Message("The game counts in milliseconds, so a time cannot be finer than that.")


@dataclass(frozen=True, slots=True, kw_only=True)
class EventChange(Row):
    event: Annotated[str, reference(Message("Event"), "events", key=True)]
    table: Annotated[str, table_name(Message("Table"), key=True)]
    key: Annotated[str, _KEY]
    column: Annotated[str, text(Message("Column"), Message("Empty for “only”."), key=True)] = ""
    how: Annotated[str, choice(Message("How"), HOWS)]
    value: Annotated[str, exact_text(Message("Value"), Message("The new value, or the percent: 80 is 20% off."))] = ""

    def problems(self) -> Iterator[tuple[str, Message]]:
        if self.how == ONLY:
            for name in (name for name in ("column", "value") if getattr(self, name).strip()):
                yield name, Message("“only” is about the whole row, so it takes no column and no value.")
        elif not self.column:
            yield "column", Message("Name the column that changes.")

    def gist(self) -> Wording | None:
        """“−20%”, “set to 500”."""
        if self.how == ONLY:
            return Message("only during the event")
        if self.how == SET:
            return Message("set to {value}", value=excerpt(self.value) or "—")
        try:
            more = read_number(self.value, whole=False, unit="percent") - 100
        except BadValue:
            return None
        return f"{'−' if more < 0 else '+'}{abs(more).normalize():,f}%"


EVENTS = Table(
    "events",
    Event,
    Message("Events"),
    "EVENTS",
    Message("Sales, seasons and tests. Each starts and ends by itself."),
)
EVENT_CHANGES = Table(
    "event_changes",
    EventChange,
    Message("Event changes"),
    # It has no constant, since only some of its rows are exported.
    about=Message("What each event changes: it sets a cell, scales it by a percent, or makes a row exist."),
)
