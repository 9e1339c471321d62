"""The cells that a formula names with `$`. Each becomes a constant, named after its label."""

import datetime
import re
from collections.abc import Sequence
from itertools import count

from economy.formulas.operands import meaning_of, rank
from economy.formulas.parsing import written
from economy.formulas.tables import CONSTANTS
from economy.tables.column_types.dates import SPREADSHEET_EPOCH
from economy.tables.columns import squash
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, excerpt, in_every_language
from shop.sheets.cells import Lost, Sheet, is_blank, text_of
from shop.sheets.live_formulas.addresses import address
from shop.sheets.live_formulas.excel_syntax import NotLive
from shop.sheets.live_formulas.laid_sheets import LaidSheet, cell_at
from shop.sheets.live_formulas.offer import FixedCell, OfferedConstant
from shop.sheets.naming import column_name_for

_LONGEST_NAME = 40
_NAME = r"(\w+\b|\[[^\]]+\])"
# A formula whose constants have no names yet.
Pieces = list[str | FixedCell]


def fixed_cell(sheet: Sheet, laid: LaidSheet | None, row: int, column: int, name: str = "") -> FixedCell:
    """`name` is the workbook's own for the cell. Raises NotLive."""
    assert sheet.formulas
    cell, place = cell_at(sheet, row, column), f"{sheet.formulas.sheet_name}!{address(row, column)}"
    if is_blank(cell) or isinstance(cell, Lost):
        raise NotLive(Message("It uses {cell}, which holds no value.", cell=excerpt(place)))
    if isinstance(cell, datetime.date):
        moment = cell if isinstance(cell, datetime.datetime) else datetime.datetime.combine(cell, datetime.time())
        cell = (moment - SPREADSHEET_EPOCH) / datetime.timedelta(days=1)
    is_cell = bool(laid and row in laid.uids and column in laid.columns)
    if laid and is_cell and laid.table.name == CONSTANTS.name:
        return FixedCell(place, text_of(cell), str(laid.values[row]["name"]))
    label = name or _row_label(laid if is_cell else None, row, column) or _label_beside(sheet, row, column) or place
    return FixedCell(place, text_of(cell), constant_name(label), is_cell)


def constant_name(label: str) -> str:
    name = column_name_for(label)[:_LONGEST_NAME].rstrip("_").lower()
    return name if name[:1].isalpha() else f"value_{name}".rstrip("_")


def _row_label(laid: LaidSheet | None, row: int, column: int) -> str:
    """In a table of settings the key says enough. Among several figures, the header must say which."""
    if laid is None or not laid.table.key_columns:
        return ""
    if any(place not in laid.columns for place in range(min(laid.columns), column)):
        return ""  # Beyond an empty column it only stands beside the table.
    key = " ".join(text_of(laid.values[row].get(each.name)) for each in laid.table.key_columns)
    others = sum(each.numeric and not each.key for place, each in laid.columns.items() if place != column)
    label = f"{laid.columns[column].label} {key}" if others or not _is_label(key) else key
    return label if column_name_for(label) else ""


def _label_beside(sheet: Sheet, row: int, column: int) -> str:
    beside = (cell_at(sheet, *place) for place in ((row, column - 1), (row - 1, column), (row, column - 2)))
    return next((cell for cell in beside if isinstance(cell, str) and _is_label(cell)), "")


def _is_label(text: str) -> bool:
    return any(map(str.isalpha, text))


class ConstantNames:
    """One cell is one constant, however many columns use it. Two cells never are."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._held = {squash(row.name): row for row in snapshot[CONSTANTS]}
        self._named: dict[FixedCell, OfferedConstant] = {}
        self._taken: set[str] = set()

    def recognise(self, pieces: Pieces, formula: str) -> bool:
        """Whether this formula of the draft is the same one. Its constants are then the cells', under any name."""
        cells = [piece for piece in pieces if isinstance(piece, FixedCell)]
        pattern = "".join(_NAME if isinstance(each, FixedCell) else re.escape("".join(each.split())) for each in pieces)
        if not (found := re.fullmatch(f"=?{pattern}", "".join(formula.split()), re.IGNORECASE)):
            return False
        pairs = {(cell, squash(name.strip("[]"))) for cell, name in zip(cells, found.groups(), strict=True)}
        names = dict(pairs)
        if not len(pairs) == len(names) == len(self._held.keys() & names.values()):
            return False
        for cell, name in names.items():
            if cell not in self._named and name not in self._taken:
                self._give(cell, name, self._held[name].name)
        return all(cell in self._named and squash(self._named[cell].name) == name for cell, name in names.items())

    def spelt(self, pieces: Pieces, tables: Sequence[Table[Row]]) -> tuple[str, list[OfferedConstant]]:
        """A column would hide a constant of its name, so none of these tables may have one."""
        cells = dict.fromkeys(piece for piece in pieces if isinstance(piece, FixedCell))
        for cell in (cell for cell in cells if cell not in self._named):
            self._name(cell, tables)
        text = "".join(written(self._named[each].name) if isinstance(each, FixedCell) else each for each in pieces)
        return text, [self._named[cell] for cell in cells]

    def _name(self, cell: FixedCell, tables: Sequence[Table[Row]]) -> None:
        columns = (column for table in tables for column in table.columns)
        hidden = {squash(word) for column in columns for word in (column.name, *in_every_language(column.label))}
        for number in count(1):
            name = cell.label if number == 1 else f"{cell.label}_{number}"
            held = self._held.get(word := squash(name))
            if word not in hidden and word not in self._taken and (not held or _same(held.value, cell.value)):
                self._give(cell, word, held.name if held else name)
                return

    def _give(self, cell: FixedCell, word: str, name: str) -> None:
        was = self._held[word].value if word in self._held else None
        self._named[cell] = OfferedConstant(name, cell, was, changes=was is not None and not _same(was, cell.value))
        self._taken.add(word)


def _same(first: str, second: str) -> bool:
    return first == second or (
        not isinstance(meant := meaning_of(first), str) and rank(meant) == rank(meaning_of(second))
    )
