"""New rows that are given no place go after all others, in the order in which they are added."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from economy.changes.edits import Add, Edit, Update
from economy.tables.columns import Column
from economy.tables.row_order import RowOrder, places_between
from economy.tables.snapshot import Rows, Snapshot
from economy.tables.table import OwnRow, Row, Table
from economy.tables.values import LARGEST_WHOLE, Value


class Placing:
    def __init__(self, snapshot: Snapshot, edits: Sequence[Edit]) -> None:
        self._snapshot = snapshot
        self._positions = cache(_positions)
        self._unplaced: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._last: dict[str, int] = {}
        self._given: dict[str, int] = defaultdict(int)
        for edit in edits:
            if isinstance(edit, Add | Update) and edit.row_order:
                self._given[edit.table] = max(self._given[edit.table], edit.row_order[0])

    def fields(self, table: Table[Row], edit: Add, values: Mapping[str, Value]) -> dict[str, Any]:
        """What an own table's new row needs to stand in its place. Positions wait for `fill_positions`."""
        if not table.own:
            for column in self._positions(table):
                if column.name not in values:
                    self._unplaced[table.name, column.name].append(edit.uid)
            return {}
        if edit.row_order:
            return {"row_order": edit.row_order}
        if table.name not in self._last:
            rows = self._snapshot.by_uid(table.name).values()
            last = max((row.row_order for row in rows if isinstance(row, OwnRow)), default=())
            self._last[table.name] = max((*last[:1], self._given[table.name]))
        self._last[table.name] += 1
        return {"row_order": (self._last[table.name],)}

    def fill_positions(self, edited: Mapping[str, dict[str, Row | None]]) -> None:
        for (name, column), uids in self._unplaced.items():
            table, rows = self._snapshot.tables[name], edited[name]
            last: dict[Value, int] = defaultdict(int)
            for row in filter(None, {**self._snapshot.by_uid(name), **rows}.values()):
                last[_group(table, row)] = max(last[_group(table, row)], getattr(row, column))
            for row in filter(None, map(rows.get, uids)):
                position = last[_group(table, row)] = min(last[_group(table, row)] + 1, LARGEST_WHOLE)
                rows[row.uid] = table.make_row({column: position}, base=row)


def _positions(table: Table[Row]) -> list[Column]:
    return [column for column in table.columns if column.is_position]


def _group(table: Table[Row], row: Row) -> Value:
    return getattr(row, table.placed_within) if table.placed_within else None


def places_above(rows: Rows[Row], wishes: Mapping[str, str | None]) -> dict[str, RowOrder]:
    """By uid, a place directly above the row that each wishes for, or last. Those for one spot keep their order."""
    staying = [row for row in rows if row.uid not in wishes and isinstance(row, OwnRow)]
    spots = {row.uid: at for at, row in enumerate(staying)}
    by_spot = defaultdict(list)
    for uid, below in wishes.items():
        by_spot[spots.get(below or "", len(staying))].append(uid)
    around = [None, *(row.row_order for row in staying), None]
    places: dict[str, RowOrder] = {}
    for at, uids in by_spot.items():
        places.update(zip(uids, places_between(around[at], around[at + 1], len(uids)), strict=True))
    return places
