"""What a merge cannot decide, and how a person answers it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from economy.tables.table import Row, Table
from economy.tables.values import Value
from economy.text.messages import Message


class Side(StrEnum):
    # The draft that is merged into.
    OURS = "ours"
    THEIRS = "theirs"


@dataclass(frozen=True)
class Typed:
    """A third value for a cell, as it was typed."""

    text: str


Answer = Side | Typed
# (table, the row's identity, column). A column of None is the whole row, or its absence.
Spot = tuple[str, str, str | None]


class ConflictKind(StrEnum):
    BOTH_CHANGED = "both-changed"
    BOTH_ADDED = "both-added"
    DELETED_AND_CHANGED = "deleted-and-changed"
    DANGLING = "dangling-reference"
    DUPLICATE = "duplicate-key"
    UNFIT = "unfit-value"


@dataclass(frozen=True)
class Conflict:
    kind: ConflictKind
    table: Table[Row]
    identity: str
    key: str
    column: str | None
    # The row in the base, in ours and in theirs.
    rows: tuple[Row | None, Row | None, Row | None]
    message: Message
    # What to take from each side, where that is not just this cell or row, and what that means in words.
    remedies: Mapping[Side, tuple[Spot, ...]] = field(default_factory=dict)
    outcomes: Mapping[Side, Message] = field(default_factory=dict)
    # None while it is open.
    answer: Answer | None = None
    # Why the answer that was given does not settle it.
    objection: Message | None = None

    @property
    def name(self) -> str:
        """What its answer is filed under."""
        return ":".join((self.kind, self.table.name, self.identity, self.column or ""))

    @property
    def row(self) -> Row | None:
        """None for a key that only the merge would put together."""
        base, ours, theirs = self.rows
        return ours or theirs or base

    @property
    def spots(self) -> set[Spot]:
        """The cells and rows that an answer decides, under each uid that they go by."""
        uids = {self.identity, *(row.uid for row in self.rows if row)}
        return {(self.table.name, uid, self.column) for uid in uids}.union(*self.remedies.values())

    @property
    def takes_typed_value(self) -> bool:
        column = self.table.column_by_name.get(self.column or "")
        return bool(column and not (column.key or column.refers_to or column.type.is_image or self.table.defines))

    def values(self) -> list[Value | dict[str, Value]]:
        """Base, ours and theirs: the cell, or all of the row's data. None where there is no such row."""
        if self.column is None:
            return [self.table.data_of(row) if row else None for row in self.rows]
        return [self.table.column_by_name[self.column].of(row) if row else None for row in self.rows]
