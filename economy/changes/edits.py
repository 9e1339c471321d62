"""What a door may ask for, and how it is refused."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from economy.tables import new_uid
from economy.tables.columns import Column
from economy.tables.row_order import RowOrder
from economy.tables.table import Row
from economy.tables.values import Value
from economy.text.messages import Message


@dataclass(frozen=True, slots=True)
class Add:
    """A new row. Values are by column name, typed or as text; a column left out takes its default."""

    table: str
    values: Mapping[str, object]
    uid: str = field(default_factory=new_uid)
    # In an own table, where it stands. None is last.
    row_order: RowOrder | None = None
    # The columns that have read these values already. If they are still the table's, that is not done again.
    read_by: tuple[Column, ...] = field(default=(), compare=False, repr=False)
    # As in `Update`.
    overrides: Collection[str] | None = None


@dataclass(frozen=True, slots=True)
class Update:
    """New values for some cells. `seen` is what the editor was shown: a cell that has moved on is a conflict."""

    table: str
    uid: str
    values: Mapping[str, object]
    seen: Mapping[str, object] = field(default_factory=dict)
    # In an own table, where it moves to.
    row_order: RowOrder | None = None
    # All of the row's overridden columns; its other computed cells follow their formulas, whatever `values` says.
    # With None, a value that is not the formula's result overrides it, and an empty one follows it again.
    overrides: Collection[str] | None = None
    # A value that the cell has already counts too, and overrides a result that the batch has moved.
    insists: bool = False


@dataclass(frozen=True, slots=True)
class Delete:
    table: str
    uid: str
    seen: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Put:
    """A whole row exactly as given, its source included. This is how undo puts things back."""

    table: str
    row: Row
    # Otherwise its references stay as given, even where the same batch renames what they point at.
    follows_renames: bool = True

    @property
    def uid(self) -> str:
        return self.row.uid


Edit = Add | Update | Delete | Put


@dataclass(frozen=True, slots=True)
class Problem:
    """Why an edit is refused. `uid` leads back to the edit, for a new row too."""

    table: str
    uid: str | None
    column: str | None
    message: Message
    # What was entered.
    value: object = None
    # Set when someone else got there first; `current` is then what the cell holds now.
    conflict: bool = False
    current: Value = None
    # For a duplicate key, the row that has it too.
    other_uid: str | None = None


class Refused(Exception):
    """Nothing was changed, for all of these reasons."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems[0].message)
        self.problems = problems
