"""Custom columns, choices, categories and rarities made from what a file holds."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from economy.changes import Add, Edit, Update
from economy.tables.column_types import TYPE_BY_NAME, ColumnType
from economy.tables.columns import Column, read_value
from economy.tables.defined_columns import defined_column
from economy.tables.definitions import MOST_CUSTOM_COLUMNS, CustomColumn
from economy.tables.snapshot import Snapshot
from economy.tables.table import Table, declared_columns
from economy.tables.values import DASHES, clean_text, show_value
from economy.text.lists import SEPARATOR
from economy.text.messages import Message, excerpt, joined, listing
from economy.text.numbers import BadValue, DecimalMark
from economy.text.spellings import Spellings
from shop.sheets.cells import text_of
from shop.sheets.guessing import Guess, guess_type
from shop.sheets.headers import Header, Heading
from shop.sheets.naming import column_name_for, custom_column_names
from shop.sheets.options import Corrections
from shop.sheets.reading import Body
from shop.sheets.row_kinds import SPREADSHEET_ERROR

_SPELT_AS_STORED = re.compile(r"(0|-?[1-9]\d{0,8})(\.\d?[1-9])?", re.ASCII)
_TYPE = next(column for column in declared_columns(CustomColumn) if column.name == "type")


@dataclass(frozen=True)
class NewColumn:
    header: str
    name: str
    type: str
    # Why it stays text, or how a value is respelt.
    doubt: Message | None


@dataclass
class Shaping:
    """What a sheet adds to its table, and the corrections by which it is then read."""

    corrections: Corrections = field(default_factory=Corrections)
    edits: list[Edit] = field(default_factory=list)
    columns: list[NewColumn] = field(default_factory=list)
    # By column, the words that an open choice gains.
    new_words: dict[str, list[str]] = field(default_factory=dict)

    @property
    def notes(self) -> Iterator[Message]:
        if self.columns:
            typed = (
                joined(excerpt(each.header), " (", _TYPE.choice_label(each.type), ")", by="") for each in self.columns
            )
            yield Message("New custom columns: {columns}.", columns=listing(typed, MOST_CUSTOM_COLUMNS))
        for each in self.columns:
            if each.name != (plain := column_name_for(each.header)):
                yield Message(
                    "“{header}” gets the name “{name}”, because “{taken}” is taken.",
                    header=excerpt(each.header),
                    name=excerpt(each.name),
                    taken=excerpt(plain),
                )
        yield from (each.doubt for each in self.columns if each.doubt)
        for name, words in self.new_words.items():
            quoted = listing((f"“{excerpt(word)}”" for word in words), most=30)
            yield Message("New choices for “{column}”: {words}.", column=name, words=quoted)


def shaping_for(header: Header, body: Body, snapshot: Snapshot, exported: Snapshot | None = None) -> Shaping:
    if not (definitions := snapshot.schema.custom_columns(header.table.name)):
        return Shaping(header.corrections)
    shaper = _Shaper(header, body, snapshot, definitions)
    shaper.add_columns()
    shaper.add_choices()
    shaper.add_to_open_choices(exported)
    return shaper.shaping


class _Shaper:
    def __init__(self, header: Header, body: Body, snapshot: Snapshot, definitions: Table[CustomColumn]) -> None:
        self.shaping = Shaping(header.corrections)
        self._header, self._body, self._snapshot = header, body, snapshot
        self._table, self._definitions = snapshot.tables[header.table.name], definitions

    def add_columns(self) -> None:
        given = self._header.corrections
        asked = {
            heading.index: (title, heading) for title in given.new_columns if (heading := self._header.heading(title))
        }
        names = {word: row.name for row in self._snapshot[self._definitions] for word in (row.label, row.name)}
        titles = [heading.title for _, heading in asked.values() if heading.title not in names]
        names |= zip(titles, custom_column_names(titles, self._table.column_by_name), strict=True)
        types, mapped, words = dict(given.new_columns), list(given.columns), dict(given.words)
        for title, heading in asked.values():
            name = names[heading.title]
            if title in words:  # Until the column has a name, its words go by its header.
                words[name] = words.pop(title)
            mapped.append((heading.title, name))
            made = self._snapshot[self._definitions].find(name)
            if made and types[title] in ("", made.type):  # The same command, run again.
                del types[title]
            else:
                self._add_column(heading, name, types[title], self._cells(heading, words.get(name, {})))
        if asked:
            self.shaping.corrections = replace(given, columns=mapped, words=words, new_columns=types)

    def _add_column(self, heading: Heading, name: str, asked: str, cells: list[object]) -> None:
        type_, doubt = _TYPE.type.choice_by_word.get(asked) or asked, None
        if not asked:
            guess = self._declared(heading, cells) or guess_type(cells, self._body.notation.mark, self._key_test())
            type_ = guess.type.called.value
            doubt = guess.doubt and Message(
                "“{header}” stays text. {why} Choose another type if that is meant.",
                header=excerpt(heading.title),
                why=guess.doubt,
            )
        values: dict[str, object] = {
            "name": name,
            "label": "" if name == heading.title else heading.title,
            "type": type_,
        }
        if type_ in TYPE_BY_NAME:
            column = self._column_for(TYPE_BY_NAME[type_], cells)
            if column.type.needs_choices:
                values |= {"choices": sorted(each.value for each in column.choices), "open_choices": True}
            # What a list can lose is among the cautions, as for any other list.
            if not column.type.takes_any_text:
                doubt = _respelling(heading, column, cells, self._body.notation.mark)
        self.shaping.edits.append(Add(self._definitions.name, values))
        self.shaping.columns.append(NewColumn(heading.title, name, type_, doubt))

    def _declared(self, heading: Heading, cells: list[object]) -> Guess | None:
        """What a row of types says, if every cell can be that. Its `ref` may lead to any table."""
        named = self._body.types.get(heading.index)
        if named is None or (column := self._column_for(named, cells)).refers_to:
            return None
        try:
            for cell in set(cells):
                read_value(column, cell, self._body.notation.mark)
        except BadValue:
            return None
        return Guess(named) if column.choices or not named.needs_choices else None

    def _column_for(self, named: type[ColumnType], cells: list[object]) -> Column:
        choices = tuple(_words_beyond((), cells)) if named.needs_choices else ()
        definition = CustomColumn(name="new", type=named.called.value, choices=choices)
        return defined_column(self._snapshot.schema, self._table.name, definition)

    def _key_test(self) -> Callable[[str], bool]:
        """In its own spelling only, which is how a reference would be stored."""
        stored, key = self._snapshot[self._table], self._table.key_columns[0]
        incoming = {row.values.get(key.name) for row in self._body.rows}
        return lambda text: key.of(row) == text if (row := stored.find(text)) else text in incoming

    def add_choices(self) -> None:
        given = self.shaping.corrections
        for column, table in self._snapshot.schema.custom_choices(self._table.name).items():
            for word, counts_as in given.new_choices.get(column, {}).items():
                name = "_".join(SEPARATOR.sub(" ", word).split())
                self.shaping.edits.append(Add(table.name, {"name": name, "counts_as": counts_as}))
                given = replace(given, words={**given.words, column: {**given.words.get(column, {}), word: name}})
        self.shaping.corrections = given

    def add_to_open_choices(self, exported: Snapshot | None) -> None:
        for row in self._snapshot[self._definitions]:
            heading = self._header.sources.get(row.name)
            if heading is None or not row.takes_new_choices:
                continue
            # A choice that has been dropped since a workbook was exported is not new in that workbook.
            then = exported and exported[self._definitions].by_uid.get(row.uid)
            cells = self._cells(heading, self.shaping.corrections.words.get(row.name, {}))
            if words := _words_beyond((*row.choices, *(then.choices if then else ())), cells):
                self.shaping.edits.append(Update(self._definitions.name, row.uid, {"choices": (*row.choices, *words)}))
                self.shaping.new_words[row.name] = words

    def _cells(self, heading: Heading, words: Mapping[str, str]) -> list[object]:
        """Those that hold something, once the file's own words are read as asked."""
        cells = self._body.cells_under(heading)
        if not words:
            return cells
        meanings = Spellings(words)
        meant = (cell if (word := meanings.get(text_of(cell))) is None else word for cell in cells)
        return [cell for cell in meant if cell != ""]


