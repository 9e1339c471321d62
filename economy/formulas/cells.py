"""How a formula reads a draft. It reads by key wherever it can, so that a change reruns only the rows that read it."""

from collections.abc import Sequence
from itertools import pairwise

from economy.formulas.arithmetic import Exact, FormulaError, settled
from economy.formulas.key_order import neighbours
from economy.formulas.names import Path, TableColumn
from economy.formulas.operands import Operand, as_text, meaning_of
from economy.formulas.ranges import Range
from economy.formulas.tables import CONSTANTS
from economy.formulas.whole_columns import entries_of
from economy.tables.caching import cached
from economy.tables.columns import Column, read_value
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import Value
from economy.text.messages import Message, excerpt, joined
from economy.text.numbers import BadValue

# Dots through lists multiply.
_MOST_ENTRIES = 10_000


def cell(column: Column, row: Row) -> Operand:
    operand: Operand = column.type.operand(column.of(row))
    return operand


@cached
def constant(snapshot: Snapshot, name: str) -> Operand:
    row = snapshot[CONSTANTS].find(name)
    return meaning_of(row.value) if row else None


def along(snapshot: Snapshot, row: Row, path: Path) -> Operand:
    """The cell at the end of the dots. Behind an empty reference it is empty."""
    for step, following in pairwise(path):
        if (key := step.column.of(row)) is None:
            return None
        row = _row_with(snapshot, following.table, key)
    return cell(path[-1].column, row)


def entries_along(snapshot: Snapshot, row: Row, path: Path) -> Range:
    rows = [row]
    for step, following in pairwise(path):
        rows = [_row_with(snapshot, following.table, key) for each in rows for key in step.column.entries(each)]
        if len(rows) > _MOST_ENTRIES:
            raise FormulaError(Message("The dots lead to more than {limit:,} rows.", limit=_MOST_ENTRIES))
    return Range([operand for each in rows for operand in entries_of(snapshot, each, path[-1].column)])


def looked_up(snapshot: Snapshot, wanted: TableColumn, key: Sequence[Operand]) -> Operand:
    table = wanted.table
    try:
        parts = [as_cell(column, part) for column, part in zip(table.key_columns, key, strict=True)]
    except BadValue:
        raise _no_row(table, key) from None
    return cell(wanted.column, _row_with(snapshot, table, *parts))


def as_cell(column: Column, result: Operand) -> Value:
    """Raises BadValue where the column cannot hold it."""
    kind = column.type
    if kind.is_amount and (isinstance(result, bool) or (result is None and not _can_be_empty(column))):
        result = int(bool(result))
    if result is None or isinstance(result, str | bool):
        return read_value(column, result)
    number = settled(result)
    if kind.step == 1 and not isinstance(number, int):
        message = Message("{value} is not a whole number. Put the formula in ROUND( ).", value=_with_fraction(number))
        raise BadValue(message)
    return read_value(column, kind.from_number(number))


def as_reference(snapshot: Snapshot, column: Column, value: Value) -> Value:
    """In its target's spelling. Raises FormulaError where it must name a row and names none."""
    target = snapshot.tables[column.refers_to or ""]

    def spelt(key: Value) -> Value:
        row = snapshot[target].find(key) if column.may_dangle else _row_with(snapshot, target, key)
        return target.key_columns[0].of(row) if row else key

    return None if value is None else column.type.map_entries(spelt, value)


def _can_be_empty(column: Column) -> bool:
    return not column.required and column.default is None


def _with_fraction(number: Exact) -> str:
    return excerpt(text if "." in (text := as_text(number)) else f"{text}.…")


def row_before(snapshot: Snapshot, table: Table[Row], row: Row) -> Row | None:
    uid = neighbours(snapshot, table.name)[row.uid].before
    return snapshot[table].by_uid[uid] if uid else None


def _row_with(snapshot: Snapshot, table: Table[Row], *key: Value) -> Row:
    if (row := snapshot[table].find(*key)) is None:
        raise _no_row(table, [column.type.operand(part) for column, part in zip(table.key_columns, key, strict=True)])
    return row


def _no_row(table: Table[Row], key: Sequence[Operand]) -> FormulaError:
    shown = joined(*(excerpt(as_text(part)) for part in key), by="/")
    return FormulaError(Message("{table} has no “{key}”.", table=table.title, key=shown))
