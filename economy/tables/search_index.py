"""A table's values as a search reads them. Most columns hold few different ones, and each of those is spelt once."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from economy.tables.caching import cached
from economy.tables.columns import Column
from economy.tables.row_names import name_columns, spelt_names
from economy.tables.snapshot import Snapshot

# No cell can hold these. They become line breaks around each spelling, and NULs between the values.
_AFTER_SPELLING, _AFTER_VALUE = "\x01", "\0"
_AROUND_MARK = re.compile(f" ?{_AFTER_SPELLING} ?")


def folded(text: str) -> str:
    """Without the differences that nobody means: case, full-width letters and the amount of space."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@dataclass(frozen=True)
class SpeltValues:
    """All in one text, which is quick to make and to look through."""

    values: tuple[Any, ...]
    text: str

    @classmethod
    def of(cls, cells: Iterable[Any], spell: Callable[[Any], Sequence[str]]) -> "SpeltValues":
        values = tuple(set(cells) - {None, "", ()})
        text = folded(_AFTER_VALUE.join([_AFTER_SPELLING.join(["", *spell(value), ""]) for value in values]))
        return cls(values, _AROUND_MARK.sub("\n", text) if " " in text else text.replace(_AFTER_SPELLING, "\n"))

    def containing(self, text: str) -> set[Any]:
        """Between line breaks, `text` must be a whole spelling."""
        if not self.values or text not in self.text:
            return set()
        return {value for value, spelt in zip(self.values, self.text.split(_AFTER_VALUE), strict=True) if text in spelt}


@dataclass(frozen=True)
class IndexedColumn:
    column: Column
    spelt: SpeltValues
    # It holds the row's key or name.
    identifies: bool
    # For a reference, this entry spells the names of its rows, and another one their keys.
    by_names: bool = False


def indexed_columns(snapshot: Snapshot, table_name: str) -> Iterable[IndexedColumn]:
    for each in _index(snapshot, table_name):
        # A choice's label is in the reader's language, and there are only a few.
        relabelled = each.column.choices and SpeltValues.of(each.spelt.values, each.column.type.spellings)
        yield IndexedColumn(each.column, relabelled, each.identifies) if relabelled else each


def names_in(snapshot: Snapshot, column: Column, cell: Any) -> list[str]:
    return [name for key in column.type.entries(cell) for name in spelt_names(snapshot, column.refers_to or "", key)]


@cached
def _index(snapshot: Snapshot, table_name: str) -> list[IndexedColumn]:
    table = snapshot.tables[table_name]
    rows, naming = list(snapshot.by_uid(table_name).values()), name_columns(table).present
    index = []
    for column in table.columns:
        if column.type.is_tick or column.name == "unconfirmed":
            continue
        spelt = SpeltValues.of(map(column.of, rows), column.type.spellings)
        index.append(IndexedColumn(column, spelt, column.key or column in naming))
        if column.refers_to:
            names = SpeltValues.of(spelt.values, partial(names_in, snapshot, column))
            index.append(IndexedColumn(column, names, column.key, by_names=True))
    return index
