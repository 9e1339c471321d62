"""What a page says beside a cell or a row that events change."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from economy.modules.calendar.effects import Effect, effects, limited_rows
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS, ONLY, PERCENT, EventChange
from economy.tables.caching import cached
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import shown_digits
from economy.tables.wording import quoted
from economy.text.messages import Message, Wording, listing


@cached
def changes_by_cell(usual: Snapshot) -> Mapping[tuple[str, str, str], Sequence[tuple[EventChange, Effect]]]:
    """By table, uid and column, which is empty for a change that makes the row exist."""
    found, meant = defaultdict(list), effects(usual)
    for change in usual[EVENT_CHANGES]:
        if isinstance(effect := meant.get(change.uid), Effect):
            found[effect.table, effect.uid, effect.column].append((change, effect))
    return dict(found)


def how_it_changes(usual: Snapshot, effect: Effect) -> Wording:
    """“−20%”, “set to 500”."""
    if effect.how == ONLY:
        return Message("only during the event")
    if effect.how == PERCENT:
        return f"{'−' if effect.value < 100 else '+'}{shown_digits(abs(effect.value - 100)):,f}%"
    column = usual.tables[effect.table].column_by_name[effect.column]
    return Message("set to {value}", value=quoted(effect.value, column) or "—")


def limits_in(usual: Snapshot, table: Table[Row]) -> Mapping[str, Wording]:
    """By uid, for the rows that do not always exist."""
    return {
        uid: Message("Exists only during {events}.", events=listing(name_in(usual, EVENTS, each) for each in events))
        for (name, uid), events in limited_rows(usual).items()
        if name == table.name
    }
