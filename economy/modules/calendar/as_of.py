"""Edits that are made as of an event, turned into the event's changes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal

from economy.changes import Add, Delete, Edit, Problem, Put, Refused, Update, plan_edits
from economy.formulas.order import computed_columns
from economy.formulas.tables import CONSTANTS
from economy.modules.calendar.effects import Broken, Effect, effect_of, limited_rows, scaled, why_not_changeable
from economy.modules.calendar.tables import EVENT_CHANGES, ONLY, PERCENT, SET, Event, EventChange
from economy.tables.columns import Column, read_value
from economy.tables.snapshot import Snapshot
from economy.tables.stand_ins import standing_in
from economy.tables.table import Row, Table
from economy.tables.values import Value, show_value
from economy.text.messages import Message
from economy.text.names import name_of
from economy.text.numbers import BadValue

_PERCENTAGE = re.compile(r"\s*([-−+×x*])\s*(\d{1,9}(?:\.\d{1,12})?)\s*[%％]\s*")


def change_of(usual: Snapshot, event: Event, table: Table[Row], row: Row, column: str = "") -> EventChange | None:
    """Without a column, the change that makes the row exist."""
    return usual[EVENT_CHANGES].find(event.id, table.name, table.key_text(row), column)


def belongs_to(usual: Snapshot, event: Event, table: Table[Row], uid: str) -> bool:
    """No player meets the row outside this event, so its usual values are the event's."""
    return limited_rows(usual).get((table.name, uid)) == (event.id,)


def limiting_edit(event: Event, table: Table[Row], row: Row) -> Add:
    return Add(EVENT_CHANGES.name, {"event": event.id, "table": table.name, "key": table.key_text(row), "how": ONLY})


def takes_percent(table: Table[Row], column: Column) -> bool:
    return not column.key and (column.type.is_amount or (table.name, column.name) == (CONSTANTS.name, "value"))


def typed_percent(table: Table[Row], column: Column, raw: object) -> Decimal | None:
    """`-20%` and `×80%` are both 80. In a cell that may itself hold a percentage, `-20%` is a value."""
    if not (isinstance(raw, str) and takes_percent(table, column) and (typed := _PERCENTAGE.fullmatch(raw))):
        return None
    sign, number = typed[1], Decimal(typed[2])
    if sign in "×x*":
        return number
    if column.type.unit == "percent" or not column.type.is_amount:
        return None
    return 100 + number if sign == "+" else 100 - number


def _sign_missing(table: Table[Row], column: Column, raw: object) -> Message | None:
    """For `30%` in a cell that can hold no percentage, where a sale must have been meant."""
    if column.type.is_percentage or not isinstance(raw, str):
        return None
    if (percent := typed_percent(table, column, f"×{raw}")) is None:
        return None
    try:
        read_value(column, raw)
    except BadValue:
        return Message(
            "Give the percent a sign. Type -{percent}% to take that much off, or x{percent}% to leave that much.",
            percent=_written(percent),
        )
    return None


def event_edits(usual: Snapshot, seen: Snapshot, event: Event, edits: Sequence[Edit]) -> list[Edit]:
    """`edits` are of `seen`, the tables as of the event. Raises Refused, with the problems at those cells."""
    return _Rewriter(usual, seen, event).rewritten(edits)


