"""Finding rows by what they say."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from economy.columns import Column, Kind
from economy.messages import Wording
from economy.naming import row_title
from economy.snapshot import Snapshot
from economy.tables import Row, Table
from economy.values import show_value
from economy.wording import worded


@dataclass(frozen=True)
class Hit:
    table: Table[Row]
    row: Row
    title: Wording
    # Where the first word was found.
    column: Column

    @property
    def text(self) -> Wording:
        """What was found, unless the title shows it."""
        text = worded(self.column.of(self.row), self.column)
        return "" if self.column.key or str(text) in str(self.title) else text


def folded(text: str) -> str:
    """Without the differences that nobody means: case, full-width letters and the amount of space."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def search_words(query: str) -> list[str]:
    return folded(query).split()


def matching_rows(snapshot: Snapshot, table: Table[Row], words: list[str]) -> Iterator[Hit]:
    """The rows that hold every word, those with the very key first."""
    columns = [column for column in table.columns if column.kind is not Kind.YES_NO and column.name != "unconfirmed"]
    exact = snapshot[table].find(" ".join(words))
    if exact:
        yield Hit(table, exact, row_title(snapshot, table, exact), table.key_columns[0])
    for row in snapshot[table]:
        cells = [show_value(column.of(row)).lower() for column in columns]
        text = "\n".join(cells)
        if row is not exact and all(word in text for word in words):
            found_in = next(column for column, cell in zip(columns, cells, strict=True) if words[0] in cell)
            yield Hit(table, row, row_title(snapshot, table, row), found_in)
