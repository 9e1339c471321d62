"""What is wrong with the calendar, and with the game in any period that is not over."""

from datetime import datetime
from threading import RLock
from weakref import WeakKeyDictionary

from economy.checks import Finding, Place, Severity, delete_row
from economy.checks.patience import in_turn
from economy.modules.calendar.effects import Broken, effects
from economy.modules.calendar.idle_percents import idle_percents
from economy.modules.calendar.occasions import Window, dates_text, window_at, within
from economy.modules.calendar.period_checks import period_findings
from economy.modules.calendar.periods import MOST_COMBINATIONS, MOST_EXPORTED, Combinations, combinations_of
from economy.modules.calendar.stacking import stacked_changes
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS, Event, EventChange
from economy.modules.calendar.translated_texts import untranslated_texts
from economy.tables.caching import cached
from economy.tables.results import RecentResults
from economy.tables.snapshot import Rows, Snapshot
from economy.text.messages import Message
from economy.text.names import mention

# After a save, a page asks several times at once.
_TURNS: WeakKeyDictionary[RecentResults, RLock] = WeakKeyDictionary()


def calendar_findings(snapshot: Snapshot, time: datetime, onward: bool) -> tuple[Finding, ...]:
    if not snapshot[EVENT_CHANGES]:
        return ()
    with in_turn(_TURNS.setdefault(snapshot.recent_results, RLock())):
        return _findings(snapshot, window_at(snapshot, time, onward=onward))


@cached
def _findings(snapshot: Snapshot, window: Window) -> tuple[Finding, ...]:
    broken = (
        *_broken_changes(snapshot, window),
        *idle_percents(snapshot, window),
        *untranslated_texts(snapshot, window),
    )
    if crowding := too_many_combinations(snapshot, combinations_of(snapshot), window):
        return (crowding, *broken)
    return (*broken, *stacked_changes(snapshot, window), *period_findings(snapshot, window))


@cached
def _broken_changes(snapshot: Snapshot, window: Window) -> list[Finding]:
    broken = {uid: each for uid, each in effects(snapshot).items() if isinstance(each, Broken)}
    rows = Rows(EVENT_CHANGES, {uid: snapshot[EVENT_CHANGES].by_uid[uid] for uid in broken})
    pairs = ((row, snapshot[EVENTS].find(row.event)) for row in rows)
    return [_broken(event, row, broken[row.uid], window) for row, event in pairs if event]


def _broken(event: Event, change: EventChange, broken: Broken, window: Window) -> Finding:
    matters = window.meets(event.start, event.end)
    return Finding(
        "event-change-broken",
        Severity.ERROR if matters else Severity.WARNING,
        Place(EVENT_CHANGES, change, broken.column),
        Message("A change of {event} cannot be made. {why}", event=mention(event), why=broken.why),
        Message("Players would not get what the event says.") if matters else Message("The event is not on then."),
        Message("Bring back what it names, or delete the change."),
        mend=delete_row(Message("Delete the change"), EVENT_CHANGES, change),
        events=(event.id,),
        spans=((event.start, event.end),),
    )


def too_many_combinations(snapshot: Snapshot, every: Combinations, window: Window) -> Finding | None:
    limit, fix = MOST_COMBINATIONS, Message("Run fewer tests at once, since each doubles the number, or plan less far.")
    if period := every.crowded:
        alone = 2 ** sum(event.is_test for event in period.events) > limit and window.meets(period.start, period.end)
        if not alone:
            limit, fix = MOST_EXPORTED, Message("Delete events that are over. An export carries those too.")
    elif len(checked := within(window, every)) > limit:
        firsts = sorted((own[0] for own in checked.values()), key=lambda each: (bool(each.start), each.start))
        period = firsts[limit]
    else:
        return None
    spans = ((period.start, period.end),)
    return Finding(
        "calendar-too-many-combinations",
        Severity.ERROR,
        Place(EVENTS),
        Message(
            "Players can be in more than {limit:,} combinations of events. The limit is passed {dates}.",
            limit=limit,
            dates=dates_text(snapshot, spans),
        ),
        Message("No period has been checked."),
        fix,
        events=tuple(event.id for event in period.events),
        spans=spans,
    )
