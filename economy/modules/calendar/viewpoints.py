"""The two ways to look at a game with a calendar: as of one event, and at one time."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from economy.changes import Edit, Problem, Refused
from economy.checks.finding import Span
from economy.modules.calendar.applying import with_events
from economy.modules.calendar.as_of import change_of, event_edits, takes_percent, typed_percent
from economy.modules.calendar.cell_notes import changes_by_cell, how_it_changes
from economy.modules.calendar.effects import Effect, effects, why_not_changeable
from economy.modules.calendar.periods import periods
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS, ONLY, SET, Event
from economy.tables.caching import cached_on_whole
from economy.tables.columns import Column
from economy.tables.patches import changed_keys
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.dates import read_moment, show_moment
from economy.text.messages import Message, Wording, excerpt, joined, listing
from economy.text.names import name_of
from economy.text.numbers import BadValue


def read_viewpoint(usual: Snapshot, address: str, in_a_table: bool) -> "AsOfEvent | AtTime":
    """`~winter_sale`, or `@2027-01-02T10:00` and then each test that the player is in, after a comma."""
    if address.startswith("~"):
        return AsOfEvent(_event_called(usual, address[1:]), in_a_table)
    typed, *tests = address[1:].split(",")
    zone, chosen = usual.time_zone, {_event_called(usual, each).id for each in tests}
    return AtTime(read_moment(typed, zone), zone, tuple(sorted(chosen)))


def events_holding(events: Iterable[Event], tests: Sequence[str]) -> list[Event]:
    return [event for event in events if not event.is_test or event.id in tests]


@dataclass(frozen=True)
class AsOfEvent:
    """The usual data with this event's changes and no other's, which is what its edits are made against."""

    event: Event
    # A grid shows the rows of other events too, so that this one can change them.
    has_every_row: bool = False
    takes_edits = True

    @property
    def address(self) -> str:
        return f"~{self.event.id}"

    @property
    def title(self) -> Wording:
        return name_of(self.event)

    def covers(self, table: Table[Row]) -> bool:
        return not why_not_changeable(table)

    def meets(self, events: Sequence[str], spans: Sequence[Span]) -> bool:
        return self.event.id in events

    def seen(self, usual: Snapshot) -> Snapshot:
        return _as_of(usual, self.event.uid, self.has_every_row)

    def usual_edits(self, usual: Snapshot, edits: Sequence[Edit]) -> list[Edit]:
        return event_edits(usual, _as_of(usual, self.event.uid, True), self.event_in(usual), edits)

    def event_in(self, usual: Snapshot) -> Event:
        if (event := usual[EVENTS].by_uid.get(self.event.uid)) is None:
            raise Refused([Problem("", None, None, Message("Someone has deleted {event}.", event=self.title))])
        return event

    def own_cells(self, usual: Snapshot, table: Table[Row]) -> Mapping[tuple[str, str], Wording]:
        return _cells_changed_by(usual, [self.event], table)

    def scaling(self, usual: Snapshot, table: Table[Row], row: Row, column: Column, factor: Decimal) -> str | None:
        change = change_of(usual, self.event, table, usual[table].by_uid[row.uid], column.name)
        if not takes_percent(table, column) or column.of(row) is None or (change and change.how == SET):
            return None
        effect = change and effects(usual).get(change.uid)
        before = Decimal(effect.value.numerator) / effect.value.denominator if isinstance(effect, Effect) else 100
        text = f"×{(before * factor).normalize():f}%"
        return None if typed_percent(table, column, text) is None else text

    def published(self, usual: Snapshot, tables: Sequence[Table[Row]]) -> tuple[Snapshot, Wording]:
        snapshot, when = AtTime.in_event(self.event, usual.time_zone).published(usual, tables, self.event.end)
        return snapshot, joined(self.title, when, by=": ")


@dataclass(frozen=True)
class AtTime:
    """What a player has then, who is in these tests and in no other."""

    time: datetime
    zone: ZoneInfo
    tests: tuple[str, ...] = ()
    takes_edits = False

    @classmethod
    def in_event(cls, event: Event, zone: ZoneInfo) -> "AtTime":
        """Its first moment, for a player who is in it."""
        return cls(event.start, zone, (event.id,) if event.is_test else ())

    @property
    def address(self) -> str:
        return ",".join(["@" + show_moment(self.time, self.zone).replace(" ", "T"), *self.tests])

    @property
    def title(self) -> Wording:
        return show_moment(self.time, self.zone)

    def covers(self, table: Table[Row]) -> bool:
        return not why_not_changeable(table)

    def meets(self, events: Sequence[str], spans: Sequence[Span]) -> bool:
        return any((not start or start <= self.time) and (not end or self.time < end) for start, end in spans)

    def events(self, usual: Snapshot) -> list[Event]:
        return events_holding((event for event in usual[EVENTS] if event.is_on(self.time)), self.tests)

    def seen(self, usual: Snapshot) -> Snapshot:
        return with_events(usual, [event.id for event in self.events(usual)])

    def usual_edits(self, usual: Snapshot, edits: Sequence[Edit]) -> list[Edit]:
        message = Message("This is the game at a time, which is only to look at. Edit an event, or the usual data.")
        raise Refused([Problem("", None, None, message)])

    def own_cells(self, usual: Snapshot, table: Table[Row]) -> Mapping[tuple[str, str], Wording]:
        return _cells_changed_by(usual, self.events(usual), table)

    def scaling(self, usual: Snapshot, table: Table[Row], row: Row, column: Column, factor: Decimal) -> str | None:
        return None

    def published(
        self, usual: Snapshot, tables: Sequence[Table[Row]], latest: datetime | None = None
    ) -> tuple[Snapshot, Wording]:
        snapshot, end = self.seen(usual), latest
        for period in periods(usual):
            if period.start and period.start > self.time and (latest is None or period.start < latest):
                then = with_events(usual, [event.id for event in events_holding(period.events, self.tests)])
                if any(then.by_uid(table.name) != snapshot.by_uid(table.name) for table in tables):
                    end = period.start
                    break
        times = {"start": self.title, "end": end and show_moment(end, self.zone), "zone": str(self.zone)}
        when = (
            Message("From {start} until {end} ({zone}).", **times)
            if end
            else Message("From {start} ({zone}).", **times)
        )
        if tests := [name_of(event) for event in self.events(usual) if event.is_test]:
            return snapshot, joined(when, Message("For the players in {tests}.", tests=listing(tests)))
        return snapshot, when


def _event_called(usual: Snapshot, event_id: str) -> Event:
    if (event := usual[EVENTS].find(event_id)) is None:
        raise BadValue(
            Message("There is no event “{name}”. It may have been renamed or deleted.", name=excerpt(event_id))
        )
    return event


@cached_on_whole
def _as_of(usual: Snapshot, last: Snapshot | None, uid: str, has_every_row: bool) -> Snapshot:
    """The rows of the events that everyone is in when this one starts are there too, since it may name them."""
    if (event := usual[EVENTS].by_uid.get(uid)) is None:
        return usual
    beside = {each.id for each in usual[EVENTS] if has_every_row or (each.is_on(event.start) and not each.is_test)}
    others = (change for change in usual[EVENT_CHANGES] if change.event in beside and change.event != event.id)
    alone = usual.with_rows({EVENT_CHANGES.name: {change.uid: None for change in others if change.how != ONLY}})
    seen = with_events(alone, [event.id, *beside])
    return _sharing_rows(seen, last) if last else seen


def _sharing_rows(seen: Snapshot, last: Snapshot) -> Snapshot:
    """With the last revision's very rows where they are equal, so that what was worked out from them stands."""
    same: dict[str, dict[str, Row]] = {}
    for name in seen.by_table:
        old, new = last.by_uid(name), seen.by_uid(name)
        same[name] = {uid: old[uid] for uid in changed_keys(old, new) if uid in old and old[uid].same_as(new.get(uid))}
    return seen.with_rows(same)


def _cells_changed_by(usual: Snapshot, events: Sequence[Event], table: Table[Row]) -> dict[tuple[str, str], Wording]:
    names = {event.id: name_of(event) for event in events}
    cells: dict[tuple[str, str], Wording] = {}
    for (table_name, uid, column), changes in changes_by_cell(usual).items():
        own = [each for each in changes if each[0].event in names] if column and table_name == table.name else []
        if said := [joined(names[change.event], how_it_changes(usual, effect), by=": ") for change, effect in own]:
            cells[uid, column] = joined(*said, by=" · ")
    return cells
