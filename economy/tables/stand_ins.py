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
    """A module's part: what an empty cell stands for. An event's discount starts from the lowest."""

    table: Table[Any]
    column: str
    # A row's lowest and highest number.
    limits: Callable[[Snapshot, Any], tuple[int, int] | None]
    # Which numbers those are, and what is lost by filling the cell.
    about: Message
    # The same beside one cell that an event fills, and what to do so that two sales go together.
    in_event: Message


def stand_in_for(snapshot: Snapshot, table: Table[Row], column: Column) -> StandIn | None:
    parts = snapshot.parts(StandIn)
    return next((part for part in parts if (part.table.name, part.column) == (table.name, column.name)), None)


def standing_in(snapshot: Snapshot, table: Table[Row], row: Row, column: Column) -> tuple[int, int] | None:
    part = stand_in_for(snapshot, table, column)
    return part.limits(snapshot, row) if part else None
