"""What a file adds to the definition of its table: columns, choices, categories and rarities, and wider types."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from economy.changes import Add, Edit, Update
from economy.tables.column_types import TYPE_BY_NAME, TypeDefinition
from economy.tables.columns import Column
from economy.tables.definitions import MOST_OWN_COLUMNS, ColumnDefinition
from economy.tables.snapshot import Snapshot
from economy.tables.table import Table
from economy.text.lists import SEPARATOR
from economy.text.messages import Message, Wording, excerpt, joined, listing
from shop.sheets.cells import Lost, is_blank
from shop.sheets.column_cells import ColumnCells
from shop.sheets.guessing import definition_fields, guess_type, text_of_table, words_beyond
from shop.sheets.headers import Header, Heading
from shop.sheets.naming import column_name_for
from shop.sheets.new_columns import ColumnAdder, NewColumn
from shop.sheets.options import Corrections, ImportOptions
from shop.sheets.problems import FileProblem
from shop.sheets.reading import Body
from shop.sheets.spelling_guesses import entries_of


@dataclass
class Shaping:
    """What a sheet adds to its table, and the corrections by which it is then read."""

    corrections: Corrections = field(default_factory=Corrections)
    edits: list[Edit] = field(default_factory=list)
    columns: list[NewColumn] = field(default_factory=list)
    # By column, the words that an open choice gains.
    new_words: dict[str, list[str]] = field(default_factory=dict)
    # By column, the name of the wider type that it takes.
    widened: dict[str, str] = field(default_factory=dict)
    # For each column that would need one, how to go on.
    problems: list[FileProblem] = field(default_factory=list)

    @property
    def notes(self) -> Iterator[Message]:
        if self.columns:
            typed = (joined(excerpt(each.header), " (", _label(each.type), ")", by="") for each in self.columns)
            yield Message("New custom columns: {columns}.", columns=listing(typed, MOST_OWN_COLUMNS))
        for each in self.columns:
            if each.is_second_choice:
                yield Message(
                    "“{header}” gets the name “{name}”, because “{taken}” is taken.",
                    header=excerpt(each.header),
                    name=excerpt(each.name),
                    taken=excerpt(column_name_for(each.header)),
                )
        yield from (each.doubt for each in self.columns if each.doubt)
        for name, words in self.new_words.items():
            quoted = listing((f"“{excerpt(word)}”" for word in words), most=30)
            yield Message("New choices for “{column}”: {words}.", column=name, words=quoted)
        for name, type_ in self.widened.items():
            yield Message("“{column}” takes the type {type}, to hold the new values.", column=name, type=_label(type_))


def shaping_for(
    header: Header, body: Body, snapshot: Snapshot, options: ImportOptions, exported: Snapshot | None = None
) -> Shaping:
    if not (definitions := snapshot.schema.column_definitions(header.table.name)):
        return Shaping(header.corrections)
    wanted = dict(header.corrections.new_columns)
    if options.new_columns and not header.corrections.reviewed:
        wanted = {heading.title: "" for heading in body.unknown(header)} | wanted
    adder = ColumnAdder(header, body, snapshot, definitions)
    adder.add(wanted)
    shaper = _Shaper(Shaping(adder.corrections, adder.edits, adder.columns), header, body, snapshot, definitions)
    shaper.add_choices()
    for name, heading in header.sources.items():
        if (column := header.table.column_by_name[name]).definition:
            shaper.fit(column, column.definition, heading, exported, widen=options.widen_types)
    return shaper.shaping


class _Shaper:
    def __init__(
        self, shaping: Shaping, header: Header, body: Body, snapshot: Snapshot, definitions: Table[ColumnDefinition]
    ) -> None:
        self.shaping, self._header, self._body, self._snapshot = shaping, header, body, snapshot
        self._table, self._definitions = header.table, definitions
        self._refused = {name for row in body.rows for name, (raw, _) in row.bad.items() if _is_a_value(raw)}
        if header.overrides:
            self._refused -= header.computed

    def add_choices(self) -> None:
        given = self.shaping.corrections
        for column, table in self._snapshot.schema.custom_choices(self._table.name).items():
            for word, counts_as in given.new_choices.get(column, {}).items():
                name = "_".join(SEPARATOR.sub(" ", word).split())
                self.shaping.edits.append(Add(table.name, {"name": name, "counts_as": counts_as}))
                given = replace(given, words={**given.words, column: {**given.words.get(column, {}), word: name}})
        self.shaping.corrections = given

    def fit(
        self, column: Column, row: ColumnDefinition, heading: Heading, exported: Snapshot | None, *, widen: bool
    ) -> None:
        """Brings one column's definition in line with the file."""
        fields = self._around(row, heading)
        if row.takes_new_choices:
            fields |= self._more_choices(row, heading, exported)
        elif self._table.own and column.name in self._refused and (wider := self._wider(column, row, heading)):
            if widen:
                fields |= definition_fields(wider)
                self.shaping.widened[row.name] = wider.type
            else:
                self.shaping.problems.append(self._how_to_go_on(row, wider))
        if fields:
            self.shaping.edits.append(Update(self._definitions.name, row.uid, fields))

    def _more_choices(self, row: ColumnDefinition, heading: Heading, exported: Snapshot | None) -> dict[str, object]:
        # A choice that has been dropped since a workbook was exported is not new in that workbook.
        then = exported and exported[self._definitions].by_uid.get(row.uid)
        cells = self._body.column_cells(heading, self.shaping.corrections.words.get(row.name, {}))
        found = [cell for text, cell in cells.distinct.items() if text.strip() != row.none_mark]
        if row.entry_type:
            found = [*entries_of([text for text in cells.counts if text != row.none_mark], row.list_form or "a,b")]
        if words := words_beyond((*row.choices, *(then.choices if then else ())), found):
            self.shaping.new_words[row.name] = words
        return {"choices": (*row.choices, *words)} if words else {}

    def _around(self, row: ColumnDefinition, heading: Heading) -> dict[str, object]:
        """Where the file has as many rows around its header as the table, it says what they hold."""
        outline, table = self._header.outline, self._table.definition
        if not outline or not table or [*map(len, outline.numbers_around)] != [table.rows_above, table.rows_below]:
            return {}
        if any(number not in self._body.skipped for number, _ in outline.below):
            return {}
        return {name: line for name, line in outline.fields_around(heading.index).items() if getattr(row, name) != line}

    def _wider(self, column: Column, row: ColumnDefinition, heading: Heading) -> TypeDefinition | None:
        """One that holds both what the table has and what the file brings. None where the type is not the trouble."""
        if row.type_definition.single_type.needs_choices:
            return None
        held = [column.type.write(column.of(each)) for each in self._snapshot[self._table]]
        cells = self._body.column_cells(heading, {})
        text = text_of_table(self._snapshot, own=True)
        wider = guess_type(ColumnCells([*held, *cells.cells], cells.mark), text).definition
        has_limits = row.minimum is not None or row.maximum is not None
        return None if has_limits and wider.type == row.type else wider

    def _how_to_go_on(self, row: ColumnDefinition, wider: TypeDefinition) -> FileProblem:
        message = Message(
            "The new values do not fit the type {old}. Mend them, or let the column take a wider type: {new}.",
            old=_label(row.type),
            new=_label(wider.type),
        )
        if (wider.type, wider.entry_type) == (row.type, row.type_definition.entry_type):
            message = Message("The new values are written in another way. Mend them, or let the column take that way.")
        return FileProblem(message, self._table.name, None, row.name, option="--widen-types")


def _is_a_value(raw: object) -> bool:
    return not is_blank(raw) and not isinstance(raw, Lost)


def _label(type_name: str) -> Wording:
    return TYPE_BY_NAME[type_name].called.label if type_name in TYPE_BY_NAME else excerpt(type_name)
