"""A row that names its columns' types, as `int` and `string`, above or under the header."""

import re
from collections.abc import Sequence
from itertools import islice

from economy.tables.columns import Kind
from shop.sheets.cells import TOP_LINES, Sheet, is_blank
from shop.sheets.vocabulary import word_of

_WORDS: dict[Kind, str] = {
    Kind.WHOLE: r"u?int(?:eger)?\d*|long|short|byte|정수",
    Kind.DECIMAL: r"float\d*|double|decimal|number|실수|숫자",
    Kind.TEXT: "str(?:ing)?|text|문자열?",
    Kind.YES_NO: "bool(?:ean)?",
    Kind.CHOICE: "enum",
    Kind.LIST: "list|array",
    Kind.REFERENCE: "ref",
}
_TYPE_WORD = re.compile(
    "(?:" + "|".join(f"(?P<{kind}>{words})" for kind, words in _WORDS.items()) + r")(?:[?!]|(?P<many>\[\])|[<(:,#].*)?"
)
_FIGURE = re.compile(r"[+]?[\d.,]+|true|false")


def type_named(cell: object) -> Kind | None:
    if not (found := _TYPE_WORD.fullmatch(word_of(cell))):
        return None
    return Kind.LIST if found["many"] else next(kind for kind in _WORDS if found[kind])


def types_named(cells: Sequence[object]) -> dict[int, Kind]:
    """By index. Empty unless at least half of the cells name one: an enum's type goes by the game's own name."""
    types = {index: kind for index, cell in enumerate(cells) if (kind := type_named(cell))}
    return types if len(types) * 2 >= sum(not is_blank(cell) for cell in cells) else {}


def stands_over_figures(sheet: Sheet, number: int, cells: Sequence[object]) -> bool:
    """`int` over a column of numbers is no value of that column, though the rest of its row could be an item."""
    below = list(islice((line[1] for line in sheet.lines if line[0] > number), TOP_LINES))
    for index, kind in types_named(cells).items():
        if kind in (Kind.WHOLE, Kind.DECIMAL, Kind.YES_NO):
            words = [word for line in below if index < len(line) and (word := word_of(line[index]))]
            if sum(bool(_FIGURE.fullmatch(word)) for word in words) * 2 > len(words):
                return True
    return False
