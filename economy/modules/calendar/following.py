"""Keeps each change naming the same table, row and column when those get other names, and refuses one of nothing."""

from contextlib import suppress
from dataclasses import replace

from economy.changes import Problem
from economy.changes.cell_addresses import new_key, old_and_new_column, readdressed_tables
from economy.changes.computed_rows import Computed
from economy.changes.reshaping import Reshaping
from economy.formulas.tables import CONSTANTS
from economy.modules.calendar.effects import Broken, effect_of
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS, NAME, SET, EventChange
from economy.tables.columns import Column, read_value
from economy.tables.patches import changed_keys
from economy.tables.snapshot import Snapshot
from economy.tables.values import Value
from economy.text.numbers import BadValue


def reshaped_change(reshaping: Reshaping, change: EventChange) -> EventChange:
    """Under the new names of its table and column, with its value in the column's new type."""
    if change.table == CONSTANTS.name and (name := reshaping.constants.get(change.key)) not in (None, change.key):
        return replace(change, key=str(name))
    if change.table not in reshaping.changed or (table := reshaping.tables[change.table]) is None:
        return change
    old, new = old_and_new_column(reshaping, change.table, change.column)
    carried = replace(change, table=table.name, column=new.name if new else change.column)
    if old and new and change.how == SET and old.type != new.type:
        with suppress(BadValue):
            value = reshaping.converted_cell(change.table, old, new, read_value(old, change.value))
            carried = _with_value(carried, new, read_value(new, value))
    return change if carried == change else carried


def followed_changes(before: Snapshot, after: Snapshot) -> Computed:
    """A change whose row or column is deleted later stays, as a finding. Only one that is entered is refused.

    One that moves in with its event and the rest of its game is not entered, and stays a finding too.
    """
    old, new = before[EVENT_CHANGES].by_uid, after[EVENT_CHANGES].by_uid
    if not new:
        return Computed()
    rows: dict[str, EventChange] = {}
    reshaping, refused = Reshaping(before, after), []
    if any(readdressed_tables(reshaping)):
        rows = {uid: _after_renames(reshaping, old.get(uid), change) for uid, change in new.items()}
    for uid in (uid for uid in changed_keys(old, new) if uid in new):
        was, change = old.get(uid), rows.get(uid, new[uid])
        # A row that lacks these is refused for that.
        if not (change.table and change.key and change.how) or next(change.problems(), None):
            continue
        if not isinstance(effect := effect_of(after, change), Broken):
            key = after.tables[effect.table].key_text(after.by_uid(effect.table)[effect.uid])
            rows[uid] = replace(change, table=effect.table, key=key, column=effect.column)
        elif was is None and before[EVENTS].find(change.event) is None and _is_a_whole_game(before, after):
            continue
        elif was is None or _meaning(reshaped_change(reshaping, was)) != _meaning(new[uid]):
            refused.append(Problem(EVENT_CHANGES.name, uid, effect.column, effect.why, getattr(change, effect.column)))
    return Computed(
        {EVENT_CHANGES.name: {uid: row for uid, row in rows.items() if row != new[uid]}}, if_entered=refused
    )


def _is_a_whole_game(before: Snapshot, after: Snapshot) -> bool:
    """Other tables come with the calendar, as from a game's own workbook."""
    others = (name for name, table in after.tables.items() if table.module != NAME)
    return any(before.stored_rows(name) is not after.stored_rows(name) for name in others)


def carried_change(reshaping: Reshaping, change: EventChange) -> EventChange:
    """All that follows for a change that nobody has edited."""
    return _after_renames(reshaping, change, reshaped_change(reshaping, change))


def _meaning(change: EventChange) -> tuple[str, ...]:
    return change.table, change.key, change.column, change.how, change.value


def _after_renames(reshaping: Reshaping, was: EventChange | None, change: EventChange) -> EventChange:
    """As with references, an untouched cell follows its row, and a typed one means what it says."""
    if was is None or was.table not in reshaping.tables or (table := reshaping.after.tables.get(change.table)) is None:
        return change
    if change.key == was.key:
        change = replace(change, key=new_key(reshaping, was.table, was.key, table.name))
    column = table.column_by_name.get(change.column)
    if column and column.refers_to and change.how == SET and change.value == reshaped_change(reshaping, was).value:
        target = column.refers_to
        old_name = next((name for name, each in reshaping.tables.items() if each and each.name == target), target)
        with suppress(BadValue):
            value = read_value(column, change.value)
            keys = column.type.map_entries(lambda key: new_key(reshaping, old_name, str(key), target), value)
            change = _with_value(change, column, read_value(column, keys))
    return change


def _with_value(change: EventChange, column: Column, value: Value) -> EventChange:
    """What was typed stays, if it means that."""
    with suppress(BadValue):
        if read_value(column, change.value) == value:
            return change
    return replace(change, value=column.type.show(value))
