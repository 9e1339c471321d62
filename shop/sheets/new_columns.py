"""Columns of the team's own, made of the headers that a table lacks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from economy.changes import Add, Edit, Update
from economy.tables import column_types as types
from economy.tables.column_types import TYPE_BY_NAME, TypeDefinition
from economy.tables.definitions import ColumnDefinition
from economy.tables.snapshot import Snapshot
from economy.tables.table import Table
from economy.text.messages import Message, excerpt
from shop.sheets.column_cells import ColumnCells, under
from shop.sheets.guessing import Guess, definition_fields, guess_type, text_of_table, typed_as
from shop.sheets.headers import Header, Heading
from shop.sheets.naming import column_name_for, custom_column_names, own_column_names
from shop.sheets.options import Corrections
from shop.sheets.reading import Body
from shop.sheets.vocabulary import word_of


@dataclass(frozen=True)
class NewColumn:
    header: str
    name: str
    type: str
    # Why it stays text, or how a value is respelt.
    doubt: Message | None
    # The name that its header would give is taken.
    is_second_choice: bool = False


class ColumnAdder:
    """`corrections` says how the sheet is read once `edits` have made the columns."""

    def __init__(self, header: Header, body: Body, snapshot: Snapshot, definitions: Table[ColumnDefinition]) -> None:
        self.corrections: Corrections = header.corrections
        self.edits: list[Edit] = []
        self.columns: list[NewColumn] = []
        self._header, self._body, self._snapshot = header, body, snapshot
        self._table, self._definitions = snapshot.tables[header.table.name], definitions
        self._defined = [column.definition for column in self._table.columns if column.definition]

    def add(self, wanted: Mapping[str, str]) -> None:
        """By header, the type of each. An empty one is guessed."""
        given = self.corrections
        asked = {heading.index: (title, heading) for title in wanted if (heading := self._header.heading(title))}
        names = self._names([heading for _, heading in asked.values()])
        types_, mapped, words = dict(wanted), list(given.columns), dict(given.words)
        made = {row.name: row for row in self._defined}
        added = []
        for title, heading in asked.values():
            name = names[heading.index]
            if title in words:  # Until the column has a name, its words go by its header.
                words[name] = words.pop(title)
            mapped.append((heading.title, name))
            if name in made and types_[title] in ("", made[name].type):  # The same command, run again.
                del types_[title]
            else:
                cells = self._body.column_cells(heading, words.get(name, {}))
                added.append((heading, self._fields(heading, name, types_[title], cells)))
        self._place(added)
        if asked:
            self.corrections = replace(given, columns=mapped, words=words, new_columns=types_)

    def _names(self, headings: Sequence[Heading]) -> dict[int, str]:
        made = {word: row.name for row in self._defined for word in (row.label, row.name)}
        names = {heading.index: made[heading.title] for heading in headings if heading.title in made}
        new = [heading for heading in headings if heading.index not in names]
        indexes, taken = [heading.index for heading in new], self._table.column_by_name
        if outline := self._header.outline:
            found = own_column_names([*map(outline.header_text, indexes)], taken, indexes)
        else:
            found = custom_column_names([heading.title for heading in new], taken)
        return names | dict(zip(indexes, found, strict=True))

    def _fields(self, heading: Heading, name: str, asked: str, cells: ColumnCells) -> dict[str, object]:
        fields: dict[str, object] = {"name": name, "label": "" if name == heading.title else heading.title}
        if "table" in self._definitions.column_by_name:
            fields["table"] = self._table.name
        if outline := self._header.outline:
            index = heading.index
            fields |= {
                "label": outline.header_text(index),
                "help": outline.help_for(index),
                **outline.fields_around(index),
            }
        named = next((each for each in TYPE_BY_NAME.values() if word_of(asked) in _words_for(each)), None)
        if asked and not named:
            self.columns.append(NewColumn(heading.title, name, asked, None))
            return fields | {"type": asked}  # The write path refuses it, and lists the types.
        text = text_of_table(self._snapshot, own=self._table.own)
        guess = Guess(typed_as(cells, text, named)) if named else self._guess(heading, cells, text)
        own = replace(guess.definition, references=self._table.name).column_type()
        doubt = guess.doubt and Message(
            "“{header}” stays text. {why} Choose another type if that is meant.",
            header=excerpt(heading.title),
            why=guess.doubt,
        )
        # What a list can lose is among the cautions, as for any other list.
        if not own.takes_any_text and not own.is_list and (respelt := cells.respelling(own)):
            doubt = under(heading.title, respelt)
        is_second_choice = not self._table.own and name != column_name_for(heading.title)
        self.columns.append(NewColumn(heading.title, name, guess.definition.type, doubt, is_second_choice))
        return fields | definition_fields(guess.definition)

    def _guess(self, heading: Heading, cells: ColumnCells, text: TypeDefinition) -> Guess:
        guess = guess_type(cells, text, declared := self._body.types.get(heading.index))
        is_words = guess.definition.type in (types.TextType.called.value, types.ChoiceType.called.value)
        may_refer = is_words and self._table.can_be_referred_to and declared in (None, types.ReferenceType)
        if may_refer and cells.words and all(map(self._key_test(), cells.words)):
            return Guess(typed_as(cells, text, types.ReferenceType))
        return guess

    def _key_test(self) -> Callable[[str], bool]:
        """In its own spelling only, which is how a reference would be stored."""
        stored, key = self._snapshot[self._table], self._table.key_columns[0]
        incoming = {row.values.get(key.name) for row in self._body.rows}
        return lambda text: key.of(row) == text if (row := stored.find(text)) else text in incoming

    def _place(self, added: Sequence[tuple[Heading, dict[str, object]]]) -> None:
        """In an own table, each stands behind the column that it follows in the file."""
        if not self._table.own or not added:
            self.edits += (Add(self._definitions.name, fields) for _, fields in added)
            return
        order = [row.name for row in self._defined]
        by_index = {each.index: name for name, each in self._header.sources.items() if name in order}
        for heading, fields in sorted(added, key=lambda each: each[0].index):
            before = max((index for index in by_index if index < heading.index), default=None)
            by_index[heading.index] = str(fields["name"])
            order.insert(0 if before is None else order.index(by_index[before]) + 1, by_index[heading.index])
        places = {name: place for place, name in enumerate(order, 1)}
        self.edits += (Update(self._definitions.name, row.uid, {"position": places[row.name]}) for row in self._defined)
        for _, fields in added:
            self.edits.append(Add(self._definitions.name, fields | {"position": places[str(fields["name"])]}))


def _words_for(type_: type[types.ColumnType]) -> set[str]:
    return {word_of(word) for word in (type_.called.value, *type_.called.aliases)}
