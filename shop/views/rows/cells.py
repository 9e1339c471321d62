"""A cell as a row's page shows it: a reference by the names of its rows."""

from dataclasses import dataclass

from economy.tables.columns import Column
from economy.tables.row_names import built_in_table_behind, name_behind
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import show_value
from economy.tables.wording import worded
from economy.text.messages import Wording


@dataclass(frozen=True)
class Target:
    key: str
    name: Wording
    # None where the reference points nowhere.
    row: Row | None


@dataclass(frozen=True)
class Cell:
    column: Column
    text: Wording
    targets: list[Target]
    more_targets: int


def cell_of(snapshot: Snapshot, table: Table[Row], row: Row, column: Column, most_targets: int) -> Cell:
    target = column.refers_to or ""
    keys = [key for key in column.entries(row) if target and not built_in_table_behind(snapshot, target, key)]
    targets = [
        Target(show_value(key), name_behind(snapshot, target, key) or "", snapshot.rows(target).find(key))
        for key in keys[:most_targets]
    ]
    return Cell(column, worded(column.of(row), column, table), targets, len(keys) - len(targets))
