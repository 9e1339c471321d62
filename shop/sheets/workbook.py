"""XLSX to cells."""

import io
import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from xml.etree import ElementTree
from xml.parsers.expat import ExpatError
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from economy.tables.values import show_value
from economy.text.messages import Message, excerpt
from shop.sheets.cells import (
    MOST_COLUMNS,
    MOST_DOWNLOADED_COLUMNS,
    ORIGIN_SHEET,
    Book,
    Line,
    Origin,
    Sheet,
    UnreadableFile,
    empty_file,
    is_blank,
)
from shop.sheets.survey import Survey
from shop.sheets.workbook_formulas import ListedRange, SheetFormulas
from shop.sheets.writing import CHOICES_SHEET

WORKBOOK_PART = "xl/workbook.xml"
# This hidden sheet of a download names the table of each sheet whose name had to be shortened.
NAMES_SHEET = "_names"

_OUR_SHEETS = frozenset({ORIGIN_SHEET, CHOICES_SHEET, NAMES_SHEET})
_BUILT_IN_PERCENT_FORMATS = {"9": "0%", "10": "0.00%"}
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_ZERO_PADDED = re.compile("00+")


def open_workbook(name: str, data: bytes, archive: ZipFile) -> Book:
    with _damage_reported():
        workbook = _Workbook(data, archive)
        sheets = [sheet for sheet in workbook.values.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        if all(workbook.is_empty(sheet.name) for sheet in sheets):
            raise empty_file()
    in_file = _by_full_name(workbook, [sheet.name for sheet in sheets])
    return Book(
        name,
        {full: partial(workbook.read, short, full) for full, short in in_file.items()},
        frozenset(sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible) | _OUR_SHEETS,
        _origin(workbook.read(ORIGIN_SHEET)) if any(sheet.name == ORIGIN_SHEET for sheet in sheets) else None,
        is_empty=lambda full: workbook.is_empty(in_file[full]),
    )


def _by_full_name(workbook: "_Workbook", names: list[str]) -> dict[str, str]:
    """A download's sheet whose name was shortened goes by its table's name again."""
    lines = workbook.read(NAMES_SHEET).lines if NAMES_SHEET in names else []
    full = {cells[0]: str(cells[1]) for _, cells in lines if len(cells) > 1 and cells[1] not in ("", *names)}
    return {full.get(name, name): name for name in names}


def _origin(sheet: Sheet) -> Origin | None:
    match [[show_value(cell) for cell in cells] for _, cells in sheet.lines[1:2]]:
        case [[draft, revision, stamp, *more]] if revision.isdecimal() and stamp.isalnum():
            return Origin(draft, int(revision[:9]), stamp[:16], "".join(filter(str.isalnum, "".join(more[:1])))[:16])
    return None


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        damage = (CalamineError, ElementTree.ParseError, ExpatError, LookupError, ValueError, OverflowError)
        # A panic in calamine is no Exception, and its class cannot be imported.
        if not isinstance(error, damage) and type(error).__name__ != "PanicException":
            raise
        message = Message("The workbook is damaged ({detail}). Save it again.", detail=excerpt(error))
        raise UnreadableFile(message) from error


class _Workbook:
    def __init__(self, data: bytes, archive: ZipFile) -> None:
        self.values = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self._archive = archive
        self._parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    def read(self, name: str, full_name: str = "") -> Sheet:
        with _damage_reported():
            widest = MOST_DOWNLOADED_COLUMNS if ORIGIN_SHEET in self._sheet_parts else MOST_COLUMNS
            with self._archive.open(self._parts[self._sheet_parts[name]]) as xml:
                survey = Survey(
                    name,
                    xml,
                    self._telling_formats,
                    self._striking_styles,
                    self._string_lengths,
                    self._uncalculated,
                    widest,
                )
            sheet = self.values.get_sheet_by_name(name)
            rows: list[list[object]] = sheet.to_python(skip_empty_area=False)  # type: ignore[assignment]
            for (row, column), code in survey.formatted.items():
                rows[row - 1][column - 1] = _as_shown(rows[row - 1][column - 1], code)
            merged = sheet.merged_cell_ranges or ()
        for (row, column), lost in survey.lost.items():
            rows += [[] for _ in range(row - len(rows))]
            rows[row - 1] += [""] * (column - len(rows[row - 1]))
            rows[row - 1][column - 1] = lost
        lines: list[Line] = [(number, cells) for number, cells in enumerate(rows, 1) if not all(map(is_blank, cells))]
        merges = [(top + 1, bottom + 1, left) for (top, left), (bottom, _) in merged if bottom > top]
        return Sheet(
            full_name or name,
            lines,
            merges=merges,
            hidden_rows=survey.hidden_rows,
            struck=survey.struck,
            formulas=SheetFormulas(self, name, dict(survey.formulas)),
        )

    def sheet_called(self, name: str) -> Sheet | None:
        return next((self.read(each) for each in self._sheet_parts if each.lower() == name.lower()), None)

    def meaning_of(self, name: str, on_sheet: str) -> str | None:
        names = self._defined_names
        return names.get((name.lower(), on_sheet)) or names.get((name.lower(), None))

    def listed_range(self, name: str) -> ListedRange | None:
        with _damage_reported():
            return self._listed_ranges.get(name.lower())

    def is_empty(self, name: str) -> bool:
        """Reads only as far as the first value or formula."""
        with _damage_reported(), self._archive.open(self._parts[self._sheet_parts[name]]) as xml:
            for _, element in ElementTree.iterparse(xml):
                if element.tag.rpartition("}")[2] in ("v", "is", "f"):
                    return False
                element.clear()
        return True

    def _xml(self, part: str) -> ElementTree.Element:
        if part not in self._parts:
            return ElementTree.Element("missing")
        return ElementTree.fromstring(self._archive.read(self._parts[part]))

    @cached_property
    def _sheet_parts(self) -> dict[str, str]:
        targets = {link.get("Id"): link.get("Target", "").lower() for link in self._xml("xl/_rels/workbook.xml.rels")}
        return {
            sheet.attrib["name"]: "xl/" + targets[link].removeprefix("/").removeprefix("xl/")
            for sheet in self._xml(WORKBOOK_PART).iterfind("{*}sheets/{*}sheet")
            for attribute, link in sheet.items()
            if attribute.endswith("}id")
        }

    @cached_property
    def _defined_names(self) -> dict[tuple[str, str | None], str]:
        """By name, and by the sheet to which it belongs, if to one."""
        sheets = {str(index): name for index, name in enumerate(self._sheet_parts)}
        return {
            (each.get("name", "").lower(), sheets.get(each.get("localSheetId", ""))): each.text or ""
            for each in self._xml(WORKBOOK_PART).iterfind("{*}definedNames/{*}definedName")
        }

    @cached_property
    def _listed_ranges(self) -> dict[str, ListedRange]:
        ranges = {}
        for sheet, part in self._sheet_parts.items():
            folder, file = posixpath.split(part)
            for link in self._xml(f"{folder}/_rels/{file}.rels"):
                if link.get("Type", "").endswith("/table"):
                    table = self._xml(
                        posixpath.normpath(posixpath.join(folder, link.attrib["Target"].lower())).lstrip("/")
                    )
                    ranges[table.get("displayName", "").lower()] = ListedRange(
                        sheet,
                        table.get("ref", ""),
                        int(table.get("headerRowCount", 1)),
                        int(table.get("totalsRowCount", 0)),
                        tuple(each.get("name", "") for each in table.iterfind("{*}tableColumns/{*}tableColumn")),
                    )
        return ranges

    @cached_property
    def _uncalculated(self) -> bool:
        """A script cannot calculate, so it asks the spreadsheet to. Once one has, and has saved, the mark is gone."""
        settings = self._xml(WORKBOOK_PART).iterfind("{*}calcPr")
        return any(each.get("fullCalcOnLoad") in ("1", "true") for each in settings)

    @cached_property
    def _telling_formats(self) -> dict[str, str]:
        """By style number, the formats under which a cell shows something other than the number that it stores."""
        styles = self._xml("xl/styles.xml")
        codes = _BUILT_IN_PERCENT_FORMATS | {
            each.get("numFmtId", ""): _LITERALS.sub("", each.get("formatCode", ""))
            for each in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        by_style = (codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
        return {str(index): code for index, code in enumerate(by_style) if "%" in code or _ZERO_PADDED.fullmatch(code)}

    @cached_property
    def _striking_styles(self) -> set[str]:
        styles = self._xml("xl/styles.xml")
        fonts = {
            str(index)
            for index, font in enumerate(styles.iterfind("{*}fonts/{*}font"))
            if any(strike.get("val") not in ("0", "false") for strike in font.iterfind("{*}strike"))
        }
        by_style = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        return {str(index) for index, style in by_style if style.get("fontId") in fonts}

    @cached_property
    def _string_lengths(self) -> list[int]:
        lengths = []
        if part := self._parts.get("xl/sharedstrings.xml"):
            with self._archive.open(part) as xml:
                for _, element in ElementTree.iterparse(xml):
                    if element.tag.endswith("}si"):
                        lengths.append(sum(map(len, element.itertext())))
                        element.clear()
        return lengths


def _as_shown(value: object, code: str) -> object:
    """1.5 is `150%` under a percent format, and 7 is `007` under `000`."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    if "%" in code:
        return f"{value * 100:.15g}%"
    return f"{int(value):0{len(code)}}" if value == int(value) and value < 1e15 else value
