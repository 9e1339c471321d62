"""The rows that lead to a row: its children, its other users, and those that depend on it through them."""

from dataclasses import dataclass
from itertools import islice
from urllib.parse import urlencode

from economy.changes.dependents import Dependent, dependents, owner_column
from economy.tables.columns import Column
from economy.tables.row_caching import rows_by_value
from economy.tables.row_names import name_columns
from economy.tables.snapshot import Rows, Snapshot
from economy.tables.table import Row, Table
from shop.views.rows.cells import Cell, cell_of

_MOST_CHILDREN, _MOST_USERS, _MOST_FURTHER = 12, 6, 30
_MOST_COLUMNS, _MOST_TARGETS = 6, 3
# Further groups only say how many rows they have.
_MOST_LISTED_GROUPS = 12


@dataclass(frozen=True)
class Group:
    """The rows of one table that refer to the row in one column."""

    table: Table[Row]
    column: Column
    rows: Rows[Row]
    columns: list[Column]
    lines: list[tuple[Row, list[Cell]]]
    # The query with which the table's grid lists them all.
    filter: str

    @property
    def first_to_type(self) -> Column | None:
        """In a new child, whose grid fills in the parent."""
        return self.table.key_columns[1] if self.column is owner_column(self.table) else None


@dataclass(frozen=True)
class Users:
    children: list[Group]
    others: list[Group]
    further: list[Dependent]
    has_more_further: bool

    def holds(self, uid: str) -> bool:
        return any(uid in group.rows.by_uid for group in (*self.children, *self.others))


def users_around(snapshot: Snapshot, table: Table[Row], row: Row) -> Users:
    children: list[Group] = []
    others: list[Group] = []
    for user, column in snapshot.referring_columns(table.name):
        rows = rows_by_value(snapshot, user, column.name).get(table.key_of(row)[0]) or Rows(user, {})
        # With none yet, it is the way to add the first.
        if rows or (user.own and column is owner_column(user)):
            groups, most = (children, _MOST_CHILDREN) if column is owner_column(user) else (others, _MOST_USERS)
            groups.append(
                _group(snapshot, user, column, rows, table.key_text(row), most * (len(groups) < _MOST_LISTED_GROUPS))
            )
    indirect = (each for each in dependents(snapshot, table, row) if each.through or not each.column)
    further = list(islice(indirect, _MOST_FURTHER + 1))
    return Users(children, others, further[:_MOST_FURTHER], len(further) > _MOST_FURTHER)


def _group(snapshot: Snapshot, table: Table[Row], column: Column, rows: Rows[Row], key: str, most: int) -> Group:
    """Its columns are those that say which row it is, and then the first that are filled."""
    listed = list(islice(rows, most))
    naming = [*table.key_columns, *name_columns(table).present[:1]]
    filled = [each for each in table.data_columns if any(each.of(row) not in (None, "", ()) for row in listed)]
    telling = {each.name: each for each in (*naming, *filled) if each is not column and not each.prose}
    columns = list(telling.values())[:_MOST_COLUMNS] or [column]
    lines = [(row, [cell_of(snapshot, table, row, each, _MOST_TARGETS) for each in columns]) for row in listed]
    return Group(table, column, rows, columns, lines, urlencode({f"filter.{column.name}": f"={key}"}))
