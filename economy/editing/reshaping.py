"""What happens to the items when a team's columns, categories or rarities change."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from economy.columns import Column, Value
from economy.editing.edits import Problem
from economy.messages import Message, excerpt
from economy.numbers import BadValue
from economy.schema.shop import ITEMS, Item
from economy.schema.team import ADDED_CHOICES, CUSTOM_COLUMNS, SHAPING_TABLES
from economy.snapshot import Snapshot
from economy.tables import Table
from economy.values import read_value, show_value


def reshape_items(before: Snapshot, after: Snapshot) -> Snapshot:
    """Carries renames along, drops deleted columns, and converts the values that fit a column's new type."""
    if not _reshaped(before, after):
        return after
    columns = after.tables[ITEMS.name].column_by_name
    column_names = _new_names(before, after, CUSTOM_COLUMNS)
    choice_names = {column: _new_names(before, after, table) for column, table in ADDED_CHOICES.items()}

    def reshaped(item: Item) -> Item:
        extra = {}
        for name, value in item.extra.items():
            if (column := columns.get(column_names.get(name) or "")) is not None:
                target = after[ITEMS].find(show_value(value)) if column.refers_to else None
                extra[column.name] = target.id if target else _converted(column, value)
                if extra[column.name] == column.default:
                    del extra[column.name]
        unconfirmed = tuple(filter(None, (column_names.get(name, name) for name in item.unconfirmed)))
        return replace(
            item,
            extra=extra,
            unconfirmed=unconfirmed,
            source="designed" if item.unconfirmed and not unconfirmed else item.source,
            category=choice_names["category"].get(item.category) or item.category,
            rarity=choice_names["rarity"].get(item.rarity) or item.rarity,
        )

    return after.with_rows({ITEMS.name: {uid: reshaped(item) for uid, item in after[ITEMS].by_uid.items()}})


def unfit_item_problems(before: Snapshot, after: Snapshot, known: Sequence[Problem]) -> Iterator[Problem]:
    """Each item cell that does not fit its column's new definition."""
    if not _reshaped(before, after):
        return
    reported = {(problem.uid, problem.column) for problem in known}
    old_columns = before.tables[ITEMS.name].column_by_name
    for column in after.tables[ITEMS.name].columns:
        if column == old_columns.get(column.name):
            continue
        for item in after[ITEMS].by_uid.values():
            try:
                value = read_value(column, show_value(column.of(item)))
                # Changed rows have their references checked anyway.
                unchanged = column.refers_to and item.same_as(before[ITEMS].by_uid.get(item.uid))
                if unchanged and value is not None and not after[ITEMS].find(value):
                    raise BadValue(Message("{table} has no “{key}”.", table=ITEMS.title, key=excerpt(value)))
            except BadValue as bad:
                if (item.uid, column.name) not in reported:
                    message = Message("{item}: {problem}", item=item.id, problem=bad.message)
                    yield Problem(ITEMS.name, item.uid, column.name, message, column.of(item))


def _reshaped(before: Snapshot, after: Snapshot) -> bool:
    return any(before.rows(name) is not after.rows(name) for name in SHAPING_TABLES)


def _new_names(before: Snapshot, after: Snapshot, table: Table[Any]) -> dict[str, str | None]:
    """Each old name's new spelling, or None when it is gone."""
    successors = {row.name: after[table].by_uid.get(row.uid) or after[table].find(row.name) for row in before[table]}
    return {name: successor.name if successor else None for name, successor in successors.items()}


def _converted(column: Column, value: Value) -> Value:
    # A value that does not convert stays, so that the same batch can overwrite it or else be refused.
    with suppress(BadValue):
        return read_value(column, show_value(value))
    return value
