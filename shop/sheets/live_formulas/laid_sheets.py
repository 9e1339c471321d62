"""Which table, column and row each of a workbook's cells stands for."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import Value
from economy.text.messages import Message, excerpt
from shop.sheets.assigning import own_sheets
from shop.sheets.cells import Sheet, UnreadableFile, is_blank
from shop.sheets.headers import Header, find_header
from shop.sheets.live_formulas.excel_syntax import NotLive
from shop.sheets.proposal import Proposal
from shop.sheets.vocabulary import table_named
from shop.sheets.workbook_formulas import SheetFormulas


@dataclass(frozen=True)
class LaidSheet:
    """A sheet as it lies over a table. Rows and columns go by their numbers in the sheet, from 1."""

    sheet: Sheet
    table: Table[Row]
    columns: Mapping[int, Column]
    # For the rows of data, in the sheet's order. Empty for a sheet that is looked up in, but not imported.
    uids: Mapping[int, str]
    values: Mapping[int, Mapping[str, Value]]
    # The uids of the rows in which the draft's work since the download stays.
    kept: Collection[str] = ()

    @property
    def formulas(self) -> SheetFormulas:
        assert self.sheet.formulas
        return self.sheet.formulas

    def is_covered_by(self, rows: range) -> bool:
        return not self.uids or (next(iter(self.uids)) in rows and max(self.uids) in rows)

    @cached_property
    def percent_columns(self) -> set[int]:
        """Those whose 150% is 1.5 to the spreadsheet and 150 to the table."""
        numbers = [place for place, column in self.columns.items() if column.numeric]
        rows = self.uids or [number for number, _ in self.sheet.lines[::-1]]
        filled = (
            (place, (cell for row in rows if not is_blank(cell := cell_at(self.sheet, row, place))))
            for place in numbers
        )
        return {place for place, cells in filled if str(next(cells, "")).endswith("%")}


def cell_at(sheet: Sheet, row: int, column: int) -> object:
    at = bisect_left(sheet.lines, row, key=itemgetter(0))
    number, cells = sheet.lines[at] if at < len(sheet.lines) else (0, [])
    return cells[column - 1] if number == row and 0 < column <= len(cells) else ""


class LaidSheets:
    """`after` is the draft with the file's values in it."""

    def __init__(self, proposal: Proposal, after: Snapshot) -> None:
        self._proposal, self._after = proposal, after
        self.imported = [*self._parts(), *self._new_tables()]
        self._laid: dict[object, LaidSheet | None] = {_key(each.formulas): each for each in self.imported}
        self._sheets = {key: each.sheet for key, each in self._laid.items() if each}

    def sheet(self, name: str, beside: SheetFormulas) -> Sheet:
        """One of the same workbook. Raises NotLive."""
        if (key := _key(beside, name)) not in self._sheets:
            try:
                sheet = beside.workbook.sheet_called(name)
            except UnreadableFile as unreadable:
                raise NotLive(unreadable.message) from None
            if sheet is None:
                raise NotLive(Message("It uses “{sheet}”, which is no sheet of this workbook.", sheet=excerpt(name)))
            self._sheets[key] = sheet
        return self._sheets[key]

    def laid(self, name: str, beside: SheetFormulas) -> LaidSheet | None:
        """A sheet that is not imported counts if it is named after one of the draft's tables."""
        if (key := _key(beside, name)) not in self._laid:
            sheet, tables = self.sheet(name, beside), self._after.active_tables
            own = own_sheets([name], (table for table in tables.values() if table.own))
            self._laid[key] = None
            if sheet.lines and (table := tables.get(next(iter(own), table_named(name) or ""))):
                header = find_header(table, sheet, self._proposal.options.corrections_for(table, sheet))
                self._laid[key] = LaidSheet(sheet, table, _columns(header, table), {}, {})
        return self._laid[key]

    def _parts(self) -> Iterator[LaidSheet]:
        for part in self._proposal.parts:
            if part.sheet.formulas and (table := self._after.tables.get(part.table.name)):
                known, there = part.comparison.uid_by_number, self._after.by_uid(table.name)
                values = {row.number: row.values for row in part.body.rows if known.get(row.number) in there}
                uids = {number: known[number] for number in values}
                yield LaidSheet(part.sheet, table, _columns(part.header, table), uids, values, part.comparison.kept)

    def _new_tables(self) -> Iterator[LaidSheet]:
        for new in (each for each in self._proposal.new_tables if each.sheet.formulas):
            table, rows = self._after.tables[new.name], self._after.by_uid(new.name)
            columns = {each.index + 1: table.column_by_name[each.name] for each in new.kept_columns}
            uids = {number: new.uid_of(number) for number, _ in new.rows}
            values = {number: rows[uid].extra for number, uid in uids.items()}
            yield LaidSheet(new.sheet, table, columns, uids, values)


def _key(formulas: SheetFormulas, sheet_name: str = "") -> object:
    return formulas.workbook, (sheet_name or formulas.sheet_name).lower()


def _columns(header: Header, table: Table[Row]) -> dict[int, Column]:
    """Of the columns that one header fills, a key counts."""
    sources = sorted(header.sources.items(), key=lambda each: table.column_by_name[each[0]].key)
    return dict(sorted({heading.index + 1: table.column_by_name[name] for name, heading in sources}.items()))
