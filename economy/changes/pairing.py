"""Which rows of several snapshots are the same row."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Key, Row, fold_key


@dataclass(frozen=True)
class Pointer:
    """A reference by its target's identity, so that renaming the target does not change it."""

    identity: str
    spelling: Any = field(compare=False)


class Pairing:
    """Gives each row an identity that it has in all of the snapshots. The first snapshot is the oldest.

    That is its uid, so a rename is a change. A row that no earlier snapshot has takes the identity of an earlier
    one's row with the same key: it was added on both sides, or deleted and entered again.
    """

    def __init__(self, *snapshots: Snapshot) -> None:
        self.snapshots = snapshots
        self._adopted: dict[str, list[dict[str, str]]] = {}
        self._rows: dict[str, list[Mapping[str, Row]]] = {}
        self.comparable_rows = cache(self._comparable_rows)

    def rows(self, table: str) -> list[Mapping[str, Row]]:
        """Each snapshot's rows by identity."""
        if table not in self._rows:
            stored = [snapshot.by_uid(table) for snapshot in self.snapshots]
            self._rows[table] = [
                {adopted.get(uid, uid): row for uid, row in rows.items()} if adopted else rows
                for rows, adopted in zip(stored, self._adoptions(table), strict=True)
            ]
        return self._rows[table]

    def identity(self, index: int, table: str, row: Row) -> str:
        return self._adoptions(table)[index].get(row.uid, row.uid)

    def _comparable_rows(self, index: int, table_name: str) -> Mapping[str, Row]:
        """Rows by identity, with that as their uid and with Pointers for references."""
        table = self.snapshots[index].tables[table_name]
        references = [column for column in table.columns if column.refers_to]
        rows = self.rows(table_name)[index]
        if not references and not self._adoptions(table_name)[index]:
            return rows

        def comparable(identity: str, row: Row) -> Row:
            cells = {each.name: self.cell(index, each, row) for each in references if each.of(row) is not None}
            row = table.make_row(cells, base=row) if cells else row
            return row if row.uid == identity else replace(row, uid=identity)

        return {identity: comparable(identity, row) for identity, row in rows.items()}

    def cell(self, index: int, column: Column, row: Row) -> Any:
        if not (name := column.refers_to):
            return column.of(row)
        find = self.snapshots[index].rows(name).find
        return column.type.map_entries(
            lambda key: Pointer(self.identity(index, name, target), key) if (target := find(key)) else key,
            column.of(row),
        )

    def _key(self, index: int, table: str, row: Row) -> Key:
        """Without a key, rows are the same if all of their data is."""
        own = self.snapshots[index].tables[table]
        if not own.key_columns:
            return tuple(sorted(row.extra.items()))
        return fold_key(*[self.cell(index, column, row) for column in own.key_columns])

    def _in_order(self, index: int, table: str, uids: Iterable[str]) -> list[Row]:
        """Equal rows of a table without a key pair off from the top."""
        rows = self.snapshots[index].by_uid(table)
        return sorted(map(rows.__getitem__, uids), key=lambda row: (getattr(row, "row_order", ()), row.uid))

    def _adoptions(self, table: str) -> list[dict[str, str]]:
        """For each snapshot, the uids that stand for another identity."""
        if table in self._adopted:
            return self._adopted[table]
        stored = [snapshot.by_uid(table) for snapshot in self.snapshots]
        adoptions: list[dict[str, str]] = []
        for index, rows in enumerate(stored):
            newcomers = set(rows).difference(*stored[:index]) if index else set()
            adopted = {uid: identity for each in adoptions for uid, identity in each.items() if uid in rows}
            for earlier in range(index if newcomers else 0):
                taken = rows.keys() | adopted.values()
                free: dict[Key, deque[str]] = defaultdict(deque)
                for row in self._in_order(earlier, table, stored[earlier].keys() - rows.keys()):
                    identity = adoptions[earlier].get(row.uid, row.uid)
                    # A row of the oldest snapshot goes by its key there: another side's rename does not count.
                    if identity not in taken and (earlier == 0 or identity not in stored[0]):
                        free[self._key(earlier, table, row)].append(identity)
                for row in self._in_order(index, table, newcomers - adopted.keys()) if free else ():
                    candidates = free.get(self._key(index, table, row))
                    # A later snapshot that has both shows that they are two rows.
                    if candidates and not any(
                        row.uid in each and candidates[0] in each for each in stored[index + 1 :]
                    ):
                        adopted[row.uid] = candidates.popleft()
            adoptions.append(adopted)
        self._adopted[table] = adoptions
        return adoptions
