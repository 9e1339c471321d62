"""What a change to the calendar does to players: for each event, and for both arms of a test."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from economy.changes.diff import RowChange, diff
from economy.checks.before_and_after import changed_pairs, renamed
from economy.checks.impact import Scene, Section, sections_of, shortened
from economy.modules.calendar.applying import with_events
from economy.modules.calendar.effects import effects_by_event
from economy.modules.calendar.faults import cell_title
from economy.modules.calendar.occasions import dates_text
from economy.modules.calendar.shares import holding
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS, EVERYONE, NAME, Event
from economy.modules.calendar.wording import value_text
from economy.tables import timing
from economy.tables.snapshot import Snapshot
from economy.tables.values import Value, show_value
from economy.text.messages import Message, Wording, listing
from economy.text.names import mention, name_of

_MOST_CELLS = 12
# Each takes all the modules' sections again, and some of those simulate.
_MOST_WITH_CONSEQUENCES = 8
_MOST_EVENTS = 40


class _Cell(NamedTuple):
    """One that an event changes, itself or through a formula. Without a column, a row that it brings."""

    table: str
    uid: str
    column: str = ""
    without: Value = None
    within: Value = None


def calendar_sections(before: Snapshot, after: Snapshot) -> Iterator[Section]:
    before = _as_players_had(before)
    yield Section(Message("Calendar"), shortened(_dates_and_shares(before, after)))
    groups = list(_affected(before, after).items())
    told = {str(each) for section in sections_of(before, after) for each in section.sentences} if groups else set()
    for place, ((share, cells), events) in enumerate(groups[:_MOST_EVENTS]):
        for inside in (True, False) if share < EVERYONE else (True,):
            sentences = shortened((_cell_sentence(after, each, events[0], inside) for each in cells), _MOST_CELLS)
            if place < _MOST_WITH_CONSEQUENCES:
                games = (_game(each, events[0].start, events[0].id, inside) for each in (before, after))
                found = (each for section in sections_of(*games) for each in section.sentences)
                sentences += shortened(news := [each for each in found if str(each) not in told])
                # An event that starts during this one would tell them again.
                told.update(map(str, news) if share == EVERYONE else ())
            yield Section(_title(after, events, inside), sentences or [Message("It changes nothing.")])
    if others := [event for _, events in groups[_MOST_EVENTS:] for event in events]:
        yield Section(Message("More events"), [Message("These change too: {events}.", events=_named(others))])


def calendar_scenes(before: Snapshot, after: Snapshot) -> Iterator[Scene]:
    """The start of each event that is new, changed or called off, for its players."""
    before, kept = _as_players_had(before), after[EVENTS].by_uid
    gone = (old for old, new in changed_pairs(before, after, EVENTS) if old and not new and old.uid not in kept)
    groups = [*_affected(before, after).values(), *([each] for each in gone if not each.is_over(timing.now()))]
    for events in groups[:_MOST_WITH_CONSEQUENCES]:
        first, named = events[0], listing(map(name_of, events), 3)
        title = Message("for players in {events}", events=named) if first.is_test else None
        games = (_game(each, first.start, first.id, inside=True) for each in (before, after))
        yield Scene(title or Message("during {events}", events=named), *games)


def _as_players_had(before: Snapshot) -> Snapshot:
    return before if NAME in before.modules else before.without_rows(EVENTS).without_rows(EVENT_CHANGES)


def _dates_and_shares(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in changed_pairs(before, after, EVENTS):
        if old and new:
            yield from renamed(old, new)
            if (old.starts, old.ends) != (new.starts, new.ends):
                was, now = _dates(after, [old]), _dates(after, [new])
                yield Message("{event} has new dates: {now}. They were: {was}.", event=mention(new), now=now, was=was)
            if old.share != new.share:
                was, now = show_value(old.share), show_value(new.share)
                yield Message("{event} is for {now}% of players, was {was}%.", event=mention(new), now=now, was=was)
        elif new:
            yield Message("{event} is new: {dates}.", event=mention(new), dates=_dates(after, [new]))
        elif old:
            yield Message("{event} is gone: {dates}.", event=mention(old), dates=_dates(after, [old]))


def _affected(before: Snapshot, after: Snapshot) -> dict[tuple[float, tuple[_Cell, ...]], list[Event]]:
    """By their share and what they do, so that an event's copies stand together."""
    groups: dict[tuple[float, tuple[_Cell, ...]], list[Event]] = defaultdict(list)
    old_effects, new_effects = effects_by_event(before), effects_by_event(after)
    for event in sorted(after[EVENTS], key=lambda each: each.start):
        old = before[EVENTS].find(event.id)
        is_edited = not old or (old.starts, old.ends, old.share) != (event.starts, event.ends, event.share)
        is_edited = is_edited or (old and old_effects.get(old.id)) != new_effects.get(event.id)
        if is_edited or (event.id in new_effects and not event.is_over(timing.now())):
            cells = _cells(after, event)
            if is_edited or cells != _cells(before, event):
                groups[event.share, cells].append(event)
    return groups


