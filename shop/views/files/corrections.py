"""The import page's controls for how a sheet is read: what they show, and the corrections that they send back.

A field is named `TABLE:WHAT[:WHICH]`. The file's own words never stand in a field's name, which browsers garble:
they travel in a hidden field beside it.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, islice

from economy.tables.columns import Column
from economy.tables.definitions import COLUMN_TYPES
from economy.tables.schema import Schema
from economy.tables.table import Row, Table
from economy.tables.values import Choice, show_value
from economy.tables.wording import quoted
from economy.text.messages import Message, Wording, excerpt, listing
from economy.text.numbers import BadValue, read_within
from economy.text.spellings import loosely
from shop.sheets.cells import MOST_ROWS, WrongOption, is_blank
from shop.sheets.headers import Heading
from shop.sheets.options import Corrections, row_numbers
from shop.sheets.part import Part
from shop.sheets.proposal import Proposal
from shop.sheets.vocabulary import table_named

# What a drop-down's value starts with. No column's name starts with any of them.
IGNORE, NEW, KNOWN = "-", "+", "="


_THOUSANDS = re.compile(r"(?<!\d)\d{1,3},\d{3}(?!\d)")
_EXAMPLES = 3
_MOST_WORDS = 40
_MOST_SHEETS = 100
_MOST_OPTIONS = 12_000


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
        header_row=row_number(fields["header_row"].get("")),
        columns=[(title, target.removeprefix(IGNORE)) for title, target in targets if not target.startswith(NEW)],
        copies={name: title for name, title in fields["copy"].items() if name not in fields["set"]},
        constants=fields["set"],
        words=dict(words),
        skip_rows=rows_to_skip(fields["skip_rows"].get("", "")),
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


def row_number(text: str | None, least: int = 1) -> int | None:
    if text is None:
        return None
    try:
        return int(read_within(text, least, MOST_ROWS))
    except BadValue:
        raise WrongOption(Message("“{text}” is not a row number.", text=excerpt(text))) from None


def rows_to_skip(typed: str) -> frozenset[int]:
    text = unicodedata.normalize("NFKC", typed)
    if _THOUSANDS.search(text):
        message = Message(
            "“{value}” could be one number or several. Put a comma and a space between numbers.", value=excerpt(text)
        )
        raise WrongOption(message)
    return row_numbers(text)


def skipped_runs(skipped: Mapping[int, Message]) -> Iterator[tuple[int, int, Message]]:
    """(first row, last row, why)."""
    for (_, why), run in groupby(enumerate(skipped.items()), key=lambda each: (each[1][0] - each[0], each[1][1])):
        numbers = [number for _, (number, _) in run]
        yield numbers[0], numbers[-1], why


@dataclass(frozen=True)
class HeadingControl:
    heading: Heading
    examples: str
    # Empty while the reader decides.
    selected: str
    unknown: bool

    @property
    def guessed_type(self) -> Wording:
        """It stays a guess, made again for a mended file, until the designer picks a type."""
        columns = self.heading.columns
        return columns[0].type.called.label if self.selected == NEW and columns else ""


@dataclass(frozen=True)
class LackingControl:
    column: Column
    constant: str
    copied_from: str
    # What the last file with these headers was given, where this one is not.
    offered_constant: str = ""
    offered_copy: str = ""

    @property
    def offer(self) -> Wording:
        if self.offered_copy:
            return Message("Last time: the same as “{header}”", header=excerpt(self.offered_copy, 30))
        constant = self.offered_constant
        return Message("Last time: “{value}”", value=quoted(constant, self.column)) if constant else ""


@dataclass(frozen=True)
class WordControl:
    column: Column
    word: str
    selected: str
    choices: tuple[Choice, ...]
    # What it could count as, as a category or rarity of the team's own.
    counts_as: tuple[Choice, ...]


def sheet_controls(proposal: Proposal, posted: Mapping[str, str]) -> Iterator["SheetControls"]:
    """Each header has a drop-down of every column, so in a large game most sheets get theirs only when asked."""
    troubled, room = {problem.table for problem in proposal.problems}, _MOST_OPTIONS
    for part in sorted(proposal.parts, key=lambda part: (part.table.name not in troubled, not part.body.rows)):
        name, options = part.table.name, len(part.header.headings) * len(part.table.columns)
        asked = name == posted.get("correct") or f"{name}:shown_sheet" in posted or len(proposal.parts) == 1
        room -= options
        yield SheetControls(part, posted, proposal.snapshot.declared, has_controls=asked or room > 0)


class SheetControls:
    def __init__(self, part: Part, posted: Mapping[str, str], declared: Schema, *, has_controls: bool) -> None:
        self._declared, self.has_controls = declared, has_controls
        self.part, self.table, self.given = part, part.table, part.header.corrections
        self.skip_rows = posted.get(f"{self.table.name}:skip_rows", "") if self.given.reviewed else ""
        self.new_types = COLUMN_TYPES if self.table.customisable else ()
        self.headings = list(self._headings()) if has_controls else []
        self.has_unknown = any(each.unknown and not each.selected for each in self.headings)
        self.skipped = list(skipped_runs(part.body.skipped))
        # With values, whether or not the designer asked for it: a mapping may be last time's.
        self.not_imported = listing(
            (excerpt(each.title, 30) for each in part.ignored if part.body.cells_under(each)), 10
        )
        # Made of a header just now, so no other header can stand for it.
        made = {column for each in self.headings if each.selected.startswith(NEW) for column in each.heading.columns}
        self.columns = [column for column in self.table.columns if column not in made]
        lacking = list(self._lacking())
        self.needed = [
            each
            for each in lacking
            if (each.column.required and each.column.name not in part.header.computed)
            or (each.constant or each.copied_from or each.offer)
        ]
        self.optional = [each for each in lacking if each not in self.needed]
        self.words = list(islice(self._words(), _MOST_WORDS + sum(map(len, self.given.words.values()))))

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
                selected = NEW + self.given.new_columns[heading.title]
            if (heading.named or examples) and heading is not header.overrides:
                yield HeadingControl(heading, " · ".join(examples), selected, heading in unknown)

    def _lacking(self) -> Iterator[LackingControl]:
        header, last = self.part.header, self.part.last_time or Corrections()
        for column in self.table.columns:
            constant, title = self.given.constants.get(column.name, ""), self.given.copies.get(column.name, "")
            source = header.sources.get(column.name)
            if source is None or (title and source is header.heading(title)):
                offers = (last.constants.get(column.name, ""), last.copies.get(column.name, ""))
                given = (constant, source.title if source else "")
                yield LackingControl(column, *given, *(("", "") if any(given) else offers))

    def _words(self) -> Iterator[WordControl]:
        for column in self.table.columns:
            if not column.type.options or column.name not in self.part.header.sources:
                continue
            added = {word: NEW + meaning for word, meaning in self.given.new_choices.get(column.name, {}).items()}
            selected = {
                word: KNOWN + meaning for word, meaning in self.given.words.get(column.name, {}).items()
            } | added
            refused = (row.bad[column.name][0] for row in self.part.body.rows if column.name in row.bad)
            words = {loosely(word): word for word in selected}
            for word in dict.fromkeys(show_value(raw).strip() for raw in refused if not column.type.is_empty(raw)):
                if word not in column.type.choice_by_word:
                    words.setdefault(loosely(word), word)
            extensible = column.name in self._declared.custom_choices(self.table.name)
            counts_as = self._declared.tables[self.table.name].column_by_name[column.name].choices if extensible else ()
            for word in words.values():
                yield WordControl(column, word, selected.get(word, ""), column.type.options, counts_as)
