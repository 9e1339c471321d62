"""Texts that an event sets. The language files hold only the usual ones, so a translated game would not show them."""

from collections.abc import Iterator

from economy.checks import Finding, Place, Severity
from economy.languages.columns import translated_columns
from economy.languages.listed import languages_of
from economy.modules.calendar.effects import effects_by_event
from economy.modules.calendar.faults import cell_title
from economy.modules.calendar.occasions import Window
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, joined
from economy.text.names import mention


def untranslated_texts(snapshot: Snapshot, window: Window) -> Iterator[Finding]:
    """One for each event."""
    if len(languages_of(snapshot)) < 2:
        return
    shipped = (each for each in translated_columns(snapshot) if each.ships)
    columns = {(each.table.name, column.name) for each in shipped for column in (each.column, *each.twins.values())}
    for event in (each for each in snapshot[EVENTS] if window.meets(each.start, each.end)):
        cells = sorted(
            (name, snapshot.tables[name].key_text(snapshot.by_uid(name)[uid]), column, uid)
            for name, uid, column, *_ in effects_by_event(snapshot).get(event.id, ())
            if (name, column) in columns
        )
        if not cells:
            continue
        name, key, column, uid = cells[0]
        cell = cell_title(snapshot, snapshot.tables[name], snapshot.by_uid(name)[uid], column)
        yield Finding(
            "event-text-untranslated",
            Severity.WARNING,
            Place(EVENT_CHANGES, snapshot[EVENT_CHANGES].find(event.id, name, key, column)),
            Message(
                "{event} sets a text that is translated: {cell}.",
                event=mention(event),
                cell=joined(cell, f"(+{len(cells) - 1:,})") if cells[1:] else cell,
            ),
            Message("The language files do not follow events, so players who read them still get the usual text."),
            Message("Give the text a row of its own that exists only during the event, and translate that."),
            tuple("/".join(each[:3]) for each in cells),
            events=(event.id,),
            spans=((event.start, event.end),),
        )
