"""A row that names its columns' types, as `int` and `string`, above or under the header."""

import re
from collections.abc import Sequence
from itertools import islice

from economy.tables.column_types import TYPE_BY_NAME, ColumnType, ListType
from shop.sheets.cells import TOP_LINES, Sheet, is_blank
from shop.sheets.vocabulary import word_of

_TYPE_WORDS = "|".join(f"(?P<{name}>{each.type_words})" for name, each in TYPE_BY_NAME.items())
_TYPE_WORD = re.compile(rf"(?:{_TYPE_WORDS})(?:[?!]|(?P<many>\[\])|[<(:,#].*)?")
_FIGURE = re.compile(r"[+]?[\d.,]+|true|false")


def type_named(cell: object) -> type[ColumnType] | None:
    if not (found := _TYPE_WORD.fullmatch(word_of(cell))):
        return None
    return ListType if found["many"] else next(each for name, each in TYPE_BY_NAME.items() if found[name])


def types_named(cells: Sequence[object]) -> dict[int, type[ColumnType]]:
    """By index. Empty unless at least half of the cells name one: an enum's type goes by the game's own name."""
    types = {index: named for index, cell in enumerate(cells) if (named := type_named(cell))}
    return types if len(types) * 2 >= sum(not is_blank(cell) for cell in cells) else {}


def stands_over_figures(sheet: Sheet, number: int, cells: Sequence[object]) -> bool:
    """`int` over a column of numbers is no value of that column, though the rest of its row could be an item."""
    below = list(islice((line[1] for line in sheet.lines if line[0] > number), TOP_LINES))
    for index, named in types_named(cells).items():
        if named.numeric or named.is_tick:
            words = [word for line in below if index < len(line) and (word := word_of(line[index]))]
            if sum(bool(_FIGURE.fullmatch(word)) for word in words) * 2 > len(words):
                return True
    return False
