"""Finding rows by what the screen shows of them: cells, worked-out columns, titles and the names behind ids."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from heapq import nsmallest
from typing import Any

from economy.tables.columns import Column
from economy.tables.derived import Derived, derived_name, grid_of
from economy.tables.row_titles import numbered, row_title, titles_for
from economy.tables.search_index import SpeltValues, folded, indexed_columns, names_in
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, Phrase, Wording, joined
from economy.text.numbers import BadValue, read_number

_MOST_LABEL_WORDS = 4
_LACKS_A_WORD = 3
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?", re.ASCII)


def squeezed(text: object) -> str:
    return folded(str(text)).replace(" ", "")


def search_words(query: str) -> list[str]:
    """Without the brackets and strokes that a title puts around its parts: “Dagger (dagger.basic)”, “Forge / fire”."""
    words = folded(query).replace("(", " ").replace(")", " ").split()
    return [word for word in words if word != "/"] or folded(query).split()


@dataclass(frozen=True)
class Hit:
    row: Row
    title: Wording
    # The column in which the first word was found, and what it shows there unless the title does.
    column: str
    text: Wording


@dataclass(frozen=True)
class Found:
    table: Table[Row]
    # The best few.
    hits: list[Hit]
    count: int
    # 0 when the query is a row's key or name, 1 when it is a whole cell, otherwise 2.
    rank: int
    # Whether the grid's own search box finds them all. It does not read a number by its label or unit.
    in_grid: bool


@dataclass(frozen=True)
class _Cells:
    """One column of a table."""

    name: str
    label: Wording
    rows: Sequence[Row]
    value_of: Callable[[Row], Any]
    spelt: SpeltValues
    # The ways to write a value, the one on screen first.
    spell: Callable[[Any], Sequence[str]]
    column: Column | None = None
    identifies: bool = False
    by_names: bool = False
    in_grid: bool = True

    @cached_property
    def values(self) -> list[Any]:
        """Read only for the columns in which something is found."""
        return list(map(self.value_of, self.rows))

    def containing(self, text: str) -> set[int]:
        return self.equal_to(self.spelt.containing(text))

    def equal_to(self, wanted: set[Any]) -> set[int]:
        return {place for place, value in enumerate(self.values) if value in wanted} if wanted else set()


@dataclass(frozen=True)
class _Match:
    cells: _Cells
    places: set[int]
    # Found as a number, which the text of its cell alone would not give.
    as_number: bool = False


def search_game(
    snapshot: Snapshot, words: list[str], most_tables: int, most: int
) -> tuple[list[Found], list[Table[Row]]]:
    """The best tables with their rows, and further tables that hold every word somewhere."""
    promises = {table: _promise(snapshot, table, words) for table in snapshot.active_tables.values() if snapshot[table]}
    # The index lacks derived columns, and a number's label or unit.
    has_number = any(map(_NUMBER.search, words))
    found: list[Found] = []
    further = []
    for table in sorted(promises, key=promises.__getitem__):
        derived, is_promising = grid_of(snapshot, table.name).derived, promises[table] < _LACKS_A_WORD
        if len(found) == most_tables:
            if is_promising:
                further.append(table)
        elif is_promising or has_number or derived or titles_for(snapshot, table):
            found += filter(None, [search_table(snapshot, table, derived, words, most)])
    return sorted(found, key=lambda each: each.rank), further


def _promise(snapshot: Snapshot, table: Table[Row], words: list[str]) -> int:
    """The best `Found.rank` that the table can have, judged without reading a row."""
    columns, whole = list(indexed_columns(snapshot, table.name)), f"\n{' '.join(words)}\n"
    if not all(any(word in each.spelt.text for each in columns) for word in words):
        return _LACKS_A_WORD
    return min((0 if each.identifies else 1 for each in columns if whole in each.spelt.text), default=2)


def search_table(
    snapshot: Snapshot, table: Table[Row], derived: Sequence[Derived], words: list[str], most: int
) -> Found | None:
    """The rows that hold every word."""
    rows, query = list(snapshot[table]), " ".join(words)
    columns = list(_columns(snapshot, table, derived, rows))
    terms = list(_terms(columns, words))
    places = _in_all(terms)
    if not places:
        return None
    whole = [_Match(cells, cells.containing(f"\n{query}\n")) for cells in columns]
    whole += [match for match in terms[0] if match.as_number and len(terms) == 1]
    ranks = [
        _in_all([[match for match in whole if match.cells.identifies]]),
        _in_all([whole]),
        _in_all([match for match in term if match.cells.identifies] for term in terms),
    ]
    best = nsmallest(
        most, places, key=lambda place: (place not in ranks[0], place not in ranks[1], place not in ranks[2], place)
    )
    hits = []
    for place in best:
        cells = next(match.cells for match in (*whole, *terms[0]) if place in match.places)
        title = row_title(snapshot, table, rows[place])
        hits.append(Hit(rows[place], title, cells.name, _beside(table, title, cells, cells.values[place])))
    in_grid = _in_all([match for match in term if match.cells.in_grid and not match.as_number] for term in terms)
    return Found(table, hits, len(places), sum(best[0] not in each for each in ranks[:2]), in_grid == places)


def _in_all(terms: Iterable[Iterable[_Match]]) -> set[int]:
    each_term = [{place for match in term for place in match.places} for term in terms]
    return set.intersection(*each_term) if each_term else set()


def _terms(columns: list[_Cells], words: list[str]) -> Iterator[list[_Match]]:
    """Each word is a term, but a number and its label make one: “step 7” is neither step 17 nor a cost of 700."""
    while words:
        for length in range(min(len(words), _MOST_LABEL_WORDS + 1), 0, -1):
            if matches := list(_labelled(columns, "".join(words[:length]))):
                # A name such as “Wallet step 7” is found all the same.
                phrase = " ".join(words[:length])
                matches += [_Match(cells, cells.containing(phrase)) for cells in columns]
                break
        else:
            length = 1
            matches = [_Match(cells, cells.containing(words[0])) for cells in columns]
            matches += _with_unit(columns, words[0])
        yield matches
        words = words[length:]


def _labelled(columns: list[_Cells], text: str) -> Iterator[_Match]:
    if not (found := _NUMBER.search(text)):
        return
    digits = found[0].replace(",", "")
    asked = text.replace(found[0], digits, 1)
    for cells in columns:
        if (column := cells.column) and column.numeric and float(digits) in cells.spelt.values:
            ways = (numbered(column, digits), joined(column.label, digits), column.name.replace("_", "") + digits)
            if asked in map(squeezed, ways):
                yield _Match(cells, cells.equal_to({float(digits)}), as_number=True)


def _with_unit(columns: list[_Cells], word: str) -> Iterator[_Match]:
    """“220G” or “150%”, as a cell would read it."""
    for cells in columns:
        if cells.column and cells.column.type.unit and not _NUMBER.fullmatch(word):
            try:
                number = read_number(word, whole=False, unit=cells.column.type.unit)
            except BadValue:
                continue
            yield _Match(cells, cells.equal_to({float(number)}), as_number=True)


def _columns(snapshot: Snapshot, table: Table[Row], derived: Sequence[Derived], rows: list[Row]) -> Iterator[_Cells]:
    for each in indexed_columns(snapshot, table.name):
        column = each.column
        cells = partial(_Cells, column.name, column.label, rows, column.of, each.spelt, identifies=each.identifies)
        if each.by_names:
            yield cells(partial(names_in, snapshot, column), by_names=True)
        else:
            yield cells(column.type.spellings, column)
    for index, figures in enumerate(derived):
        yield _derived_cells(snapshot, derived_name(index), figures, rows)
    if titles := titles_for(snapshot, table):
        # Such a title has words that no cell has.
        worded = Derived(Message("Name"), lambda _: {row.uid: titles.title(snapshot, row) for row in rows})
        yield replace(_derived_cells(snapshot, table.key_columns[0].name, worded, rows), in_grid=False)


def _derived_cells(snapshot: Snapshot, name: str, derived: Derived, rows: list[Row]) -> _Cells:
    # Worded here, because a set of many messages with one template is slow.
    shown = {uid: str(each) if isinstance(each, Phrase) else each for uid, each in derived.figures(snapshot).items()}
    spelt = SpeltValues.of(shown.values(), derived.spellings)
    return _Cells(name, derived.label, rows, lambda row: shown.get(row.uid), spelt, derived.spellings)


def _beside(table: Table[Row], title: Wording, cells: _Cells, value: object) -> Wording:
    if cells.name in (column.name for column in table.key_columns):
        return ""
    text = " · ".join(cells.spell(value)) if cells.by_names else cells.spell(value)[0]
    if isinstance(value, int | float):
        return joined(cells.label, text)
    return "" if text in str(title) else text