class _Rewriter:
    def __init__(self, usual: Snapshot, seen: Snapshot, event: Event) -> None:
        self.usual, self.seen, self.event = usual, seen, event
        self.problems: list[Problem] = []
        # By table, uid and column, the cells in which a percentage was typed.
        self.percents: dict[tuple[str, str, str], Decimal] = {}

    def rewritten(self, edits: Sequence[Edit]) -> list[Edit]:
        plain = [self._plain(edit) for edit in edits if self._is_allowed(edit)]
        self._raise_problems()
        # So a value is read, and a colleague's edit is noticed, exactly as in the usual data.
        after = plan_edits(self.seen, plain).after
        stored = [each for edit in plain for each in self._stored(edit, after)]
        self._raise_problems()
        return stored

    def _is_allowed(self, edit: Edit) -> bool:
        table, name = self.usual.tables.get(edit.table), name_of(self.event)
        if table is None:
            return True
        if why_not_changeable(table) or isinstance(edit, Put):
            message = Message("An event cannot change {table}. Go back to the usual data for that.", table=table.title)
        elif edit.uid not in self.usual[table].by_uid:
            return True
        elif isinstance(edit, Delete) and not change_of(self.usual, self.event, table, self._row(edit)):
            message = Message(
                "{event} cannot take a row away. It can change the row's cells, or add a row for a while.", event=name
            )
        elif isinstance(edit, Update) and edit.row_order and not belongs_to(self.usual, self.event, table, edit.uid):
            message = Message("An event cannot move a row. Go back to the usual data for that.")
        else:
            return True
        self.problems.append(Problem(edit.table, edit.uid, None, message))
        return False

    def _plain(self, edit: Edit) -> Edit:
        """With each percentage as the value that it makes."""
        if not isinstance(edit, Update) or not (row := self.usual.by_uid(edit.table).get(edit.uid)):
            return edit
        table, values = self.usual.tables[edit.table], dict(edit.values)
        for name, raw in edit.values.items():
            column = table.column_by_name.get(name)
            if column is None:
                continue
            if (percent := typed_percent(table, column, raw)) is None:
                if question := _sign_missing(table, column, raw):
                    self.problems.append(Problem(table.name, row.uid, name, question, raw))
                continue
            try:
                if percent < 0:
                    raise BadValue(Message("An event cannot take off more than 100%."))
                effect = self._effect(table, row, column, PERCENT, _written(percent))
                if (value := column.of(row)) is not None:
                    self.percents[table.name, row.uid, name] = percent
                elif limits := standing_in(self.seen, table, row, column):
                    value = limits[0]  # A percent would leave the cell empty, so its result is kept.
                else:
                    raise BadValue(Message("The cell is usually empty, so a percentage changes nothing. Type a value."))
                values[name] = scaled(table, row, column, value, [effect.value])
            except BadValue as bad:
                self.problems.append(Problem(table.name, row.uid, name, bad.message, raw))
        return replace(edit, values=values)

    def _stored(self, edit: Edit, after: Snapshot) -> Iterable[Edit]:
        table = self.usual.tables[edit.table]
        if isinstance(edit, Add | Put):
            return edit, limiting_edit(self.event, table, after[table].by_uid[edit.uid])
        if edit.uid not in self.usual[table].by_uid:
            return ()
        if isinstance(edit, Update):
            return self._updated(table, edit, after)
        names = ("", *table.column_by_name)
        own = filter(None, (change_of(self.usual, self.event, table, self._row(edit), name) for name in names))
        row_too = [Delete(table.name, edit.uid)] if belongs_to(self.usual, self.event, table, edit.uid) else []
        return *(Delete(EVENT_CHANGES.name, change.uid) for change in own), *row_too

    def _updated(self, table: Table[Row], edit: Update, after: Snapshot) -> Iterable[Edit]:
        row, was, now = self._row(edit), self.seen[table].by_uid[edit.uid], after[table].by_uid[edit.uid]
        is_own, computed = belongs_to(self.usual, self.event, table, row.uid), computed_columns(self.usual)
        direct: dict[str, object] = {}
        for name, raw in edit.values.items():
            column, change = table.column_by_name[name], change_of(self.usual, self.event, table, row, name)
            has_formula, percent = name in computed.get(table.name, ()), self.percents.get((table.name, row.uid, name))
            is_emptied = has_formula and column.type.is_empty(raw)
            follows = has_formula and name not in row.overrides
            is_usual = name not in now.overrides if follows else column.of(now) == column.of(row)
            wanted = None
            if percent is not None:
                wanted = None if percent == 100 else (PERCENT, _written(percent))
            elif column.of(now) == column.of(was) and not is_emptied:
                continue
            elif is_own:
                direct[name] = raw
            elif not is_emptied and not is_usual:
                wanted = SET, _spelt(column, column.of(now))
            try:
                if wanted:
                    yield self._changing(table, row, column, change, *wanted)
                elif change:
                    yield Delete(EVENT_CHANGES.name, change.uid)
            except BadValue as bad:
                self.problems.append(Problem(table.name, row.uid, name, bad.message, raw))
        if direct or edit.row_order:
            yield Update(table.name, row.uid, direct, row_order=edit.row_order)

    def _changing(
        self, table: Table[Row], row: Row, column: Column, change: EventChange | None, how: str, value: str
    ) -> Edit:
        self._effect(table, row, column, how, value)
        if change:
            return Update(EVENT_CHANGES.name, change.uid, {"how": how, "value": value})
        place = {"event": self.event.id, "table": table.name, "key": table.key_text(row), "column": column.name}
        return Add(EVENT_CHANGES.name, {**place, "how": how, "value": value})

    def _effect(self, table: Table[Row], row: Row, column: Column, how: str, value: str) -> Effect:
        key = table.key_text(row)
        change = EventChange(event=self.event.id, table=table.name, key=key, column=column.name, how=how, value=value)
        if isinstance(effect := effect_of(self.usual, change), Broken):
            raise BadValue(effect.why)
        return effect

    def _row(self, edit: Edit) -> Row:
        return self.usual.by_uid(edit.table)[edit.uid]

    def _raise_problems(self) -> None:
        if self.problems:
            raise Refused(self.problems)


def _written(percent: Decimal) -> str:
    return f"{percent.normalize():f}"


def _spelt(column: Column, value: Value) -> str:
    """A time keeps its offset, so that it stays the same moment if the game's zone changes."""
    is_moment = column.type.takes_dates and not column.type.is_list
    return show_value(value) if is_moment or value is None else column.type.show(value)
