"""Where a definition is more than a row: a table stands for its columns and rows, and a column for its cells."""

from collections.abc import Mapping
from typing import Any

from economy.changes.merge.computed_cells import formulas_changed
from economy.changes.pairing import Pairing, Pointer
from economy.formulas.order import computed_columns, following
from economy.tables.defined_columns import ColumnsOf
from economy.tables.definitions import ColumnDefinition
from economy.tables.own_tables import OWN_COLUMNS, OWN_TABLES
from economy.tables.table import Row, Table
from economy.tables.values import LONGEST_TEXT, show_value


def contents_changed(given: Pairing, table: Table[Row], identity: str, side: int) -> bool:
    """Whether this side has worked on what would go with the definition, which the other side has deleted."""
    versions: list[Any] = [given.rows(table.name)[index][identity] for index in (0, side)]
    base, snapshot = given.snapshots[0], given.snapshots[side]
    if table.name == OWN_TABLES.name:
        old, new = (_columns(given, index, identity) for index in (0, side))
        rewritten = formulas_changed(base, snapshot, versions[1].name)
        return rewritten or old != new or _data(given, 0, versions[0].name) != _data(given, side, versions[1].name)
    if not isinstance(table.defines, ColumnsOf):
        return False
    was, owner = map(table.defines.owner, versions)
    name, column = versions[0].name, snapshot.tables[owner].column_by_name[versions[1].name]
    # Rows that were deleted and entered again are found by key, unless their table has been renamed.
    before, after = (
        given.rows(owner)[index] if was == owner else given.snapshots[index].by_uid(each)
        for index, each in ((0, was), (side, owner))
    )
    computed = computed_columns(snapshot)
    return formulas_changed(base, snapshot, owner, column.name) or any(
        column.of(row) != (before[each].extra.get(name, column.blank) if each in before else column.default)
        for each, row in after.items()
        if column.name not in following(computed, owner, row)
    )


def _columns(given: Pairing, index: int, table_identity: str) -> Mapping[str, object]:
    columns = given.comparable_rows(index, OWN_COLUMNS.name)
    return {each: OWN_COLUMNS.data_of(row) for each, row in columns.items() if owner_of(row) == table_identity}


def _data(given: Pairing, index: int, table_name: str) -> Mapping[str, object]:
    """With Pointers, since a reference that has followed a rename is no work on its row."""
    rows = Pairing(given.snapshots[index]).comparable_rows(0, table_name)
    computed = computed_columns(given.snapshots[index])
    if table_name not in computed:
        return {uid: row.extra for uid, row in rows.items()}
    return {uid: _without(row.extra, following(computed, table_name, row)) for uid, row in rows.items()}


def _without(cells: Mapping[str, object], names: frozenset[str]) -> Mapping[str, object]:
    return {name: value for name, value in cells.items() if name not in names}


def owner_of(comparable: Row) -> str | None:
    """For the definition of an own table's column, the identity of that table."""
    owner = getattr(comparable, "table", None) if isinstance(comparable, ColumnDefinition) else None
    return owner.identity if isinstance(owner, Pointer) else None


def choices_of_both(base: Row | None, ours: Row, theirs: Row) -> tuple[str, ...] | None:
    """Of an open choice column to which each side has only added words, as importing a file does."""
    old = base.choices if isinstance(base, ColumnDefinition) else ()
    sides = [row.choices for row in (ours, theirs) if isinstance(row, ColumnDefinition) and row.takes_new_choices]
    if len(sides) < 2 or any(tuple(word for word in side if word in old) != old for side in sides):
        return None
    mine, other = sides
    # As in a file, their new word is our new word in another case.
    added = {word.lower() for word in mine if word not in other}
    words = (*mine, *(word for word in other if word not in mine and word.lower() not in added))
    return words if len(show_value(words)) <= LONGEST_TEXT else None
