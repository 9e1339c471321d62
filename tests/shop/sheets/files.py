"""Small files written on the spot, and what the reader makes of them without a database."""

import csv
import io
import re
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.workbook.defined_name import DefinedName

from shop.sheets.cells import Book, UnreadableFile
from shop.sheets.opening import open_book
from shop.sheets.options import Corrections, ImportOptions
from shop.sheets.problems import FileProblem
from shop.sheets.proposal import Proposal
from shop.sheets.proposing import propose
from tests.building import row_of, sample_snapshot


def workbook(rows=None, /, formats=(), merged=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, sheet_rows in (sheets or {"Sheet1": rows}).items():
        sheet = book.create_sheet(name)
        for row in sheet_rows:
            sheet.append(row)
    for address, code in dict(formats).items():
        sheet[address].number_format = code
    for cells in merged:
        sheet.merge_cells(cells)
    return saved(book)


def items_with(cells, separator=","):
    """A text file of the new items i0, i1…, with these cells under `x`."""
    out = io.StringIO()
    rows = [[f"i{number:x}", "Item", "weapon", cell] for number, cell in enumerate(cells)]
    csv.writer(out, delimiter=separator).writerows([["id", "name", "category", "x"], *rows])
    return out.getvalue()


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def zip_of(members):
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def rewritten(data, pattern, replacement, part="xl/worksheets/sheet1.xml"):
    """For what openpyxl cannot write, such as a formula's stored value."""
    archive = ZipFile(io.BytesIO(data))
    members = {name: archive.read(name) for name in archive.namelist()}
    members[part], count = re.subn(pattern, replacement, members[part])
    assert count
    return zip_of(members)


def with_shared_texts(rows):
    """A workbook as Excel saves it, each text stored once. openpyxl writes them in place."""
    texts = list(dict.fromkeys(cell for row in rows for cell in row if isinstance(cell, str)))
    numbered = workbook([[f"t{texts.index(cell)}" if isinstance(cell, str) else cell for cell in row] for row in rows])
    archive = ZipFile(io.BytesIO(rewritten(numbered, rb't="inlineStr"><is><t>t(\d+)</t></is>', rb't="s"><v>\1</v>')))
    entries = "".join(f"<si><t>{text}</t></si>" for text in texts)
    shared = f'<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">{entries}</sst>'
    return zip_of({name: archive.read(name) for name in archive.namelist()} | {"xl/sharedStrings.xml": shared})


def retyped(data, sheet, key, /, **cells):
    """An exported workbook after someone has typed in one row, or, with no cells, deleted it."""
    book = load_workbook(io.BytesIO(data))
    header = [cell.value for cell in book[sheet][1]]
    row = next((row for row in book[sheet].iter_rows() if row[0].value == key), None)
    if row is None:
        book[sheet].append([key, *(cells.get(name) for name in header[1:])])
    elif not cells:
        book[sheet].delete_rows(row[0].row)
    else:
        for name, value in cells.items():
            row[header.index(name)].value = value
    return saved(book)


class Read:
    def __init__(self, table, data, snapshot=None, *, replace=False, encoding=None, exported=None, **corrections):
        snapshot = snapshot or sample_snapshot()
        options = ImportOptions(table, replace, corrections={table: Corrections(**corrections)})
        try:
            book = open_book("upload", data.encode() if isinstance(data, str) else data, encoding)
            self.proposal = propose(book, snapshot, options, exported)
        except UnreadableFile as unreadable:
            self.proposal = Proposal(snapshot, Book("upload", {}), options, table, None)
            self.proposal.problems.append(FileProblem(unreadable.message))
        self.plan = self.proposal.plan()
        self.places = [(problem.row, problem.column) for problem in self.proposal.problems]
        self.messages = " ".join(str(problem.message) for problem in self.proposal.problems)

    @property
    def after(self):
        assert self.plan, self.messages
        return self.plan.after

    @property
    def part(self):
        return self.proposal.parts[0]

    @property
    def notes(self):
        return " ".join(map(str, self.part.notes))

    @property
    def counts(self):
        """Created, updated, unchanged, deleted."""
        assert self.plan, self.messages
        return tuple(self.proposal.counts.values())

    def row(self, key):
        return row_of(self.after, self.proposal.table, key)


def cells_of(snapshot):
    """Without the uids, which differ from game to game."""
    return {name: [row.cells() for row in snapshot.rows(name)] for name in snapshot.tables}


def calculated(names=(), change=None, /, **sheets):
    """A workbook in which a cell may be (formula, stored value). `names` are defined names."""
    book, results = Workbook(), []
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([cell[0] if isinstance(cell, tuple) else cell for cell in row])
            results += [cell[1] for cell in row if isinstance(cell, tuple)]
    for name, cells in dict(names).items():
        book.defined_names[name] = DefinedName(name, attr_text=cells)
    if change:
        change(book)
    book.calculation.fullCalcOnLoad = False

    def stored(found):
        result = results.pop(0)
        kind = {str: ' t="str"', bool: ' t="b"'}.get(type(result), "")
        return f"{kind}>{found[1]}<v>{int(result) if isinstance(result, bool) else result}</v>"

    archive = ZipFile(io.BytesIO(saved(book)))
    formula = re.compile(r">(<f>[^<]*</f>)<v ?/?>(?:</v>)?")
    return zip_of({name: formula.sub(stored, archive.read(name).decode()) for name in archive.namelist()})
