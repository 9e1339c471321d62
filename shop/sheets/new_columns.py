"""The names of the custom columns that are made of a file's headers."""

import re
from collections.abc import Iterable
from itertools import chain, count

from economy.tables.columns import squash
from economy.tables.definitions import RESERVED_NAMES, CustomColumn
from economy.tables.table import Row, Table

_SIGN_NAMES = {"%": "pct", "+": "plus", "-": "minus"}
_SIGN = re.compile(r"[%+]|-(?!\w)")


def column_name_for(title: str) -> str:
    """`Grid shape (WxH)` is `Grid_shape_WxH`."""
    return "_".join(re.findall(r"[^\W_]+", title))


def names_for(titles: Iterable[str], table: Table[Row], defined: Iterable[CustomColumn]) -> dict[str, str]:
    """By header. Beside `attack`, which keeps its own name, `attack(%)` is `attack_pct`."""
    made = {word: row.name for row in defined for word in (row.label, row.name)}
    taken = {*RESERVED_NAMES, *map(squash, table.column_by_name)}
    names = {}
    for title in sorted(titles, key=lambda each: column_name_for(each) != each):
        signed = column_name_for(_SIGN.sub(lambda sign: f" {_SIGN_NAMES[sign[0]]} ", title))
        candidates = chain((column_name_for(title), signed), (f"{signed}_{number}" for number in count(2)))
        names[title] = made.get(title) or next(each for each in candidates if squash(each) not in taken)
        taken.add(squash(names[title]))
    return names
