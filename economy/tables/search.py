"""Finding rows by what the screen shows of them: cells, worked-out columns, titles and the names behind ids."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from economy.tables.columns import Column
from economy.tables.derived import Derived
from economy.tables.row_titles import numbered, row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import number_spellings
from economy.text.messages import Phrase, Wording, joined
from economy.text.numbers import BadValue, read_number

_MOST_LABEL_WORDS = 4
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?", re.ASCII)


def folded(text: str) -> str:
    """Without the differences that nobody means: case, full-width letters and the amount of space."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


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
    # Whether the grid's own search box finds them all. It knows only the text of its cells.
    in_grid: bool


@dataclass(frozen=True)
class _Cells:
    """One column of a table. Most hold few different values, and each of those is spelt once."""

    name: str
    label: Wording
    values: list[Any]
    # The ways to write a value, the one on screen first.
    spell: Callable[[Any], Sequence[str]]
    column: Column | None = None
    identifies: bool = False
    in_grid: bool = True

    @cached_property
    def _texts(self) -> dict[Any, str]:
        distinct = set(self.values) - {None, "", ()}
        return {value: "\n".join(["", *map(folded, self.spell(value)), ""]) for value in distinct}

    def containing(self, text: str) -> set[int]:
        return self.equal_to({value for value, spelt in self._texts.items() if text in spelt})

    def equal_to(self, wanted: set[Any]) -> set[int]:
        return {place for place, value in enumerate(self.values) if value in wanted} if wanted else set()


@dataclass(frozen=True)
class _Match:
    cells: _Cells
    places: set[int]
    # Found as a number, which the text of its cell alone would not give.
    as_number: bool = False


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
    best = sorted(places, key=lambda place: ([place not in each for each in ranks], place))
    hits = []
    for place in best[:most]:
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
        if (column := cells.column) and column.numeric:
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
    for column in table.columns:
        if column.type.is_tick or column.name == "unconfirmed":
            continue
        values = [column.of(row) for row in rows]
        identifies = column.key or column.name in ("name", "name_en")
        yield _Cells(column.name, column.label, values, column.type.spellings, column, identifies)
        if column.refers_to:
            names = _name_speller(snapshot, column)
            yield _Cells(column.name, column.label, values, names, identifies=column.key, in_grid=False)
    for index, each in enumerate(derived):
        figures = each.figures(snapshot)
        # Worded here, because a set of many messages with one template is slow.
        values = [str(figure) if isinstance(figure := figures.get(row.uid), Phrase) else figure for row in rows]
        # As the grid names such a column.
        yield _Cells(f"={index}", each.label, values, _figure_speller(each))


def _name_speller(snapshot: Snapshot, column: Column) -> Callable[[Any], Sequence[str]]:
    find, entries = snapshot.rows(column.refers_to or "").find, column.type.entries
    return lambda cell: [
        name for key in entries(cell) for each in ("name", "name_en") if (name := getattr(find(key), each, ""))
    ]


def _figure_speller(derived: Derived) -> Callable[[Any], Sequence[str]]:
    decimals = None if derived.ready_rounded else derived.decimals

    def spell(figure: object) -> Sequence[str]:
        if isinstance(figure, int | float):
            return [text + derived.suffix for text in number_spellings(figure, decimals)]
        return (str(figure),)

    return spell


def _beside(table: Table[Row], title: Wording, cells: _Cells, value: object) -> Wording:
    if cells.name in (column.name for column in table.key_columns):
        return ""
    text = cells.spell(value)[0] if cells.in_grid else " · ".join(cells.spell(value))
    if isinstance(value, int | float):
        return joined(cells.label, text)
    return "" if text in str(title) else text
