"""What a page says beside a cell or a row that events change."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from economy.modules.calendar.effects import Effect, effects, limited_rows, rounded_down_to
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS, ONLY, PERCENT, EventChange
from economy.tables.caching import cached
from economy.tables.columns import Column
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.tables.stand_ins import stand_in_for, standing_in
from economy.tables.table import Row, Table
from economy.tables.values import shown_digits
from economy.tables.wording import quoted
from economy.text.amounts import span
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


def stood_for(usual: Snapshot, table: Table[Row], row: Row, column: Column) -> str:
    """“19–30”, for a usually empty cell that stands for numbers from elsewhere."""
    limits = standing_in(usual, table, row, column) if column.of(row) is None else None
    return span(*limits) if limits else ""


def caution_for(usual: Snapshot, table: Table[Row], row: Row, column: Column) -> Wording:
    """What a sale does to this cell that a designer would not expect."""
    if stood_for(usual, table, row, column) and (part := stand_in_for(usual, table, column)):
        return part.in_event
    if rounded_down_to(row, column, column.of(row)):
        return Message("The result of a percent is rounded down to the currency's decimals.")
    return ""


def limits_in(usual: Snapshot, table: Table[Row]) -> Mapping[str, Wording]:
    """By uid, for the rows that do not always exist."""
    return {
        uid: Message("Exists only during {events}.", events=listing(name_in(usual, EVENTS, each) for each in events))
        for (name, uid), events in limited_rows(usual).items()
        if name == table.name
    }
