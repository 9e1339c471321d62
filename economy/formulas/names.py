"""What a name in a formula stands for. Case and spacing do not count, and a title serves as well as a name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from economy.formulas.parsing import written
from economy.formulas.syntax import BadFormula, Name, Span, Word
from economy.formulas.tables import CONSTANTS, FormulaConstant
from economy.tables.columns import Column, squash
from economy.tables.later_names import is_later_name
from economy.tables.row_caching import per_row
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import nearest
from economy.text.messages import Message, Wording, excerpt, in_every_language, listing

T = TypeVar("T")


@dataclass(frozen=True)
class TableColumn:
    table: Table[Row]
    column: Column

    @property
    def address(self) -> tuple[str, str]:
        return self.table.name, self.column.name

    def __str__(self) -> str:
        return f"{written(self.table.name)}.{written(self.column.name)}"


# A column of the row itself, then one of each row that the column before refers to.
Path = tuple[TableColumn, ...]


@dataclass(frozen=True)
class Constant:
    name: str


Named = Table[Row] | TableColumn | Constant


@dataclass(frozen=True)
class Mention:
    """A word of a formula, and the table, column or constant that it names."""

    word: Word
    named: Named


@per_row(CONSTANTS)
def _constant_names(snapshot: Snapshot, constant: FormulaConstant) -> str:
    return constant.name


class _Vocabulary(Generic[T]):
    """A name wins over a title, and an exact spelling over a loose one."""

    def __init__(self, entries: Iterable[tuple[str, Wording, T]]) -> None:
        # The title of what a later version adds could be a name that a stored formula uses.
        self.entries = [(name, name if is_later_name(name) else title, each) for name, title, each in entries]

    def find(self, word: Word) -> T | None:
        for fold in (str, str.lower, squash):
            wanted = fold(word.text)
            found = [entry for entry in self.entries if fold(entry[0]) == wanted] or [
                entry for entry in self.entries if wanted in map(fold, in_every_language(entry[1]))
            ]
            if len(found) > 1:
                names = listing(written(name) for name, _, _ in found)
                message = Message("“{name}” could be any of these: {names}.", name=excerpt(word.text), names=names)
                raise BadFormula(message, word.span)
            if found:
                return found[0][2]
        return None

    def words(self) -> list[str]:
        return [word for name, title, _ in self.entries for word in (*in_every_language(title), name)]


def _columns(table: Table[Row]) -> _Vocabulary[Column]:
    return _Vocabulary((column.name, column.label, column) for column in table.columns)


def _tables(snapshot: Snapshot) -> _Vocabulary[Table[Row]]:
    return _Vocabulary((name, each.title, each) for name, each in snapshot.tables.items())


def _constants(snapshot: Snapshot) -> _Vocabulary[Constant]:
    return _Vocabulary((name, name, Constant(name)) for name in _constant_names(snapshot).values())


def answers_to(snapshot: Snapshot, named: Named, word: Word) -> bool:
    """Whether the word picks it out from the others of its kind."""
    try:
        if isinstance(named, TableColumn):
            return _columns(named.table).find(word) is named.column
        return (_constants if isinstance(named, Constant) else _tables)(snapshot).find(word) == named
    except BadFormula:
        return False


def table_called(snapshot: Snapshot, name: str) -> Table[Row]:
    """Raises BadFormula, with the nearest name."""
    tables, word = _tables(snapshot), Word(Span(0, 0), name)
    if (table := tables.find(word)) is None:
        raise unknown(Message("There is no table “{name}”.", name=excerpt(name)), word, tables.words())
    return table


def column_called(snapshot: Snapshot, table: str, column: str) -> TableColumn:
    """Raises BadFormula, with the nearest name."""
    nowhere = Span(0, 0)
    name = Name(nowhere, (Word(nowhere, table), Word(nowhere, column)))
    return Scope(snapshot, CONSTANTS).whole_column(name)


class Scope:
    """The names that a formula of one table can use. It notes each that is used."""

    def __init__(self, snapshot: Snapshot, table: Table[Row]) -> None:
        self.table = table
        self.mentions: list[Mention] = []
        self._by_name: Mapping[str, Table[Row]] = snapshot.tables
        self._tables, self._constants = _tables(snapshot), _constants(snapshot)

    def value(self, name: Name) -> Path | Constant:
        """One value for each row."""
        first, *rest = name.words
        if _columns(self.table).find(first):
            return self.path(name)
        if not rest and (constant := self._constants.find(first)):
            self.mentions.append(Mention(first, constant))
            return constant
        if rest and self._tables.find(first):
            message = Message(
                "{name} is a whole column. Take one cell with LOOKUP({name}, key), or all with SUM({name}).",
                name=self.whole_column(name),
            )
            raise BadFormula(message, name.span)
        others = self._tables if rest else self._constants
        problem = Message("There is no column or constant “{name}”.", name=excerpt(first.text))
        raise unknown(problem, first, [*_columns(self.table).words(), *others.words()])

    def path(self, name: Name) -> Path:
        path = [self._column(self.table, name.words[0])]
        for word in name.words[1:]:
            if not (target := self._by_name.get(path[-1].column.refers_to or "")):
                message = Message("{column} refers to no table, so no dot can follow it.", column=path[-1].column.name)
                raise BadFormula(message, word.span)
            path.append(self._column(target, word))
        return tuple(path)

    def whole_column(self, name: Name) -> TableColumn:
        """`table.column`, or a column of the formula's own table."""
        *before, last = name.words
        if not before:
            return self._column(self.table, last)
        if not (table := self._tables.find(before[0])):
            problem = Message("There is no table “{name}”.", name=excerpt(before[0].text))
            raise unknown(problem, before[0], self._tables.words())
        if before[1:]:
            raise BadFormula(Message("Name a whole column as table.column, with one dot."), name.span)
        self.mentions.append(Mention(before[0], table))
        return self._column(table, last)

    def means_whole_column(self, name: Name, *, alone: bool) -> bool:
        """`hero.level` may be the table's column, or a dot through the column `hero`. One cell is no sum by itself."""
        first, *rest = name.words
        if not rest or not self._tables.find(first):
            return False
        column = _columns(self.table).find(first)
        return not column or not column.refers_to or (alone and not column.type.is_list)

    def list_in_row(self, name: Name) -> Path | None:
        """Where the name is a list of the row itself, or a dot through one."""
        column = _columns(self.table).find(name.words[0])
        is_path = column and not self.means_whole_column(name, alone=True) and (column.type.is_list or name.words[1:])
        return self.path(name) if is_path else None

    def _column(self, table: Table[Row], word: Word) -> TableColumn:
        if not (column := _columns(table).find(word)):
            problem = Message("{table} has no column “{name}”.", table=table.title, name=excerpt(word.text))
            raise unknown(problem, word, _columns(table).words())
        self.mentions.append(Mention(word, found := TableColumn(table, column)))
        return found


def holds_many(path: Path) -> bool:
    return any(step.column.type.is_list for step in path)


def unknown(problem: Message, word: Word, known: Iterable[str]) -> BadFormula:
    if guess := nearest(word.text, known):
        problem = Message("{problem} Did you mean “{guess}”?", problem=problem, guess=guess)
    return BadFormula(problem, word.span, guess)
