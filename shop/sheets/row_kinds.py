"""Why a row is not data, and the words by which such rows are known."""

import re
from collections.abc import Sequence

from economy.text.messages import Message
from economy.text.numbers import UNIT_BY_WORD
from shop.sheets.cells import is_blank
from shop.sheets.vocabulary import word_of

TITLE = Message("above the header")
ASKED = Message("skipped as asked")
TYPES = Message("names the columns' types")
UNITS = Message("names the columns' units")
DESCRIPTIONS = Message("describes the columns")
TOTAL = Message("a total")
SECOND_HEADER = Message("repeats the header")
FOREIGN = Message("has nothing in the imported columns")

TOTAL_WORDS = frozenset({"합계", "총계", "총합", "소계", "계", "total", "totals", "subtotal", "grandtotal", "sum"})
SPREADSHEET_ERROR = re.compile(r"#(REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!|#{3,})")
# A name such as `#1 fan`, and a colour.
VALUE_WITH_HASH = re.compile(r"#\d+ .+|#([0-9a-fA-F]{2}){3,4}")
_UNIT_WORD = re.compile(rf"[(\[]?(단위|units?|[g$₩%★—]|원|개|일|{'|'.join(UNIT_BY_WORD)})?[)\]]?")
# Who gets a column, and whether it is a key, as table tools note it under the header.
_OPTIONS = re.compile(r"((pk|key|index|unique|required|optional|client|server|both|all|none|c|s)[,|/]?)+")


def comment(mark: str) -> Message:
    return Message("starts with {mark}", mark=mark)


def is_value(text: str) -> bool:
    """Though it starts as a comment does."""
    return not text.startswith("##") and bool(SPREADSHEET_ERROR.fullmatch(text) or VALUE_WITH_HASH.fullmatch(text))


def names_options(cells: Sequence[object]) -> bool:
    return all(
        _OPTIONS.fullmatch(word_of(cell)) for cell in cells if not (is_blank(cell) or str(cell).startswith("##"))
    )


def names_units(cells: Sequence[object]) -> bool:
    return all(_UNIT_WORD.fullmatch(word_of(cell)) for cell in cells)
