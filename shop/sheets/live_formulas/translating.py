"""One cell's formula, which names cells, as a formula that names columns."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from openpyxl.utils import get_column_letter

from economy.formulas.functions import FUNCTIONS
from economy.formulas.operands import number_in
from economy.formulas.parsing import written
from economy.text.messages import Message, excerpt
from shop.sheets.live_formulas.addresses import Area, area_of, listed_area, listed_name
from shop.sheets.live_formulas.excel_syntax import Call, Expression, NotLive, Reference, cannot_use, parsed
from shop.sheets.live_formulas.fixed_cells import Pieces, constant_name, fixed_cell
from shop.sheets.live_formulas.laid_sheets import LaidSheet, LaidSheets
from shop.sheets.live_formulas.offer import FixedCell
from shop.sheets.vocabulary import known_as
from shop.sheets.workbook_formulas import CellFormula

_OTHER_NAMES = {"LOG10": "LOG", "CEILING.MATH": "CEILING", "FLOOR.MATH": "FLOOR"}
# Excel's LOOKUP is another function than ours.
_ONLY_OURS = ("PREV", "LOOKUP")
_EXACT: list[Expression] = [["0"], ["FALSE"], [Call("FALSE")], []]
# How many fixed cells with formulas of their own are written into one formula, and how many brackets each may have.
_MOST_WRITTEN_OUT = 10


def translated(sheets: LaidSheets, home: LaidSheet, column: int, formula: CellFormula) -> Pieces:
    """Raises NotLive."""
    translator = _Translator(sheets, home, home.formulas.sheet_name, column, formula, [])
    pieces = translator.running_total(column) or translator.result()
    return ["(", *pieces, ") * 100"] if column in home.percent_columns else pieces


class _Translator:
    def __init__(
        self,
        sheets: LaidSheets,
        home: LaidSheet,
        sheet: str,
        column: int,
        formula: CellFormula,
        written_out: list[Area],
    ) -> None:
        """`written_out` is empty for the column's own formula, and is shared with those of the fixed cells in it."""
        self._sheets, self._home, self._sheet, self._formula = sheets, home, sheet, formula
        self._shift, self._written_out, self._is_fixed = column - formula.column, written_out, bool(written_out)

    def result(self) -> Pieces:
        return self._expression(parsed(self._formula.text))

    def running_total(self, column: int) -> Pieces | None:
        """`SUM($B$2:B9)` is the row above plus its own B."""
        match parsed(self._formula.text):
            case [Call("SUM", [[Reference() as cells]])] if (area := self._area(cells)).moves == (False, True):
                if len(area.columns) == 1 and area.rows[0] <= next(iter(self._home.uids)):
                    own = self._in_row(cells, replace(area, rows=area.rows[-1:]), area.columns[0])
                    return [f"PREV({written(_column_name(self._home, column))}){_percent(self._home, column)} + {own}"]
        return None

    def _expression(self, expression: Expression) -> Pieces:
        pieces: Pieces = []
        for part in expression:
            pieces += (
                [part] if isinstance(part, str) else self._call(part) if isinstance(part, Call) else self._cell(part)
            )
        # An argument that is left out is 0.
        return pieces or ["0"]

    def _call(self, call: Call) -> Pieces:
        name, arguments = _OTHER_NAMES.get(call.function, call.function), call.arguments
        arguments = [] if arguments == [[]] else arguments
        lookups = {"VLOOKUP": self._vlookup, "XLOOKUP": self._xlookup, "INDEX": self._index}
        if name in lookups:
            return lookups[name](arguments)
        if name in ("TRUE", "FALSE"):
            return [name]
        if name in ("CONCAT", "CONCATENATE"):
            return ["(", *_joined(map(self._operand, arguments), " & "), ")"]
        if name and (name not in FUNCTIONS or name in _ONLY_OURS):
            raise cannot_use(name)
        read: Callable[[Expression], Pieces] = self._expression
        if name and FUNCTIONS[name].takes in ("listed", "columns"):
            read = self._many
        return [f"{name}(", *_joined(map(read, arguments), ", "), ")"]

    def _operand(self, expression: Expression) -> Pieces:
        pieces = self._expression(expression)
        return pieces if len(expression) == 1 else ["(", *pieces, ")"]

    def _cell(self, reference: Reference) -> Pieces:
        meaning = self._home.formulas.workbook.meaning_of(reference.text, self._sheet)
        if meaning and number_in(meaning) is not None:
            return [FixedCell(reference.text, meaning, constant_name(reference.text))]
        area = self._area(reference)
        if not area.is_cell:
            raise _neither_row_nor_column(reference)
        if area.is_fixed:
            return self._fixed(area, reference.text if meaning else "")
        return [self._in_row(reference, area, area.columns[0])]

    def _area(self, reference: Reference) -> Area:
        text, workbook = reference.text, self._home.formulas.workbook
        if listed := workbook.listed_range(listed_name(text)):
            area = listed_area(text, listed, self._formula.row)
        elif meaning := workbook.meaning_of(text, self._sheet):
            area = named if (named := area_of(meaning, self._sheet)) and named.is_fixed else None
        else:
            area = area_of(text, self._sheet, self._shift)
        if area is None:
            raise NotLive(Message("It uses {text}, which names no cells of this workbook.", text=excerpt(text)))
        return replace(area, moves=(False, False)) if self._is_fixed else area

    def _in_row(self, reference: Reference, area: Area, column: int) -> str:
        above = self._formula.row - area.rows[0]
        is_home = area.sheet.lower() == self._home.formulas.sheet_name.lower()
        if not is_home or above not in (0, 1):
            message = Message(
                "It uses {cell}, which is not in its own row or the one above, and is not fixed with $.",
                cell=excerpt(reference.text),
            )
            raise NotLive(message)
        name = written(_column_name(self._home, column))
        return (f"PREV({name})" if above else name) + _percent(self._home, column)

    def _fixed(self, area: Area, name: str = "") -> Pieces:
        """A fixed cell that is worked out from others stays live too, where it can."""
        row, column = area.rows[0], area.columns[0]
        sheet = self._sheets.sheet(area.sheet, self._home.formulas)
        assert sheet.formulas
        own = sheet.formulas.cells.get(column, {}).get(row)
        if own and own.row == row and max(len(self._written_out), own.text.count("(")) < _MOST_WRITTEN_OUT:
            self._written_out.append(area)
            with suppress(NotLive):
                pieces = _Translator(self._sheets, self._home, area.sheet, column, own, self._written_out).result()
                if any(isinstance(part, Reference | Call) for part in parsed(own.text)):
                    return pieces if len(parsed(own.text)) == 1 else ["(", *pieces, ")"]
        return [fixed_cell(sheet, self._sheets.laid(area.sheet, self._home.formulas), row, column, name)]

    def _many(self, argument: Expression) -> Pieces:
        """An argument of SUM and its like: a whole column, or some cells of one row."""
        match argument:
            case [Reference() as reference] if self._is_range(reference):
                area = self._area(reference)
                if len(area.rows) == 1 and all(area.moves):
                    return _joined(([self._in_row(reference, area, column)] for column in area.columns), ", ")
                laid = self._table(reference, area)
                return _joined(([_whole_column(laid, column)] for column in area.columns), ", ")
        return self._expression(argument)

    def _is_range(self, reference: Reference) -> bool:
        with suppress(NotLive):
            return not self._area(reference).is_cell
        return False

    def _table(self, reference: Reference, area: Area) -> LaidSheet:
        """The one whose rows a range covers."""
        if not area.is_fixed:
            raise _neither_row_nor_column(reference)
        if not (laid := self._sheets.laid(area.sheet, self._home.formulas)):
            message = Message(
                "It uses the sheet “{sheet}”, which is not imported as a table.", sheet=excerpt(area.sheet)
            )
            raise NotLive(message)
        if not laid.is_covered_by(area.rows):
            message = Message(
                "It uses {cells}, which is not all the rows of {table}.",
                cells=excerpt(reference.text),
                table=laid.table.title,
            )
            raise NotLive(message)
        return laid

    def _vlookup(self, arguments: list[Expression]) -> Pieces:
        match arguments:
            case [key, [Reference() as cells], [str(number)], exact] if exact in _EXACT and number.isdecimal():
                return self._looked_up(key, cells, cells, int(number) - 1)
            case [_, _, _] | [_, _, _, ["1" | "TRUE" | Call("TRUE")]]:
                raise NotLive(Message("Its VLOOKUP takes the nearest match. End it with FALSE for an exact one."))
        raise _misused("VLOOKUP(A2, $A$2:$C$9, 3, FALSE)")

    def _xlookup(self, arguments: list[Expression]) -> Pieces:
        match arguments:
            case [key, [Reference() as keys], [Reference() as cells], *more] if more[1:] in ([], [["0"]]):
                found = self._looked_up(key, keys, cells)
                return ["IFERROR(", *found, ", ", *self._expression(more[0]), ")"] if more and more[0] else found
        raise _misused("XLOOKUP(A2, $A$2:$A$9, $C$2:$C$9)")

    def _index(self, arguments: list[Expression]) -> Pieces:
        match arguments:
            case [[Reference() as cells], [Call("MATCH", [key, [Reference() as keys], exact])]] if exact in _EXACT:
                return self._looked_up(key, keys, cells)
        raise _misused("INDEX($C$2:$C$9, MATCH(A2, $A$2:$A$9, 0))")

    def _looked_up(self, key: Expression, keys: Reference, cells: Reference, offset: int = 0) -> Pieces:
        searched, wanted = self._area(keys), self._area(cells)
        laid, column = self._table(cells, wanted), wanted.columns[0] + offset
        if self._table(keys, searched) is not laid or laid.table.key_columns != (
            laid.columns.get(searched.columns[0]),
        ):
            message = Message(
                "It searches {cells}, whose first column is not the key of {table}.",
                cells=excerpt(keys.text),
                table=laid.table.title,
            )
            raise NotLive(message)
        return [f"LOOKUP({_whole_column(laid, column)}, ", *self._expression(key), f"){_percent(laid, column)}"]


def _column_name(laid: LaidSheet, column: int) -> str:
    if column not in laid.columns:
        message = Message(
            "It uses column {letter} of “{sheet}”, which is not imported.",
            letter=get_column_letter(column) if 0 < column < 2**14 else column,
            sheet=excerpt(laid.formulas.sheet_name),
        )
        raise NotLive(message)
    return known_as(laid.table, laid.columns[column])


def _whole_column(laid: LaidSheet, column: int) -> str:
    title = str(laid.table.title) if laid.table.own else ""
    return f"{written(laid.table.name if title.isascii() else title)}.{written(_column_name(laid, column))}"


def _percent(laid: LaidSheet, column: int) -> str:
    return "%" if column in laid.percent_columns else ""


def _joined(parts: Iterable[Pieces], separator: str) -> Pieces:
    return [piece for part in parts for piece in (separator, *part)][1:]


def _neither_row_nor_column(reference: Reference) -> NotLive:
    message = Message(
        "It uses {cells}, which is neither cells of its own row nor a whole column that is fixed with $.",
        cells=excerpt(reference.text),
    )
    return NotLive(message)


def _misused(usage: str) -> NotLive:
    return NotLive(Message("Only a look-up of the form {usage} can come in.", usage=usage))
