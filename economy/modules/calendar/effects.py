"""What a row of `event_changes` means: the cell or row that it names, and its value in that column's type."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from economy.changes.cell_addresses import row_keyed
from economy.formulas.cells import as_reference
from economy.formulas.names import column_called, table_called
from economy.formulas.operands import as_text, meaning_of
from economy.formulas.syntax import BadFormula
from economy.formulas.tables import CONSTANTS
from economy.modules.calendar.tables import EVENT_CHANGES, NAME, ONLY, PERCENT, EventChange
from economy.tables.caching import cached
from economy.tables.columns import Column, read_value
from economy.tables.patches import flattened
from economy.tables.row_caching import per_row
from economy.tables.snapshot import Snapshot
from economy.tables.table import PROVENANCE, Row, Table, fold_key
from economy.tables.values import Value
from economy.text.messages import Explained, Message, excerpt
from economy.text.numbers import BadValue, read_number

_MOST_PERCENT = 1_000_000


class Effect(NamedTuple):
    table: str
    uid: str
    # Empty for `only`.
    column: str
    how: str
    # The cell's new value, or the percent as a Fraction.
    value: Any = None


class Broken(NamedTuple):
    """Why a change means nothing, and its own column that is at fault."""

    column: str
    why: Message


def effect_of(snapshot: Snapshot, change: EventChange) -> Effect | Broken:
    at_fault = "table"
    try:
        table = snapshot.tables.get(change.table) or table_called(snapshot, change.table)
        _require_changeable(table)
        at_fault = "key"
        row = row_keyed(snapshot, table, change.key)
        if change.how == ONLY:
            _require_removable(table, row)
            return Effect(table.name, row.uid, "", ONLY)
        at_fault = "column"
        column = table.column_by_name.get(change.column) or column_called(snapshot, table.name, change.column).column
        _require_changeable(table, column)
        if change.how == PERCENT:
            _require_number(table, column, row)
        at_fault = "value"
        value = _percent(change.value) if change.how == PERCENT else _value(snapshot, column, change.value)
    except BadFormula as bad:
        return Broken(at_fault, bad.problem)
    except Explained as bad:
        return Broken(at_fault, bad.message)
    return Effect(table.name, row.uid, column.name, change.how, value)


# By the uid of each change.
effects = per_row(EVENT_CHANGES)(effect_of)


@cached
def effects_by_event(snapshot: Snapshot) -> Mapping[str, frozenset[Effect]]:
    """By id, without the broken changes. An event that changes nothing is left out."""
    found: dict[str, set[Effect]] = defaultdict(set)
    changes = flattened(snapshot[EVENT_CHANGES].by_uid)
    for uid, effect in effects(snapshot).items():
        if isinstance(effect, Effect):
            found[changes[uid].event].add(effect)
    return {event: frozenset(own) for event, own in found.items()}


@cached
def limited_rows(snapshot: Snapshot) -> Mapping[tuple[str, str], tuple[str, ...]]:
    """By table and uid, the ids of the events during any of which the row exists."""
    found: dict[tuple[str, str], tuple[str, ...]] = defaultdict(tuple)
    for event, own in sorted(effects_by_event(snapshot).items(), key=lambda each: each[0].lower()):
        for effect in (each for each in own if each.how == ONLY):
            found[effect.table, effect.uid] += (event,)
    return dict(found)


def why_not_changeable(table: Table[Row], column: Column | None = None) -> Message | None:
    # The constants are among the tables that set the game up, but only hold values.
    if table.name != CONSTANTS.name and (table.module == NAME or not table.customisable):
        return Message("{table} sets the game up, so an event cannot change it.", table=table.title)
    if column and column.key:
        return Message("{column} is part of the key, so an event cannot change it.", column=column.label)
    if column and column.name in PROVENANCE:
        return Message("{column} is for the team, so an event cannot change it.", column=column.label)
    return None


def rounded_down_to(row: Row, column: Column, value: Value) -> Fraction | None:
    """What a percent's result must be a multiple of, where the cell holds real money."""
    if smallest := row.smallest_amount(column.name):
        return smallest
    coin = column.type.smallest_coin
    # A price that is already finer than a cent is meant to be.
    return coin if coin and not (column.type.operand(value) or 0) % coin else None


def scaled(table: Table[Row], row: Row, column: Column, value: Value, percents: Sequence[Fraction]) -> Value:
    """An empty cell stays empty. Raises BadValue where the column cannot hold the result."""
    smallest = rounded_down_to(row, column, value)
    if smallest and percents and (number := column.type.operand(value)) is not None:
        # Down, so that a player who pays money gets at least the cut that was promised.
        exact = number * prod(percent / 100 for percent in percents)
        return read_value(column, column.type.from_number(exact // smallest * smallest))
    for percent in percents:
        value = _scaled_once(table, column, value, percent)
    return value


def _scaled_once(table: Table[Row], column: Column, value: Value, percent: Fraction) -> Value:
    if table.name == CONSTANTS.name:
        return as_text(_constant_number(value) * percent / 100)
    if (number := column.type.operand(value)) is None:
        return value
    exact = number * percent / 100
    if column.type.step == 1:
        exact = int(exact + Fraction(1 if exact >= 0 else -1, 2))
    return read_value(column, column.type.from_number(exact.numerator if exact.denominator == 1 else exact))


def _require_changeable(table: Table[Row], column: Column | None = None) -> None:
    if objection := why_not_changeable(table, column):
        raise BadValue(objection)


def _require_removable(table: Table[Row], row: Row) -> None:
    for values in table.permanent_rows:
        if table.key_of(row) == fold_key(*(values[column.name] for column in table.key_columns)):
            raise BadValue(Message("“{key}” must always exist. Change its value instead.", key=table.key_text(row)))


def _require_number(table: Table[Row], column: Column, row: Row) -> None:
    if table.name == CONSTANTS.name:
        _constant_number(column.of(row))
    elif not column.type.is_amount:
        message = Message(
            "A percent needs a number, and {column} is of the type “{type}”. Use “set” instead.",
            column=column.label,
            type=Message("Reference") if column.refers_to else column.type.called.label,
        )
        raise BadValue(message)


def _constant_number(value: Value) -> int | Fraction:
    number = meaning_of(str(value))
    if isinstance(number, bool) or not isinstance(number, int | Fraction):
        raise BadValue(Message("A percent needs a number, and “{value}” is none.", value=excerpt(value)))
    return number


def _percent(text: str) -> Fraction:
    typed = text.strip()
    signed = typed.startswith(("+", "-", "−"))
    number = read_number(typed, whole=False, unit="percent") if typed and not signed else Decimal(-1)
    if not 0 <= number <= _MOST_PERCENT:
        message = Message(
            "“{value}” is not a percent from 0 to {most:,} without a sign. For 20% off, write 80.",
            value=excerpt(text),
            most=_MOST_PERCENT,
        )
        raise BadValue(message)
    return Fraction(number)


def _value(snapshot: Snapshot, column: Column, text: str) -> Value:
    value = read_value(column, text)
    return as_reference(snapshot, column, value) if column.refers_to else value
