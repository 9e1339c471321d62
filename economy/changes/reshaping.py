"""What happens to a table's rows when a team's columns or choices for it change."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse, product
from typing import Any

from economy.changes.edits import Problem
from economy.tables.columns import Column, read_value
from economy.tables.definitions import ChoicesOf, ColumnsOf
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import Value, show_value
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue


def reshaped_tables(before: Snapshot, after: Snapshot) -> list[Table[Row]]:
    """Those whose definitions are not the same rows in both."""
    changed = (
        after.declared.tables[name] for name in after.declared.defining if before.rows(name) is not after.rows(name)
    )
    names = (table.defines.table for table in changed if isinstance(table.defines, ColumnsOf | ChoicesOf))
    return [after.tables[name] for name in dict.fromkeys(names)]


def reshape_rows(before: Snapshot, after: Snapshot) -> Snapshot:
    """Carries renames along, drops deleted columns, and converts the values that fit a column's new type."""
    return after.with_rows({table.name: _reshaped(before, after, table) for table in reshaped_tables(before, after)})


def _reshaped(before: Snapshot, after: Snapshot, table: Table[Row]) -> dict[str, Row]:
    custom_columns = after.schema.custom_columns(table.name)
    column_names = _new_names(before, after, custom_columns) if custom_columns else {}
    choice_names = {
        column: _new_names(before, after, choices)
        for column, choices in after.schema.custom_choices(table.name).items()
    }

    def reshaped(row: Row) -> Row:
        extra = {}
        for name, value in row.extra.items():
            if (column := table.column_by_name.get(column_names.get(name) or "")) is not None:
                extra[column.name] = _converted(after, column, value)
                if extra[column.name] == column.default:
                    del extra[column.name]
        unconfirmed = tuple(filter(None, (column_names.get(name, name) for name in row.unconfirmed)))
        choices: dict[str, Any] = {
            column: word for column, names in choice_names.items() if (word := names.get(getattr(row, column)))
        }
        source = "designed" if row.unconfirmed and not unconfirmed else row.source
        return replace(row, extra=extra, unconfirmed=unconfirmed, source=source, **choices)

    return {uid: reshaped(row) for uid, row in after[table].by_uid.items()}


def unfit_row_problems(before: Snapshot, after: Snapshot, known: Sequence[Problem]) -> Iterator[Problem]:
    """Each cell that does not fit its column's new definition."""
    reported = {(problem.uid, problem.column) for problem in known}
    for table in reshaped_tables(before, after):
        old_columns = before.tables[table.name].column_by_name
        changed = [column for column in table.columns if column != old_columns.get(column.name)]
        for column, row in product(changed, after[table].by_uid.values()):
            try:
                value = read_value(column, show_value(column.of(row)))
                # Changed rows have their references checked anyway.
                if column.refers_to and row.same_as(before[table].by_uid.get(row.uid)):
                    targets = after.rows(column.refers_to)
                    for key in filterfalse(targets.find, column.type.entries(value)):
                        raise BadValue(Message("{table} has no “{key}”.", table=targets.table.title, key=excerpt(key)))
            except BadValue as bad:
                if (row.uid, column.name) not in reported:
                    message = Message("{item}: {problem}", item=table.key_text(row), problem=bad.message)
                    yield Problem(table.name, row.uid, column.name, message, column.of(row))


def _new_names(before: Snapshot, after: Snapshot, table: Table[Any]) -> dict[str, str | None]:
    """Each old name's new spelling, or None when it is gone."""
    successors = {row.name: after[table].by_uid.get(row.uid) or after[table].find(row.name) for row in before[table]}
    return {name: successor.name if successor else None for name, successor in successors.items()}


def _converted(after: Snapshot, column: Column, value: Value) -> Any:
    # A value that does not convert stays, so that the same batch can overwrite it or else be refused.
    with suppress(BadValue):
        value = read_value(column, show_value(value))
    if not column.refers_to:
        return value
    targets = after.rows(column.refers_to)
    spelling = targets.table.key_columns[0].of
    return column.type.map_entries(lambda key: spelling(row) if (row := targets.find(key)) else key, value)
