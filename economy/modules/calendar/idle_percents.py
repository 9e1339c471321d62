"""Percents of empty cells, which stay empty: a sale that no player would see."""

from collections import defaultdict
from collections.abc import Iterator

from economy.checks import Finding, Place, Severity
from economy.formulas.order import computed_columns
from economy.modules.calendar.effects import Effect, effects_by_event
from economy.modules.calendar.faults import cell_title
from economy.modules.calendar.occasions import Window
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS, PERCENT, SET
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.text.messages import Message, joined
from economy.text.names import mention


def idle_percents(snapshot: Snapshot, window: Window) -> Iterator[Finding]:
    """One for each event and column. A formula or another event may fill the cell then, so those are let be."""
    effects, computed = effects_by_event(snapshot), computed_columns(snapshot)
    filled = {effect[:3] for own in effects.values() for effect in own if effect.how == SET}

    def empty_row(effect: Effect) -> Row | None:
        if effect.how != PERCENT or effect[:3] in filled or effect.column in computed.get(effect.table, ()):
            return None
        row = snapshot.by_uid(effect.table)[effect.uid]
        return row if snapshot.tables[effect.table].column_by_name[effect.column].of(row) is None else None

    for event in (each for each in snapshot[EVENTS] if window.meets(each.start, each.end)):
        idle: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for effect in effects.get(event.id, ()):
            if row := empty_row(effect):
                idle[effect.table, effect.column].append(row)
        for (name, column), rows in sorted(idle.items()):
            table = snapshot.tables[name]
            rows.sort(key=table.order_of)
            cell = cell_title(snapshot, table, rows[0], column)
            yield Finding(
                "event-percent-of-empty",
                Severity.WARNING,
                Place(EVENT_CHANGES, snapshot[EVENT_CHANGES].find(event.id, name, table.key_text(rows[0]), column)),
                Message(
                    "{event} takes a percent of a cell that is empty: {cell}.",
                    event=mention(event),
                    cell=joined(cell, f"(+{len(rows) - 1:,})") if rows[1:] else cell,
                ),
                Message("The cell stays empty, so players would see no change."),
                Message("Set the cell to a value instead, or delete the change."),
                tuple(map(table.key_text, rows)),
                events=(event.id,),
                spans=((event.start, event.end),),
            )
