"""What a module gives for a card of its own, and the pieces that such cards share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count
from typing import Any, ClassVar

from economy.changes import Add, Delete, Edit, Problem, Update
from economy.checks import Finding
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Wording
from economy.text.numbers import BadValue
from economy.text.short_numbers import is_large, with_exponent
from shop.views.base import Context
from shop.views.cards.entries import Entry, Texts, texts

# Of one group. The others stay as they are, and the grid has them.
MOST_LINES = 100
# In characters.
_BOX_WIDTH = 12


@dataclass
class Editing:
    """The edits that a card's changed entries come to."""

    edits: list[Edit] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # By a row's uid and one of its columns, the entry that its value came from. Without a column, that of any other.
    origins: dict[tuple[str | None, str | None], str] = field(default_factory=dict)

    @contextmanager
    def reading(self, entry: Entry) -> Iterator[None]:
        """Text that cannot be read becomes that entry's problem, and the other entries are still read."""
        try:
            yield
        except BadValue as bad:
            self.origins[entry.name, None] = entry.name
            self.problems.append(Problem("", entry.name, None, bad.message))

    def put(self, table: Table[Row], row: Row | None, values: Mapping[str, object] | None, origin: str = "") -> str:
        """Adds or updates the row or, for no values, deletes it. Gives its uid."""
        if values is None:
            self.edits += [Delete(table.name, row.uid)] if row else []
            return ""
        self.edits.append(Update(table.name, row.uid, values) if row else Add(table.name, values))
        self.origins[self.edits[-1].uid, None] = origin
        return self.edits[-1].uid

    def origin_of(self, problem: Problem) -> str:
        return self.origins.get((problem.uid, problem.column)) or self.origins.get((problem.uid, None), "")


class Card(ABC):
    # The page, which extends shop/cards/card.html, and the controls in it.
    template: ClassVar[str]
    fields_template: ClassVar[str]
    # The heading of each group of lines.
    groups: ClassVar[Mapping[str, Wording]]

    @abstractmethod
    def entries(self, snapshot: Snapshot) -> dict[str, Texts] | None:
        """What the draft holds. None when the card's row is not there, or not yet."""

    def first_entries(self, snapshot: Snapshot) -> dict[str, Texts] | None:
        """What a card for a new row starts with. None if it is for a row that should be there."""
        return None

    @abstractmethod
    def fields(self, snapshot: Snapshot) -> Mapping[str, Column]:
        """The entries that are not lines, by name."""

    @abstractmethod
    def editing(self, snapshot: Snapshot, entries: Sequence[Entry]) -> Editing: ...

    @abstractmethod
    def address(self, snapshot: Snapshot, **query: object) -> str:
        """The card's own or, if its row is not there, that of the page above it."""

    @abstractmethod
    def context(self, snapshot: Snapshot) -> Context: ...

    @abstractmethod
    def outcome(self, snapshot: Snapshot) -> Context:
        """What the card comes to in this snapshot, which may be a preview."""

    @abstractmethod
    def concerns(self, snapshot: Snapshot, finding: Finding) -> bool: ...

    def note(self, snapshot: Snapshot, entry: Entry) -> Wording:
        """The consequence that stands beside a line. It may raise BadValue for one that cannot be read."""
        return ""

    def deletion(self, snapshot: Snapshot) -> list[Edit]:
        return []


def cell_texts(column: Column, row: Row | None) -> Texts:
    return texts([typed_text(column, row)]) if row else ()


def typed_text(column: Column, row: Row) -> str:
    """1.2e26 rather than its 27 digits, of which a box shows only the first."""
    value = column.of(row)
    if not column.custom and isinstance(value, int) and is_large(value):
        exact = with_exponent(Decimal(value), len(str(value)))
        if len(exact) <= _BOX_WIDTH:
            return exact
    return column.type.show(value)


def free_slots(lines: Iterable[Any]) -> Iterator[int]:
    """After the last, so that a colleague's new line and this one both find room."""
    return count(max((line.slot for line in lines), default=0) + 1)
