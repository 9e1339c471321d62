"""The import page's controls for how a sheet is read: what they show, and the corrections that they send back.

A field is named `TABLE:WHAT[:WHICH]`. The file's own words never stand in a field's name, which browsers garble:
they travel in a hidden field beside it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, islice

from economy.columns import Choice, Column, Kind
from economy.messages import Message, excerpt
from economy.schema.shop import ITEMS
from economy.schema.team import ADDED_CHOICES, COLUMN_TYPES
from economy.tables import Row, Table
from economy.values import is_empty, show_value
from shop.sheets.cells import WrongOption, is_blank
from shop.sheets.headers import Heading
from shop.sheets.new_columns import takes_new_columns
from shop.sheets.options import Corrections, row_numbers
from shop.sheets.proposal import Part, Proposal
from shop.sheets.vocabulary import table_named, word_of

# What a drop-down's value starts with. No column's name starts with any of them.
IGNORE, NEW, KNOWN = "-", "+", "="

_YES_NO = (Choice("TRUE", Message("Yes")), Choice("FALSE", Message("No")))
_EXAMPLES = 3
_MOST_WORDS = 40
_MOST_SHEETS = 100


def posted_corrections(posted: Mapping[str, str], table: str) -> Corrections:
    """Raises WrongOption."""
    fields: dict[str, dict[str, str]] = defaultdict(dict)
    for name, value in posted.items():
        if name.startswith(f"{table}:") and value.strip():
            what, _, which = name.removeprefix(f"{table}:").partition(":")
            fields[what][which] = value
    sheet, shown_sheet = fields["sheet"].get(""), fields["shown_sheet"].get("")
    if shown_sheet is None or sheet not in (None, shown_sheet):
        return Corrections(sheet=sheet)  # What else was sent is about another sheet.
    targets = [(fields["title"].get(index, ""), target) for index, target in fields["map"].items()]
    words: dict[str, dict[str, str]] = defaultdict(dict)
    new_choices: dict[str, dict[str, str]] = defaultdict(dict)
    for which, meaning in fields["means"].items():
        meanings = new_choices if meaning.startswith(NEW) else words
        meanings[which.partition(":")[0]][fields["word"].get(which, "")] = meaning[1:]
    return Corrections(
        sheet=sheet,
        header_row=_row_number(fields["header_row"].get("")),
        columns=[(title, target.removeprefix(IGNORE)) for title, target in targets if not target.startswith(NEW)],
        copies={name: title for name, title in fields["copy"].items() if name not in fields["set"]},
        constants=fields["set"],
        words=dict(words),
        skip_rows=row_numbers(fields["skip_rows"].get("", "")),
        new_columns={title: target.removeprefix(NEW) for title, target in targets if target.startswith(NEW)},
        new_choices=dict(new_choices),
        reviewed=True,
    )


def sheets_asked_for(posted: Mapping[str, str]) -> dict[str, str]:
    """By table, the sheet that the designer says is that table, in a file of the whole game."""
    pairs = (value.partition(":") for name, value in posted.items() if name.startswith("sheet_is:") and value)
    return {table: sheet for table, _, sheet in pairs}


@dataclass(frozen=True)
class SpareSheet:
    """A sheet that is not named after a table."""

    name: str
    selected: str
    tables: list[Table[Row]]


def spare_sheets(proposal: Proposal) -> Iterator[SpareSheet]:
    asked = {corrections.sheet: table for table, corrections in proposal.options.corrections.items()}
    read = {part.sheet.name: part.table.name for part in proposal.parts}
    for name in proposal.book.visible[:_MOST_SHEETS]:
        if not table_named(name) and (name in asked or name not in read):
            taken = {table for sheet, table in read.items() if sheet != name}
            tables = [table for table in proposal.snapshot.active_tables.values() if table.name not in taken]
            yield SpareSheet(name, asked.get(name, ""), tables)


def _row_number(text: str | None) -> int | None:
    if text is None:
        return None
    if not text.strip().isdecimal() or len(text) > 9:
        raise WrongOption(Message("“{text}” is not a row number.", text=excerpt(text)))
    return int(text)


@dataclass(frozen=True)
class HeadingControl:
    heading: Heading
    examples: str
    # Empty while the reader decides.
    selected: str
    unknown: bool


@dataclass(frozen=True)
class LackingControl:
    column: Column
    constant: str
    copied_from: str


@dataclass(frozen=True)
class WordControl:
    column: Column
    word: str
    selected: str
    choices: tuple[Choice, ...]
    # What it could count as, as a category or rarity of the team's own.
    counts_as: tuple[Choice, ...]


class SheetControls:
    def __init__(self, part: Part, posted: Mapping[str, str]) -> None:
        self.part, self.table, self.given = part, part.table, part.header.corrections
        self.skip_rows = posted.get(f"{self.table.name}:skip_rows", "") if self.given.reviewed else ""
        self.new_types = COLUMN_TYPES if takes_new_columns(self.table.name) else ()
        self.headings = list(self._headings())
        self.has_unknown = any(each.unknown and not each.selected for each in self.headings)
        self.skipped = list(self._skipped())
        # Made of a header just now, so no other header can stand for it.
        made = {column for each in self.headings if each.selected.startswith(NEW) for column in each.heading.columns}
        self.columns = [column for column in self.table.columns if column not in made]
        lacking = list(self._lacking())
        self.needed = [each for each in lacking if each.column.required or each.constant or each.copied_from]
        self.optional = [each for each in lacking if each not in self.needed]
        self.words = list(islice(self._words(), _MOST_WORDS + sum(map(len, self.given.words.values()))))

    def _skipped(self) -> Iterator[tuple[int, int, Message]]:
        """(first row, last row, why)."""
        skipped = enumerate(self.part.body.skipped.items())
        for (_, why), run in groupby(skipped, key=lambda each: (each[1][0] - each[0], each[1][1])):
            numbers = [number for _, (number, _) in run]
            yield numbers[0], numbers[-1], why

    def _headings(self) -> Iterator[HeadingControl]:
        header, unknown = self.part.header, self.part.unknown if self.new_types else []
        targets = {id(header.heading(title)): name or IGNORE for title, name in self.given.columns}
        for heading in header.headings:
            cells = (row.cells[heading.index] for row in self.part.body.rows)
            examples = [
                excerpt(show_value(cell), 24) for cell in islice((c for c in cells if not is_blank(c)), _EXAMPLES)
            ]
            selected = targets.get(id(heading), "")
            if heading.title in self.given.new_columns:
                guessed = heading.columns[0].kind.value if heading.columns else ""
                selected = NEW + (self.given.new_columns[heading.title] or guessed)
            if heading.named or examples:
                yield HeadingControl(heading, " · ".join(examples), selected, heading in unknown)

    def _lacking(self) -> Iterator[LackingControl]:
        header = self.part.header
        for column in self.table.columns:
            constant, title = self.given.constants.get(column.name, ""), self.given.copies.get(column.name, "")
            source = header.sources.get(column.name)
            if source is None or (title and source is header.heading(title)):
                yield LackingControl(column, constant, source.title if source else "")

    def _words(self) -> Iterator[WordControl]:
        for column in self.table.columns:
            if column.kind not in (Kind.CHOICE, Kind.YES_NO) or column.name not in self.part.header.sources:
                continue
            added = {word: NEW + meaning for word, meaning in self.given.new_choices.get(column.name, {}).items()}
            selected = {
                word: KNOWN + meaning for word, meaning in self.given.words.get(column.name, {}).items()
            } | added
            refused = (row.bad[column.name][0] for row in self.part.body.rows if column.name in row.bad)
            words = {word_of(word): word for word in selected}
            for word in dict.fromkeys(show_value(raw).strip() for raw in refused if not is_empty(column, raw)):
                if word_of(word) not in column.choice_by_word:
                    words.setdefault(word_of(word), word)
            extensible = self.table.name == ITEMS.name and column.name in ADDED_CHOICES
            counts_as = ITEMS.column_by_name[column.name].choices if extensible else ()
            for word in words.values():
                yield WordControl(column, word, selected.get(word, ""), column.choices or _YES_NO, counts_as)
