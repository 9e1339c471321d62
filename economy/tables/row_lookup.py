"""Finding the row that someone means, by its key or by its name in either language."""

from heapq import nsmallest

from economy.tables.caching import cached
from economy.tables.row_names import spelt_names
from economy.tables.search import search_words
from economy.tables.search_index import folded
from economy.tables.snapshot import Snapshot
from economy.tables.values import Value, show_value


@cached
def _spellings(snapshot: Snapshot, table_name: str) -> dict[Value, str]:
    """By key, in the table's order: the key and the names, folded, each between line breaks."""
    column = snapshot.tables[table_name].key_columns[0]
    return {
        key: "\n".join(["", *map(folded, [show_value(key), *spelt_names(snapshot, table_name, key)]), ""])
        for key in map(column.of, snapshot.rows(table_name))
    }


@cached
def _keys_by_name(snapshot: Snapshot, table_name: str) -> dict[str, list[Value]]:
    by_name: dict[str, list[Value]] = {}
    for key, spelt in _spellings(snapshot, table_name).items():
        for name in set(spelt.split("\n")[2:-1]):
            by_name.setdefault(name, []).append(key)
    return by_name


def keys_called(snapshot: Snapshot, table_name: str, name: str) -> list[Value]:
    """Also by a name with its key, as pages write it: “Dagger (dagger.basic)”."""
    by_name, wanted = _keys_by_name(snapshot, table_name), folded(name)
    bare, _, key = wanted.removesuffix(")").rpartition("(")
    return by_name.get(wanted) or [each for each in by_name.get(bare.strip(), []) if folded(show_value(each)) == key]


def likely_keys(snapshot: Snapshot, table_name: str, typed: str, most: int) -> list[Value]:
    """Of the rows that hold every word: first those called so, then those that start so."""
    found, start = list(_spellings(snapshot, table_name).items()), f"\n{folded(typed)}"
    for word in search_words(typed):
        found = [each for each in found if word in each[1]]
    whole = f"{start}\n"
    return [key for key, _ in nsmallest(most, found, key=lambda each: (whole not in each[1], start not in each[1]))]
