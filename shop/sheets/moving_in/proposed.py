"""What is proposed for a sheet that becomes a table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from economy.tables.column_types import TypeDefinition
from economy.tables.values import Value
from economy.text.messages import Message
from economy.text.numbers import BadValue
from shop.sheets.cells import Line, Sheet
from shop.sheets.column_cells import ColumnCells, under
from shop.sheets.options import NewColumnCorrections
from shop.sheets.outline import Outline

_SAMPLES = 5


@dataclass
class ProposedColumn:
    # Its place in the sheet, from 0. Corrections go by this.
    index: int
    # As it is written, which may be empty or stand twice.
    header: str
    name: str
    cells: ColumnCells
    definition: TypeDefinition
    corrections: NewColumnCorrections
    help: str = ""
    # The tables whose keys its values would fit, though its header names none of them.
    suggested: list[str] = field(default_factory=list)
    # Why the designer should look at it.
    doubts: list[Message] = field(default_factory=list)

    @property
    def type(self) -> str:
        return self.definition.type

    @property
    def entry_type(self) -> str:
        return self.definition.entry_type or ""

    @property
    def references(self) -> str:
        """The name of a table."""
        return self.definition.references

    @property
    def none_mark(self) -> str:
        return self.definition.spelling.none_mark

    @property
    def title(self) -> str:
        return self.header.strip() or self.name

    @property
    def samples(self) -> list[str]:
        return list(islice(self.cells.counts, _SAMPLES))

    @property
    def values(self) -> Mapping[str, Value | BadValue]:
        """By each distinct text."""
        return self.cells.read_as(self.definition.column_type())


@dataclass
class ProposedTable:
    sheet: Sheet
    title: str
    name: str
    outline: Outline
    columns: list[ProposedColumn]
    # The indexes of the key's columns. Empty when there is no key.
    key: Sequence[int] = ()
    notes: list[Message] = field(default_factory=list)
    # Why the designer should look at it, beside its columns' own doubts.
    doubts: list[Message] = field(default_factory=list)
    # Its rows' uids start with this, and go on with their numbers in the sheet.
    uid_prefix: str = ""
    group: str = ""

    def uid_of(self, number: int) -> str:
        """Uids in sequence keep the database's indexes local."""
        return f"{self.uid_prefix}{number:07x}"

    @property
    def header_row(self) -> int:
        """0 when the sheet has no header."""
        return self.outline.header_row

    @property
    def rows(self) -> Sequence[Line]:
        return self.outline.rows

    @property
    def skipped(self) -> Mapping[int, Message]:
        """The rows that are not data, each with the reason."""
        return self.outline.skipped

    @property
    def kept_columns(self) -> list[ProposedColumn]:
        return [column for column in self.columns if not column.corrections.skip]

    @property
    def key_columns(self) -> list[ProposedColumn]:
        by_index = {column.index: column for column in self.columns}
        return [by_index[index] for index in self.key]

    @property
    def is_doubtful(self) -> bool:
        return bool(self.doubts) or any(column.doubts for column in self.kept_columns)

    @property
    def remarks(self) -> Iterator[Message]:
        """The doubts, its columns' among them, and then the notes."""
        yield from self.doubts
        for column in self.kept_columns:
            yield from (under(column.title, doubt) for doubt in column.doubts)
        yield from self.notes
