"""A sheet's header, the rows around it and its data, told apart by their shapes alone."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from math import fsum, isclose

from economy.text.messages import Message
from shop.sheets import row_kinds as kinds
from shop.sheets.cells import NONE_MARKS, TOP_LINES, Line, Sheet, WrongOption, is_blank, text_of
from shop.sheets.outline import NO_HEADER, Outline
from shop.sheets.type_rows import types_named
from shop.sheets.vocabulary import word_of

# How many rows of labels, types and options may follow the first one.
_STACKED_ROWS = 6
_FIGURE = re.compile(r"[\[({]*[-+\u2212]?\.?\d[-+\d\s.,|;:/%()\[\]{}]*(e[-+]?\d+|f)?|true|false", re.IGNORECASE)
_NAME = re.compile(r"[*#!]?[A-Za-z_][\w.\[\]{}:]*", re.ASCII)
_SIGN_AMONG_FIGURES = re.compile(r"[X*?∞~]+|inf(inite|inity)?|\d.*", re.IGNORECASE)
_COMMENT_MARK = re.compile(r"\s*(#|//|_)")


def outline_of(
    sheet: Sheet,
    header_row: int | None = None,
    skip_rows: Collection[int] = (),
    *,
    keep_comments: bool = False,
    all_data: bool = False,
) -> Outline:
    """The sheet must have a line. Raises WrongOption for a header row that is empty."""
    lines = [line for line in sheet.lines if line[0] not in skip_rows or line[0] == header_row] or sheet.lines
    at, end = _header_and_end(lines, header_row, all_data)
    outline = (
        Outline(NO_HEADER, [], lines[:end]) if at is None else Outline(*lines[at], lines[:at], lines[at + 1 : end])
    )
    skipped = {number: kinds.ASKED for number, _ in sheet.lines if number in skip_rows and number != header_row}
    for placed, around in ((kinds.TITLE, outline.above), (kinds.DESCRIPTIONS, outline.below)):
        skipped |= {number: _kind_of(cells) or placed for number, cells in around}
    last = lines[end - 1][0] if end else 0
    body = [line for line in sheet.with_merges_filled(last) if line[0] > last and line[0] not in skip_rows]
    if not all_data:
        comments = {} if keep_comments else _comments(body)
        outline.comments = [line for line in body if line[0] in comments]
        skipped |= comments | _repeats_and_totals([line for line in body if line[0] not in comments], outline.header)
    outline.skipped = dict(sorted(skipped.items()))
    outline.rows = [line for line in body if line[0] not in skipped]
    return outline


def _header_and_end(lines: Sequence[Line], header_row: int | None, all_data: bool) -> tuple[int | None, int]:
    """The indexes of the header, if there is one, and of the first line of data."""
    if lines[0][0] == 0:
        return 0, 1  # The fields of a list in JSON.
    if header_row is None:
        return _Top(lines[:TOP_LINES]).header_and_end()
    if header_row == NO_HEADER:
        return None, _Top(lines[:TOP_LINES]).titles
    for at, (number, _) in enumerate(lines):
        if number == header_row:
            return at, at + (1 if all_data else _Top(lines[at : at + TOP_LINES]).end_of_head(0))
    raise WrongOption(Message("Row {row} is empty, so it cannot be the header.", row=header_row))


def names_types(cells: Sequence[object]) -> bool:
    """Most of its cells must, since `text` and `number` are headers too."""
    filled = [cell for cell in cells if not is_blank(cell) and not str(cell).startswith("#")]
    return len(types_named(cells)) * 2 > len(filled) > 0 and not any(map(_is_figure, filled))


def _kind_of(cells: Sequence[object]) -> Message | None:
    return kinds.TYPES if names_types(cells) else kinds.UNITS if kinds.names_units(cells) else None


def _is_figure(cell: object) -> bool:
    return bool(_FIGURE.fullmatch(cell.strip())) if isinstance(cell, str) else cell is not None


class _Top:
    """The first lines of a sheet. They go by their index here, not by their number."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._cells = [cells for _, cells in lines]
        self._filled = [
            {index: cell for index, cell in enumerate(cells) if not is_blank(cell)} for cells in self._cells
        ]

    @cached_property
    def _figure_columns(self) -> set[int]:
        """Those that have their first figure right after the head, and hardly anything else from there on."""
        figures, words, before = Counter[int](), Counter[int](), Counter[int]()
        for at, filled in enumerate(self._filled):
            first = str(filled.get(0))
            is_note = _COMMENT_MARK.match(first) or first.lower() in kinds.TOTAL_WORDS
            if not is_note and (at <= self.titles or filled != self._filled[self.titles]):
                for index, cell in filled.items():
                    if _is_figure(cell):
                        figures[index] += 1
                    elif str(cell).strip() not in NONE_MARKS:
                        (words if index in figures else before)[index] += at >= self.titles
        late = {index for index, count in before.items() if count > _STACKED_ROWS + 1}
        return {index for index, count in figures.items() if count >= 4 * words[index]} - late

    def _over_figures(self, at: int) -> tuple[list[int], list[int]]:
        """The columns of figures in which this line has a word, and those in which it has a figure."""
        cells = {index: cell for index, cell in self._filled[at].items() if index in self._figure_columns}
        figures = [index for index, cell in cells.items() if _is_figure(cell)]
        return [index for index in cells.keys() - figures if text_of(cells[index]) not in NONE_MARKS], figures

    @cached_property
    def titles(self) -> int:
        """How many lines at the top are too sparse to be the header."""
        for at, filled in enumerate(self._filled):
            fullest = max(map(len, self._filled[at + 1 : at + 20]), default=0)
            if len(filled) > 1 and (len(filled) * 3 > fullest or any(map(_is_figure, filled.values()))):
                return at
            # A number on a line of its own counts the rows.
            is_row = len(filled) == 1 and _is_figure(*filled.values()) and (at > 0 or len(self._cells[at]) > 1)
            if len(filled) == 1 and (fullest <= 1 or is_row):
                is_comment = fullest and str(*filled.values()).startswith(("# ", "//"))
                if not is_comment:
                    return at
        return 0

    def header_and_end(self) -> tuple[int | None, int]:
        """The header, if there is one, and the first line of data."""
        first = self.titles
        end = self.end_of_head(first)
        words, figures = self._over_figures(first)
        if end == first + 1 and figures and not words and not self._counts_up(first):
            if first and self._over_figures(first - 1)[0] and len(self._filled[first - 1]) > 1:
                return first - 1, first  # A header that names only a few columns.
            return None, first
        if end == first + 1 < len(self._cells) and names_types(self._cells[first]) and len(self._filled[first]) > 2:
            end += not self._over_figures(end)[1]
        return max(range(first, end), key=self._likeness), end

    def end_of_head(self, first: int) -> int:
        end = first + 1
        for at in range(end, min(end + _STACKED_ROWS, len(self._cells))):
            if self._describes(at, first):
                end = at + 1
            elif self._over_figures(at)[1] or at > end:
                break
        return end

    def _describes(self, at: int, first: int) -> bool:
        cells, filled = self._cells[at], self._filled[at]
        words, figures = self._over_figures(at)
        if str(cells[0]).startswith("##") and len(filled) > 1:
            return True
        # Where the header stands behind a mark, so do the rows that go with it.
        if cells[0] == self._cells[first][0] == "#" and len(filled) > 2 and not figures:
            return True
        if names_types(cells):
            return bool(words) or sum(map(names_types, self._cells[at + 1 :])) < 2
        if len(filled) == 1 and _COMMENT_MARK.match(str(cells[0])) and not words:
            return False
        if self._figure_columns & filled.keys() and kinds.names_units(cells):
            return True
        if len(words) > len(figures) and self._could_be_values(at, words):
            return False
        if len(words) > len(figures):
            # In a table of settings, one value may well be a word.
            return len(words) > 1 or words[0] == min(filled) or self._is_prose_over_names(at, min(filled))
        if figures:
            return False
        typed = any(map(names_types, self._cells[first:at]))
        if typed and kinds.names_options(cells):
            return True
        translates = len(filled) > 1 and not any(str(cell).isascii() for cell in filled.values())
        named = all(str(cell).isascii() for cell in self._cells[first])
        return translates and named and (typed or at + 2 < len(self._cells)) and self._is_prose_over_names(at, 0)

    def _could_be_values(self, at: int, words: Sequence[int]) -> bool:
        """As a card's `X` and `*` do, and the `inf` of a row that has figures too. No description is so short."""
        filled = self._filled[at]
        if min(filled) in words or kinds.names_options(self._cells[at]) or _COMMENT_MARK.match(str(filled.get(0))):
            return False
        signs = [index for index in words if _SIGN_AMONG_FIGURES.fullmatch(text_of(filled[index]))]
        return len(signs) * 2 >= len(words)

    def _is_prose_over_names(self, at: int, index: int) -> bool:
        def is_code(cell: object) -> bool:
            return str(cell).isascii() and " " not in str(cell).strip()

        later = [filled[index] for filled in self._filled[at + 1 :] if index in filled]
        return not is_code(self._filled[at].get(index)) and all(map(is_code, later))

    def _counts_up(self, at: int) -> bool:
        """As the header `hero,1,2,3` does, with or without its first word."""
        first, *rest = map(text_of, (self._cells[at][0], *(cell for index, cell in self._filled[at].items() if index)))
        counts = (list(map(str, range(start, start + len(rest)))) for start in (0, 1))
        return len(rest) > 2 and not _is_figure(first) and rest in counts

    def _likeness(self, at: int) -> tuple[bool, bool, int]:
        """Of several rows of labels, the header is the one that a program could use."""
        words = {text_of(cell) for cell in self._filled[at].values()}
        names = sum(bool(_NAME.fullmatch(word)) for word in words)
        return "##var" in words, not names_types(self._cells[at]), len(words) + names + ("#" in words)