def _words_beyond(choices: Iterable[str], cells: list[object]) -> list[str]:
    """In the file's order, each in its first spelling. A cell that can be no choice is left to be refused."""
    known = {choice.lower() for choice in choices}
    words = []
    for _, cell in dict.fromkeys((type(cell), cell) for cell in cells):
        try:
            word = clean_text(cell)
        except BadValue:
            continue
        if word.lower() not in known and word not in DASHES and not SPREADSHEET_ERROR.fullmatch(word):
            known.add(word.lower())
            words.append(word)
    return words


def _respelling(heading: Heading, column: Column, cells: list[object], mark: DecimalMark) -> Message | None:
    """Names a value that will not come back as the file has it."""
    as_empty = respelt = None
    for text in dict.fromkeys(map(text_of, cells)):
        if (respelt and text not in DASHES) or (column.numeric and _SPELT_AS_STORED.fullmatch(text)):
            continue
        try:
            stored = show_value(read_value(column, text, mark))
        except BadValue:
            continue
        if text in DASHES and stored != text:
            as_empty = Message("“{value}” is read as an empty cell.", value=text)
        elif stored != text:
            respelt = Message("“{value}” is stored as “{stored}”.", value=excerpt(text), stored=excerpt(stored))
    if not (notes := [note for note in (respelt, as_empty) if note]):
        return None
    return Message("Under “{header}”: {notes}", header=excerpt(heading.title), notes=joined(*notes))
