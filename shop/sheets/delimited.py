"""CSV and TSV to cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import cast

from economy.text.messages import Message
from shop.sheets.cells import (
    MOST_COLUMNS,
    MOST_ROWS,
    TOP_LINES,
    Line,
    Sheet,
    UnreadableFile,
    too_many_columns,
    too_many_rows,
)
from shop.sheets.decoding import decode
from shop.sheets.vocabulary import any_column_words, word_of
from shop.sheets.writing import FORMULA_STARTS

_SEPARATORS = ",;\t"
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_GUARDED = tuple(f"'{start}" for start in FORMULA_STARTS)
_SAMPLE_CHARACTERS = 50_000


def read_delimited(name: str, data: bytes, encoding: str | None = None) -> Sheet:
    text, encoding = decode(data, encoding)
    # Excel obeys this line and does not show it, so it has no row number.
    if declared := _SEPARATOR_LINE.match(text):
        text = text[declared.end() :]
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda each: _fit(text[:_SAMPLE_CHARACTERS], each))
    guarded = "'" in text
    lines: list[Line] = []
    number = 0
    try:
        for number, cells in enumerate(_records(text, separator, strict=True), 1):
            if not "".join(cells).strip():
                continue
            if len(cells) > MOST_COLUMNS:
                if any(islice(cells, MOST_COLUMNS, None)):
                    raise too_many_columns(number)
                cells = cells[:MOST_COLUMNS]
            if guarded:
                cells = [cell[1:] if cell.startswith(_GUARDED) else cell for cell in cells]
            lines.append((number, cast(list[object], cells)))
            if len(lines) > MOST_ROWS + TOP_LINES:
                raise too_many_rows()
    except csv.Error as error:
        message = Message(
            "A quotation mark is not closed, text follows a closing one, or a cell is far too long ({detail}).",
            detail=error,
        )
        raise UnreadableFile(message, number + 1) from error
    return Sheet(name, lines, encoding, separator)


def _records(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(sample: str, separator: str) -> tuple[int, int, int]:
    """How well a separator splits the top of the file: into known headers first, then into rows of one width."""
    records: list[list[str]] = []
    with suppress(csv.Error):
        records += islice(filter(None, _records(sample, separator, strict=False)), TOP_LINES)
    split = [record for record in records if len(record) > 1]
    known = any_column_words()
    headers = max((sum(word_of(cell) in known for cell in record) for record in split[:20]), default=0)
    rows, width = max(((rows, width) for width, rows in Counter(map(len, split)).items()), default=(0, 0))
    # One known word may be a tag in a list.
    return headers if headers > 1 else 0, rows, width