def _repeats_and_totals(body: Sequence[Line], header: list[object]) -> dict[int, Message]:
    skipped = {}
    if sum(not is_blank(cell) for cell in header) > 1:
        skipped = {number: kinds.SECOND_HEADER for number, cells in body if cells == header}
    if len(body) > 2 and _is_total(body[-1][1], [cells for number, cells in body[:-1] if number not in skipped]):
        skipped[body[-1][0]] = kinds.TOTAL
    return skipped


def _comments(body: Sequence[Line]) -> dict[int, Message]:
    marks = {
        number: found[1]
        for number, cells in body
        if type(first := cells[0]) is str and (found := _COMMENT_MARK.match(first)) and not kinds.is_value(first)
    }
    counts = Counter(marks.values())
    # Where the other rows start so too, it is how the values are written.
    usual = {mark for mark, rows in counts.items() if rows == len(body) > 1 or (mark == "_" and rows * 2 > len(body))}
    return {number: kinds.comment(mark) for number, mark in marks.items() if mark not in usual}


def _is_total(cells: list[object], others: Sequence[list[object]]) -> bool:
    """A row called `total` is data, unless it stands among numbered rows or adds a column up."""
    (place, first), *rest = ((index, cell) for index, cell in enumerate(cells) if not is_blank(cell))
    if word_of(first).rstrip(":") not in kinds.TOTAL_WORDS or not all(_is_figure(cell) for _, cell in rest):
        return False

    def above(index: int) -> list[object]:
        return [row[index] for row in others if index < len(row) and not is_blank(row[index])]

    def adds_up(index: int, cell: object) -> bool:
        try:
            total, *parts = (float(text_of(each).replace(",", "")) for each in (cell, *above(index)))
            return isclose(total, fsum(parts), rel_tol=1e-6)
        except (ValueError, OverflowError):
            return False

    return all(map(_is_figure, above(place))) or any(adds_up(*each) for each in rest)