def _game(snapshot: Snapshot, time: datetime, event_id: str, inside: bool) -> Snapshot:
    """At that time, with all other events that are for everyone."""
    own = snapshot[EVENTS].find(event_id)
    others = [each.id for each in holding(snapshot[EVENTS], time) if each is not own]
    return with_events(snapshot, [*others, event_id] if inside and own and own.is_on(time) else others)


def _cells(snapshot: Snapshot, event: Event) -> tuple[_Cell, ...]:
    without, within = (_game(snapshot, event.start, event.id, inside) for inside in (False, True))
    places = {name: place for place, name in enumerate(snapshot.active_tables)}
    changes = [each for each in diff(without, within) if each.after and each.table in places]
    changes.sort(key=lambda each: (places[each.table], snapshot.tables[each.table].order_of(each.row)))
    own = snapshot[EVENTS].find(event.id)
    named = {effect[:3] for effect in effects_by_event(snapshot).get(own.id, ())} if own else set()
    # Those that it names stand before those that formulas move.
    cells = (cell for change in changes for cell in _cells_of(change))
    return tuple(sorted(cells, key=lambda cell: cell[:3] not in named))


def _cells_of(change: RowChange) -> list[_Cell]:
    if change.before is None:
        return [_Cell(change.table, change.row.uid)]
    return [
        _Cell(change.table, change.row.uid, name, *both) for name, both in change.cells().items() if len({*both}) > 1
    ]


def _cell_sentence(snapshot: Snapshot, cell: _Cell, event: Event, inside: bool) -> Message:
    table = snapshot.tables[cell.table]
    title = cell_title(snapshot, table, snapshot[table].by_uid.get(cell.uid), cell.column)
    if not cell.column:
        return Message("{row} exists.", row=title) if inside else Message("{row} does not exist.", row=title)
    within, without = (value_text(table.column_by_name[cell.column], each) for each in (cell.within, cell.without))
    if not event.is_test:
        return Message("{cell}: {within}, in the place of {without}.", cell=title, within=within, without=without)
    own, other = (within, without) if inside else (without, within)
    return Message("{cell}: {own}, against {other} in the other arm.", cell=title, own=own, other=other)


def _title(snapshot: Snapshot, events: Sequence[Event], inside: bool) -> Message:
    named, dates, share = _named(events), _dates(snapshot, events), events[0].share
    if not events[0].is_test:
        return Message("During {events}, {dates}", events=named, dates=dates)
    if inside:
        return Message(
            "The {share}% of players in {events}, {dates}", share=show_value(share), events=named, dates=dates
        )
    rest = show_value(round(EVERYONE - share, 10) + 0.0)
    return Message("The {share}% of players outside {events}", share=rest, events=named)


def _named(events: Sequence[Event]) -> Wording:
    return listing(map(mention, events), 3)


def _dates(snapshot: Snapshot, events: Sequence[Event]) -> Wording:
    return dates_text(snapshot, [(event.start, event.end) for event in events])
