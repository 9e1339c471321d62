"""How a spreadsheet's formula names cells: `B2`, `$B$1`, `'Tier list'!A:C` and `Units[cost]`."""

import re
from dataclasses import dataclass
from functools import lru_cache, partial

from openpyxl.utils import column_index_from_string, get_column_letter

from shop.sheets.workbook_formulas import CellFormula, ListedRange

_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384
_END = r"(\$?)([A-Za-z]{1,3})(?:(\$?)([0-9]{1,7}))?"
_SHEET = r"(?:'((?:[^']|'')+)'|([^'!\[\]]+))!"
_AREA = re.compile(rf"(?:{_SHEET})?{_END}(?::(?:{_SHEET})?{_END})?")
_QUOTED = r""""[^"]*"|'[^']*'|\[[^\]]*\]"""
_MOVING_PARTS = re.compile(
    rf"{_QUOTED}|\s+|(?<![\w.$])(?:(\$?)([A-Za-z]{{1,3}})(\$?)([0-9]{{1,7}}))(?![\w.(!\[])",
)
_LISTED = re.compile(r"([^\[\]]+)(?:\[(.*)\])?", re.DOTALL)
_BRACKETED = re.compile(r"\[((?:'.|[^'\[\]])*)\]", re.DOTALL)


@dataclass(frozen=True)
class Area:
    # As the formula spells it.
    sheet: str
    columns: range
    rows: range
    # Of its first and its last row, whether it moves when the formula is filled down.
    moves: tuple[bool, bool] = (False, False)

    @property
    def is_cell(self) -> bool:
        return len(self.columns) == len(self.rows) == 1 and self.moves[0] == self.moves[1]

    @property
    def is_fixed(self) -> bool:
        return not any(self.moves)


def address(row: int, column: int) -> str:
    return f"{get_column_letter(column)}{row}"


def area_of(text: str, sheet: str, column_shift: int = 0) -> Area | None:
    """`sheet` is the one that the formula stands on."""
    if not (found := _AREA.fullmatch(text)):
        return None
    first, last = found.groups()[2:6], found.groups()[8:]
    # Letters alone are a name, unless they are both ends of a range of whole columns.
    if (first[3] is None) != (last[3] is None) if last[1] else first[3] is None:
        return None
    ends = (first, last if last[1] else first)
    left, right = sorted(_column_number(letters) + (0 if fixed else column_shift) for fixed, letters, _, _ in ends)
    top, bottom = (int(end[3] or whole) for end, whole in zip(ends, (1, _LAST_ROW), strict=True))
    if not (0 < left <= right <= _LAST_COLUMN and 0 < top <= bottom):
        return None
    named = found[1].replace("''", "'") if found[1] else found[2]
    return Area(named or sheet, range(left, right + 1), range(top, bottom + 1), (ends[0][2] == "", ends[1][2] == ""))


def listed_name(text: str) -> str:
    return text.partition("[")[0]


def listed_area(text: str, listed: ListedRange, row: int) -> Area | None:
    """`Units[]`, `Units[cost]` or `Units[[#This Row],[atk]:[hp]]`, in a formula of this row."""
    found, whole = _LISTED.fullmatch(text), area_of(listed.cells, listed.sheet)
    if not found or not whole:
        return None
    inner = found[2] or ""
    words = [word.lower() for word in (_BRACKETED.findall(inner) if inner.startswith("[") else [inner]) if word]
    marks = {word for word in words if word.startswith("#")}
    places = {header.lower(): place for place, header in zip(whole.columns, listed.headers, strict=False)}
    named = [places.get(re.sub("'(.)", r"\1", word), 0) for word in words if word not in marks]
    if 0 in named or not marks <= {"#this row", "#all", "#data"}:
        return None
    columns = range(min(named), max(named) + 1) if named else whole.columns
    if "#this row" in marks:
        return Area(listed.sheet, columns, range(row, row + 1), (True, True))
    return Area(
        listed.sheet, columns, range(whole.rows.start + listed.header_rows, whole.rows.stop - listed.total_rows)
    )


def shape_of(formula: CellFormula) -> str:
    """The same for all cells that one formula was filled into: it names cells by their distance."""
    return _MOVING_PARTS.sub(partial(_as_distance, formula), formula.text)


def _as_distance(formula: CellFormula, found: re.Match[str]) -> str:
    fixed_column, letters, fixed_row, row = found.groups()
    if letters is None:
        return found[0].strip()
    across = _column_number(letters) - (0 if fixed_column else formula.column)
    return f"{{{fixed_column}{across},{fixed_row}{int(row) - (0 if fixed_row else formula.row)}}}"


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    return int(column_index_from_string(letters))
