"""A worksheet's formulas as the file has them, and the rest of the workbook, which they may name."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from shop.sheets.cells import Sheet


class CellFormula(NamedTuple):
    # Without its `=`.
    text: str
    # The cell for which the text is written, from 1. Excel stores a formula that was filled down only for its first.
    row: int
    column: int


class ListedRange(NamedTuple):
    """What Excel calls a table. Its formulas name its columns, as `Units[cost]`."""

    sheet: str
    # Such as `A3:D9`, with its header and total rows.
    cells: str
    header_rows: int
    total_rows: int
    headers: tuple[str, ...]


class Workbook(Protocol):
    """Names count in any case."""

    def sheet_called(self, name: str) -> "Sheet | None":
        """Raises UnreadableFile."""

    def meaning_of(self, name: str, on_sheet: str) -> str | None:
        """What a defined name stands for, as a formula."""

    def listed_range(self, name: str) -> ListedRange | None: ...


@dataclass(frozen=True)
class SheetFormulas:
    workbook: Workbook
    # As formulas spell it. A sheet of a folder's workbook may go by another name in the import.
    sheet_name: str
    # By column and then row, both from 1.
    cells: Mapping[int, Mapping[int, CellFormula]]
