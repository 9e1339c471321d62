"""What calamine does not tell about a worksheet.

It reads an error and a formula without a value as empty cells, drops formulas and number formats, and allocates
the whole rectangle up to the last cell. One streaming pass over the sheet's XML finds all that before it is called.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import IO
from xml.parsers import expat

from openpyxl.utils import column_index_from_string, get_column_letter

from economy.text.messages import Message, excerpt
from shop.sheets.cells import (
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_UNPACKED_BYTES,
    TOP_LINES,
    Lost,
    UnreadableFile,
    unpacks_too_large,
)
from shop.sheets.workbook_formulas import CellFormula

# Rows times columns. A full sheet this large would be past the limit on unpacked bytes, so only a stray cell gets here.
_LARGEST_AREA = 8_000_000
# Excel's own limit.
_LONGEST_FORMULA = 8192
_NO_STORED_VALUE = Lost(
    "=…", Message("The formula has no stored value. Open the workbook in a spreadsheet and save it again.")
)
_NEVER_CALCULATED = Lost(
    "=…",
    Message(
        "The formula was never calculated: a script stored 0 for it. "
        "Open the workbook in a spreadsheet, recalculate it and save it again."
    ),
)

# Row and column, both from 1.
Place = tuple[int, int]


class Survey:
    """Raises UnreadableFile as soon as the sheet passes a limit."""

    def __init__(
        self,
        name: str,
        xml: IO[bytes],
        formats: Mapping[str, str],
        striking: Collection[str],
        string_lengths: Sequence[int],
        uncalculated: bool,
        widest: int,
    ) -> None:
        self.lost: dict[Place, Lost] = {}
        # The number format of each cell whose style is in `formats`.
        self.formatted: dict[Place, str] = {}
        self.hidden_rows: set[int] = set()
        # The cells whose style is in `striking`.
        self.struck: set[Place] = set()
        # By column and then row.
        self.formulas: dict[int, dict[int, CellFormula]] = defaultdict(dict)
        # By the number that the cells which share it give.
        self._shared: dict[str | None, CellFormula] = {}
        self._shared_as: str | None = None
        self._striking, self._uncalculated, self._widest = striking, uncalculated, widest
        self._name, self._formats, self._string_lengths = name, formats, string_lengths
        self._row = self._column = self._height = self._width = self._characters = 0
        self._cell: dict[str, str] = {}
        self._prefix: str | None = None
        self._inside = ""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._text
        parser.ParseFile(xml)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "t":  # A third of all elements, where text is stored in place.
            self._inside = tag
            return
        if self._prefix is None:
            self._prefix = tag[: tag.find(":") + 1]
        self._inside = tag = tag.removeprefix(self._prefix)
        if tag == "c":
            self._cell = attributes
            if address := attributes.get("r"):
                letters = address.rstrip("0123456789")
                self._row, self._column = int(address[len(letters) :]), column_index_from_string(letters)
            else:
                self._column += 1
        elif tag in ("v", "is", "f"):
            if self._row > self._height or self._column > self._width:
                self._grow()
            if self._striking and self._cell.get("s", "0") in self._striking:
                self.struck.add((self._row, self._column))
            if tag == "f":
                self.lost[self._row, self._column] = _NO_STORED_VALUE
                self._start_formula(attributes)
            elif self.lost and self._cell.get("t") in ("str", "inlineStr"):
                self.lost.pop((self._row, self._column), None)  # Empty text is a value too.
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            if attributes.get("hidden") in ("1", "true") and self._row <= MOST_ROWS + TOP_LINES:
                self.hidden_rows.add(self._row)

    def _start_formula(self, attributes: dict[str, str]) -> None:
        self._shared_as = attributes.get("si")
        shared = None if "ref" in attributes else self._shared.get(self._shared_as)
        self.formulas[self._column][self._row] = shared or CellFormula("", self._row, self._column)

    def _formula_text(self, text: str) -> None:
        """A long one comes in pieces."""
        start = self.formulas[self._column][self._row]
        if start[1:] == (self._row, self._column) and len(start.text) <= _LONGEST_FORMULA:
            formula = self.formulas[self._column][self._row] = CellFormula(start.text + text, self._row, self._column)
            if self._shared_as is not None:
                self._shared[self._shared_as] = formula

    def _text(self, text: str) -> None:
        if self._inside == "f" and not text.isspace():
            self._formula_text(text)
        if self._inside != "v" or text.isspace():
            return
        place, kind = (self._row, self._column), self._cell.get("t")
        has_formula = self.lost.pop(place, None) if self.lost else None
        if has_formula and self._uncalculated and text == "0":
            self.lost[place] = _NEVER_CALCULATED
        elif kind == "s":
            # calamine copies a shared string into every cell that uses it.
            self._characters += self._string_lengths[int(text)]
            if self._characters > MOST_UNPACKED_BYTES:
                raise unpacks_too_large()
        elif kind == "e":
            self.lost[place] = Lost(text, Message("The cell holds the error {error}.", error=excerpt(text)))
        elif self._formats and (code := self._formats.get(self._cell.get("s", "0"))):
            self.formatted[place] = code

    def _grow(self) -> None:
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        if self._height > MOST_ROWS + TOP_LINES:
            why = Message("over {limit:,} rows", limit=MOST_ROWS)
        elif self._width > self._widest:
            why = Message("over {limit} columns", limit=MOST_COLUMNS)
        elif self._height * self._width > _LARGEST_AREA:
            why = Message("over {limit:,} cells", limit=_LARGEST_AREA)
        else:
            return
        message = Message(
            "The sheet “{sheet}” reaches to {cell}, which is {why}. Delete stray cells, or split it.",
            sheet=excerpt(self._name),
            cell=f"{get_column_letter(self._column)}{self._row}",
            why=why,
        )
        raise UnreadableFile(message)
