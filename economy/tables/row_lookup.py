"""Finding the row that someone means, by its key or by its name in either language."""

from collections.abc import Iterable
from heapq import nsmallest
from itertools import islice

from economy.tables.caching import cached
from economy.tables.columns import Column
from economy.tables.row_caching import PerRow
from economy.tables.row_names import name_columns, spelt_names
from economy.tables.search import search_words
from economy.tables.search_index import folded
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.tables.values import Value, show_value

# A key, and that key and its row's names, folded and each between line breaks.
_Spelt = tuple[Value, str]


def _spellings(snapshot: Snapshot, table_name: str) -> Iterable[_Spelt]:
    table = snapshot.tables[table_name]
    return PerRow(table_name, _spelt, (table.key_columns[0], *name_columns(table).present))(snapshot).values()


def _spelt(snapshot: Snapshot, row: Row, key_column: Column, *naming: Column) -> _Spelt:
    key = key_column.of(row)
    names = [str(name) for column in naming if (name := column.of(row))]
    if not names and key_column.refers_to:
        names = spelt_names(snapshot, key_column.refers_to, key)
    return key, "\n".join(["", folded(show_value(key)), *map(folded, names), ""])


@cached
def _keys_by_name(snapshot: Snapshot, table_name: str) -> dict[str, list[Value]]:
    by_name: dict[str, list[Value]] = {}
    for key, spelt in _spellings(snapshot, table_name):
        for name in set(spelt.split("\n")[2:-1]):
            by_name.setdefault(name, []).append(key)
    return by_name


def keys_called(snapshot: Snapshot, table_name: str, name: str) -> list[Value]:
    """Also by a name with its key, as pages write it: “Dagger (dagger.basic)”."""
    by_name, wanted = _keys_by_name(snapshot, table_name), folded(name)
    bare, _, key = wanted.removesuffix(")").rpartition("(")
    return by_name.get(wanted) or [each for each in by_name.get(bare.strip(), []) if folded(show_value(each)) == key]


def likely_keys(snapshot: Snapshot, table_name: str, typed: str, most: int) -> list[Value]:
    """Of the rows that hold every word: first those called so, then those that start so, and the shorter first."""
    if not (words := search_words(typed)):
        return [*map(snapshot.tables[table_name].key_columns[0].of, islice(snapshot.rows(table_name), most))]
    found, start, whole = _spellings(snapshot, table_name), f"\n{folded(typed)}", f"\n{folded(typed)}\n"
    for word in words:
        found = [each for each in found if word in each[1]]
    best = nsmallest(most, found, key=lambda each: (whole not in each[1], start not in each[1], len(each[1]), each[1]))
    return [key for key, _ in best]
