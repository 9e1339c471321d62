"""What is proposed for a sheet that becomes a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from economy.text.messages import Message
from shop.sheets.cells import Line, Sheet


@dataclass
class ProposedColumn:
    # Its place in the sheet, from 0. Corrections go by this.
    index: int
    # As it is written, which may be empty or stand twice.
    header: str
    name: str
    type: str
    entry_type: str = ""
    # The name of a table.
    references: str = ""
    # The tables whose keys its values would fit, though its header names none of them.
    suggested: list[str] = field(default_factory=list)
    none_mark: str = ""
    help: str = ""
    # Its first few distinct cells.
    samples: Sequence[str] = ()
    # Why the designer should look at it.
    doubts: list[Message] = field(default_factory=list)


@dataclass
class ProposedTable:
    sheet: Sheet
    title: str
    name: str
    # 0 when the sheet has no header.
    header_row: int
    columns: list[ProposedColumn]
    # The indexes of the key's columns. Empty when there is no key.
    key: Sequence[int]
    rows: Sequence[Line]
    # The rows that are not data, each with the reason.
    skipped: Mapping[int, Message]
    notes: list[Message] = field(default_factory=list)
    # Why the designer should look at it, beside its columns' own doubts.
    doubts: list[Message] = field(default_factory=list)

    @property
    def is_doubtful(self) -> bool:
        return bool(self.doubts) or any(column.doubts for column in self.columns)
