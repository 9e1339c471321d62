"""Keeps formulas naming the same tables, columns and constants when those get other names."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from economy.formulas.compiling import compiled
from economy.formulas.names import Constant, Mention, Named, TableColumn, answers_to
from economy.formulas.parsing import written
from economy.formulas.syntax import BadFormula, Word
from economy.formulas.tables import FORMULAS
from economy.tables.columns import Column, squash
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table

Rewrite = Callable[[str], str]


@dataclass(frozen=True)
class FormulaText:
    """A module's part: a column whose cells hold formulas over the table that each row names in `table`."""

    table: Table[Any]
    column: str
    # Where a cell is not simply one formula, this gives it with each of its formulas rewritten.
    map_formulas: Callable[[str, Rewrite], str] = lambda cell, rewrite: rewrite(cell)

    def formulas(self, row: Row) -> list[str]:
        found: list[str] = []

        def note(text: str) -> str:
            found.append(text)
            return text

        self.map_formulas(getattr(row, self.column), note)
        return found


def formula_holders(snapshot: Snapshot) -> dict[str, list[FormulaText]]:
    """By the name of their table."""
    holders: dict[str, list[FormulaText]] = {}
    for part in (FormulaText(FORMULAS, "formula"), *snapshot.declared.parts(FormulaText)):
        holders.setdefault(part.table.name, []).append(part)
    return holders


def mentions_in(snapshot: Snapshot, table_name: str, text: str) -> list[Mention]:
    """One for each word, from the left. None in a formula that has no meaning."""
    try:
        found = compiled(snapshot, table_name, text).mentions if table_name in snapshot.tables else ()
    except BadFormula:
        return []
    return sorted({each.word: each for each in found}.values(), key=lambda each: each.word.span.start)


@dataclass(frozen=True)
class Renaming:
    before: Snapshot
    after: Snapshot
    # What each has become, by its old name: None if it is deleted. A built-in column is in no mapping.
    tables: Mapping[str, Table[Row] | None]
    columns: Callable[[str], Mapping[str, Column | None]]
    constants: Mapping[str, str | None]

    def successor(self, named: Named) -> Named | None:
        if isinstance(named, Constant):
            return Constant(name) if (name := self.constants[named.name]) else None
        if isinstance(named, Table):
            return self.tables[named.name]
        return self.column_at(*named.address)

    def column_at(self, table_name: str, name: str) -> TableColumn | None:
        table = self.tables.get(table_name)
        column = table and self.columns(table_name).get(name, table.column_by_name.get(name))
        return TableColumn(table, column) if table and column else None

    def rewritten(self, table_name: str, text: str) -> str:
        """All else stays as it was typed, and so does a name of something that is gone."""
        for mention in reversed(mentions_in(self.before, table_name, text)):
            if new := self._new_spelling(mention):
                text = text[: mention.word.span.start] + written(new) + text[mention.word.span.end :]
        return text

    def _new_spelling(self, mention: Mention) -> str | None:
        word, old, new = mention.word, _names(mention.named)[0], self.successor(mention.named)
        if new is None:
            return None
        name, title = _names(new)
        if answers_to(self.after, new, word) and (word.text != old or name == old):
            return None
        by_title = squash(word.text) != squash(old) and isinstance(title, str)
        return str(title) if by_title and answers_to(self.after, new, Word(word.span, str(title))) else name

    def carried(self, holder: str, row: Any) -> Row | None:
        """A row of a table that holds formulas, under the new names. None where what it belongs to is deleted."""
        as_it_is: Row = row
        if row.table not in self.tables:
            return as_it_is
        if (table := self.tables[row.table]) is None:
            return None
        cells = {
            part.column: part.map_formulas(getattr(row, part.column), partial(self.rewritten, row.table))
            for part in formula_holders(self.before)[holder]
        }
        if holder == FORMULAS.name and row.column in self.before.tables[row.table].column_by_name:
            if (target := self.column_at(row.table, row.column)) is None:
                return None
            cells["column"] = target.column.name
        new = self.before.tables[holder].make_row({**cells, "table": table.name}, base=row)
        return as_it_is if new == row else new

    def taken_over(self, table_name: str, text: str) -> Iterator[Mention]:
        """The words that would name another kind of thing, as when a new column has the name of a constant."""
        table = self.tables.get(table_name)
        now = mentions_in(self.after, table.name, self.rewritten(table_name, text)) if table else []
        pairs = zip(mentions_in(self.before, table_name, text), now, strict=False)
        return (new for old, new in pairs if type(old.named) is not type(new.named))


def _names(named: Named) -> tuple[str, object]:
    """Its name and its title."""
    if isinstance(named, TableColumn):
        return named.column.name, named.column.label
    return named.name, named.title if isinstance(named, Table) else named.name
