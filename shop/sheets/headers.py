"""Finds a sheet's header row, and the column that each header stands for."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import chain

from openpyxl.utils import get_column_letter

from economy.tables.columns import Column
from economy.tables.table import Row, Table
from economy.tables.values import show_value
from economy.text.messages import Message, excerpt, in_files, listing
from shop.sheets.cells import TOP_LINES, Line, Sheet, WrongOption, is_blank
from shop.sheets.options import Corrections
from shop.sheets.outline import Outline
from shop.sheets.own_headers import own_columns, own_outline
from shop.sheets.problems import FileProblem
from shop.sheets.vocabulary import column_words, overrides_header, word_of

# Names, labels and types may stand in rows of their own, one under another.
_STACKED_HEADERS = 3


@dataclass
class Heading:
    """One column of the file."""

    index: int
    # Its header. Where that is empty or not the first of its spelling, with the column's letter: `price (F)`.
    title: str
    named: bool
    columns: list[Column] = field(default_factory=list)
    # The designer said what it is, or to ignore it.
    chosen: bool = False
    # The column that it is nearly named after.
    near: Column | None = None

    @property
    def letter(self) -> str:
        return get_column_letter(self.index + 1)


@dataclass
class Header:
    table: Table[Row]
    corrections: Corrections
    row: int
    cells: list[object]
    headings: list[Heading]
    # Set for an own table.
    outline: Outline | None = None
    # The columns that have a formula, and the heading under which each row names those that it overrides.
    computed: frozenset[str] = frozenset()
    overrides: Heading | None = None

    @cached_property
    def sources(self) -> dict[str, Heading]:
        """By column name. Of two headers for one column, which is a problem, the first."""
        sources: dict[str, Heading] = {}
        for heading in self.headings:
            for column in heading.columns:
                sources.setdefault(column.name, heading)
        return sources

    @cached_property
    def missing(self) -> list[Column]:
        supplied = self.sources.keys() | self.corrections.constants.keys()
        return [column for column in self.table.columns if column.name not in supplied]

    @property
    def has_key(self) -> bool:
        return not any(column.key for column in self.missing)

    @property
    def fits(self) -> bool:
        return self.has_key and any(not self.table.column_by_name[name].key for name in self.sources)

    def reads_as(self, other: "Header") -> bool:
        """Whether both make the same rows of a sheet, whatever corrections led to each."""

        def reading(header: Header) -> object:
            given = header.corrections
            headings = [(each.title, each.columns, each.near) for each in header.headings]
            return (
                header.row,
                header.outline,
                header.computed,
                headings,
                given.constants,
                given.words,
                {*given.skip_rows},
                given.all_data,
            )

        return self.table is other.table and reading(self) == reading(other)

    @property
    def named(self) -> list[Heading]:
        return [heading for heading in self.headings if heading.named]

    def heading(self, title: str) -> Heading | None:
        exact = (heading for heading in self.headings if heading.title == title)
        alike = (heading for heading in self.headings if word_of(heading.title) == word_of(title))
        return next(exact, None) or next(alike, None)

    def problems(self) -> Iterator[FileProblem]:
        for heading in self.headings:
            if heading.near:
                message = Message(
                    "There is no column “{header}”. Did you mean “{column}”? Correct it, map it or ignore it.",
                    header=excerpt(heading.title),
                    column=in_files(heading.near.label, heading.near.name),
                )
                yield FileProblem(message, self.table.name, self.row, heading.title, heading.title)
            for column in heading.columns:
                if (first := self.sources[column.name]) is not heading:
                    message = Message(
                        "Columns {first} and {second} both stand for “{column}”. Remove or ignore one.",
                        first=first.letter,
                        second=heading.letter,
                        column=in_files(column.label, column.name),
                    )
                    yield FileProblem(message, self.table.name, self.row, column.name, heading.title)
        nearly_named = {heading.near.name for heading in self.headings if heading.near}
        for column in self.missing:
            if column.key and column.name not in nearly_named:
                yield FileProblem(self._no_key(column), self.table.name, self.row, column.name)

    def _no_key(self, column: Column) -> Message:
        message = Message(
            "The key column “{column}” is missing, so rows cannot be matched. The headers are: {headers}.",
            column=in_files(column.label, column.name),
            headers=listing((excerpt(heading.title, 30) for heading in self.named), most=8),
        )
        unused = {word_of(heading.title): heading.title for heading in self.named if not heading.columns}
        name = word_of(column.name)
        nearest = [word for word in unused if word.endswith(name) or word.startswith(name)]
        if nearest := nearest or get_close_matches(name, unused, n=1, cutoff=0.5):
            return Message(
                "{problem} If it is “{guess}”, map that.", problem=message, guess=excerpt(unused[nearest[0]])
            )
        return message


def find_header(
    table: Table[Row], sheet: Sheet, corrections: Corrections, computed: frozenset[str] = frozenset()
) -> Header:
    """The sheet must have a line."""
    outline = own_outline(table, sheet, corrections) if table.own else None
    number, cells = (outline.header_row, outline.header) if outline else _header_line(table, sheet, corrections)
    # A text file's rows may be no wider than its header; a workbook's are all as wide as the sheet.
    width = len(cells) if sheet.encoding and not outline else max(len(cells) for _, cells in sheet.lines)
    header = Header(table, corrections, number, cells, _headings([*cells, *[""] * (width - len(cells))]), outline)
    # Each step leaves alone the columns that an earlier one has taken.
    _take_chosen(header)
    _take_own_columns(header)
    _take_by_words(header)
    _take_copies(header)
    header.computed = computed.intersection(table.column_by_name)
    if header.computed and (heading := header.heading(overrides_header(table))) and not heading.columns:
        header.overrides, heading.chosen = heading, True
    _note_near_misses(header)
    return header


def _taken(header: Header) -> set[str]:
    read = {column.name for heading in header.headings for column in heading.columns}
    return read | header.corrections.constants.keys()


def _take_chosen(header: Header) -> None:
    columns = header.table.column_by_name
    for title, name in dict.fromkeys(header.corrections.columns):
        if heading := header.heading(title):
            heading.chosen = True
            if name in columns and name not in header.corrections.constants:
                heading.columns.append(columns[name])


def _take_own_columns(header: Header) -> None:
    if not header.outline:
        return
    taken = _taken(header)
    for index, column in own_columns(header.table, header.outline).items():
        if not header.headings[index].chosen and column.name not in taken:
            header.headings[index].columns.append(column)
            taken.add(column.name)


def _take_by_words(header: Header) -> None:
    """Headings that fit a column equally well all get it, which `problems` then reports."""
    words, taken = column_words(header.table), _taken(header)
    candidates = defaultdict(list)
    for heading in header.named:
        found = None if heading.chosen or heading.columns else words.ranked(header.cells[heading.index])
        if found and (found[1].custom or not header.outline):
            candidates[found[1].name].append((found[0], heading))
    for name, rivals in candidates.items():
        best = min(rank for rank, _ in rivals)
        for rank, heading in rivals:
            if rank == best and name not in taken:
                heading.columns.append(header.table.column_by_name[name])


def _take_copies(header: Header) -> None:
    columns, taken = header.table.column_by_name, _taken(header)
    for name, title in header.corrections.copies.items():
        if name in columns and name not in taken and (heading := header.heading(title)):
            heading.columns.append(columns[name])


def _note_near_misses(header: Header) -> None:
    words = column_words(header.table)
    for heading in header.named:
        if not heading.chosen and not heading.columns and not words.ranked(header.cells[heading.index]):
            missing = (each for each in header.missing if each.custom or not header.outline)
            heading.near = words.nearly(heading.title, missing)


def _headings(cells: list[object]) -> list[Heading]:
    headings: dict[str, Heading] = {}
    for index, cell in enumerate(cells):
        title = " ".join(unicodedata.normalize("NFC", excerpt(show_value(cell), 300)).split())
        while not title or title in headings:
            title = f"{title} ({get_column_letter(index + 1)})".lstrip()
        headings[title] = Heading(index, title, not is_blank(cell))
    return list(headings.values())


def _header_line(table: Table[Row], sheet: Sheet, corrections: Corrections) -> Line:
    # Where headers are grouped, as 지갑 over 용량 and 비용, those outside the group are merged over both rows.
    top = sheet.with_merges_filled(0, TOP_LINES)
    if corrections.header_row is not None:
        for line in chain(top, sheet.lines):
            if line[0] == corrections.header_row:
                return line
        raise WrongOption(Message("Row {row} is empty, so it cannot be the header.", row=corrections.header_row))
    words = column_words(table)
    mapped = defaultdict(set)
    for title, name in corrections.columns:
        mapped[word_of(title)].add(name)
    keys = {column.name for column in table.key_columns} - corrections.constants.keys()

    def columns_in(line: Line) -> set[str]:
        texts = [cell for cell in line[1] if isinstance(cell, str) and cell]
        known = {column.name for column in map(words.column, texts) if column}
        return known.union(*(mapped.get(word_of(text), ()) for text in texts)) - {""}

    def likeness(line: Line) -> tuple[int, int]:
        near = {column.name for cell in line[1] if (column := words.nearly(cell, table.columns))}
        return len(columns_in(line) | near), sum(not is_blank(cell) for cell in line[1])

    for index, line in enumerate(top):
        if columns_in(line) > keys:
            return max(top[index : index + _STACKED_HEADERS], key=lambda each: len(columns_in(each)))
    keyed = [line for line in top if keys and columns_in(line) >= keys]
    return max(keyed or top[:20], key=likeness)
