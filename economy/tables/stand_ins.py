"""Columns in which an empty cell does not mean nothing, but a number from elsewhere."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message


@dataclass(frozen=True)
class StandIn:
    """A module's part: the number from which an event's discount on an empty cell starts."""

    table: Table[Any]
    column: str
    number: Callable[[Snapshot, Any], int | None]
    # Which number that is, and what is lost by filling the cell.
    about: Message


def stand_in_for(snapshot: Snapshot, table: Table[Row], column: Column) -> StandIn | None:
    parts = snapshot.parts(StandIn)
    return next((part for part in parts if (part.table.name, part.column) == (table.name, column.name)), None)


def number_standing_in(snapshot: Snapshot, table: Table[Row], row: Row, column: Column) -> int | None:
    part = stand_in_for(snapshot, table, column)
    return part.number(snapshot, row) if part else None
