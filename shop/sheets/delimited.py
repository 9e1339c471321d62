"""CSV and TSV to cells."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import cast

from economy.tables.table import PROVENANCE
from economy.text.messages import Message
from shop.sheets.cells import (
    MOST_COLUMNS,
    MOST_DOWNLOADED_COLUMNS,
    MOST_ROWS,
    TOP_LINES,
    Line,
    Sheet,
    UnreadableFile,
    too_many_columns,
    too_many_rows,
)
from shop.sheets.decoding import decode
from shop.sheets.text_form import QUOTED, SAMPLE_CHARACTERS, form_of, has_space_after, knows_quoting
from shop.sheets.vocabulary import any_column_words, word_of
from shop.sheets.writing import GUARDED

_SEPARATORS = ",;\t"
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def read_delimited(name: str, data: bytes, encoding: str | None = None) -> Sheet:
    text, encoding = decode(data, encoding)
    # Excel obeys this line and does not show it, so it has no row number.
    if declared := _SEPARATOR_LINE.match(text):
        text = text[declared.end() :]
    separator = declared[1] if declared else _separator(text[:SAMPLE_CHARACTERS])
    guarded = "'" in text
    lines: list[Line] = []
    literal_rows: dict[int, list[object]] = {}
    widths: list[int] = []
    number, widest = 0, MOST_COLUMNS
    try:
        for number, cells in enumerate(
            _records(text, separator, strict=True, quoted=knows_quoting(text, separator)), 1
        ):
            if number <= TOP_LINES:
                widths.append(len(cells))
            if not "".join(cells).strip():
                continue
            if len(cells) > widest:
                if not lines and tuple(cells[-len(PROVENANCE) :]) == PROVENANCE:
                    widest = MOST_DOWNLOADED_COLUMNS
                if any(islice(cells, widest, None)):
                    raise too_many_columns(number)
                cells = cells[:widest]
            if guarded and any(cell.startswith(GUARDED) for cell in cells):
                literal_rows[number] = [*cells]
                cells = [cell[1:] if cell.startswith(GUARDED) else cell for cell in cells]
            lines.append((number, cast("list[object]", cells)))
            if len(lines) > MOST_ROWS + TOP_LINES:
                raise too_many_rows()
    except csv.Error as error:
        message = Message(
            "A quotation mark is not closed, text follows a closing one, or a cell is far too long ({detail}).",
            detail=error,
        )
        raise UnreadableFile(message, number + 1) from error
    form = form_of(text, separator, widths, bom=data.startswith(_BOMS))
    return Sheet(name, lines, encoding, separator, form, literal_rows)


def _records(text: str, separator: str, *, strict: bool, quoted: bool = True) -> Iterator[list[str]]:
    # Elsewhere, a space at the start of a cell may be part of its text.
    before_quote = f'{separator} "' in text and f'{separator} "' in QUOTED.sub('"', text)
    spaced = (quoted and before_quote) or text.startswith(' "') or has_space_after(text, separator)
    return csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        skipinitialspace=spaced,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )


def _separator(sample: str) -> str:
    fits = {each: _fit(sample, each) for each in _SEPARATORS}
    # Bars more often part a list's entries, so they count only where they part every row alike and nothing else does.
    lines = [line for line in sample.splitlines()[:TOP_LINES] if line]
    if len(lines) > 1 and max(fit[1] for fit in fits.values()) < len(lines) == _fit(sample, "|")[1]:
        return "|"
    return max(fits, key=fits.__getitem__)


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
