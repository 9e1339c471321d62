"""What a translator's workbook would change when it comes back, in whatever form it was saved."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from economy.changes import Edit
from economy.languages.answers import Answer, Ticket, Verdict, digest
from economy.languages.listed import languages_of
from economy.languages.placeholders import lost_and_added
from economy.languages.tables import LANGUAGES, Language
from economy.languages.texts import DONE, Text, texts_of
from economy.tables.snapshot import Snapshot
from economy.tables.values import clean_text
from economy.text.messages import Message, excerpt, listing
from economy.text.numbers import BadValue
from shop.sheets.cells import TOP_LINES, Book, Line, Lost, Sheet, UnreadableFile, is_blank, text_of

_HEADER = re.compile(r"(\w+)\s*(?:\(\s*([\w-]+)\s*\))?")
_TITLES = {"테이블": "table", "키": "key", "열": "column", "원문": "source", "번역": "translation", "상태": "state"}
_CONFIRMING = (DONE, "done", "완료")
SKIPPED = "skipped"


@dataclass(frozen=True)
class Note:
    sheet: str
    row: int
    message: Message


@dataclass
class Returned:
    edits: list[Edit] = field(default_factory=list)
    # By verdict, or SKIPPED.
    counts: Counter[str] = field(default_factory=Counter)
    # Rows that were left out, or that are saved and need another look.
    notes: list[Note] = field(default_factory=list)
    # With any of these, nothing may be saved.
    problems: list[Note] = field(default_factory=list)
    # The sheet and row that each edit came from, by its uid.
    places: dict[str, tuple[str, int]] = field(default_factory=dict)


def read_returned(snapshot: Snapshot, book: Book, *, overwrite: bool = False) -> Returned:
    """Raises UnreadableFile."""
    reader, found = _Reader(snapshot, overwrite), False
    for sheet in map(book.sheet, book.filled):
        for at, (number, cells) in enumerate(sheet.lines[:TOP_LINES]):
            columns, codes = _header(cells)
            if codes and ("ticket" in columns or columns.keys() >= {"table", "key", "column"}):
                reader.read(sheet, sheet.lines[at + 1 :], columns, _language(snapshot, codes, number))
                found = True
                break
    if not found:
        raise UnreadableFile(
            Message("No sheet has a header such as “translation (en)” beside “ticket”. Use the translators’ workbook.")
        )
    return reader.returned


def _header(cells: list[object]) -> tuple[dict[str, int], list[str]]:
    """The place of each title, and the languages that are named after “translation”."""
    columns: dict[str, int] = {}
    codes = []
    for index, cell in enumerate(cells):
        # A Japanese or Chinese keyboard types wide brackets and letters.
        if match := _HEADER.fullmatch(unicodedata.normalize("NFKC", text_of(cell)).lower()):
            title = _TITLES.get(match[1], match[1])
            if title != "translation" or match[2]:
                columns.setdefault(title, index)
                codes += [match[2]] if title == "translation" else []
    return columns, codes


def _language(snapshot: Snapshot, codes: list[str], row: int) -> Language:
    targets = languages_of(snapshot)[1:]
    if len(codes) > 1:
        raise UnreadableFile(Message("A sheet has several translation columns. Give each language its own sheet."), row)
    if (language := snapshot[LANGUAGES].find(codes[0])) is None or language not in targets:
        message = Message("The game is not translated into “{code}”. Add that language first.", code=excerpt(codes[0]))
        raise UnreadableFile(message, row)
    return language


class _Reader:
    def __init__(self, snapshot: Snapshot, overwrite: bool) -> None:
        self.snapshot, self.overwrite, self.returned = snapshot, overwrite, Returned()
        self.by_identity = {text.identity: text for text in texts_of(snapshot)}
        self.by_address: dict[tuple[str, ...], Text] = {
            (each.of.table.name.lower(), each.key.lower(), each.of.column.name.lower()): each
            for each in self.by_identity.values()
        }
        # By language and cell, what an earlier row says and where that is.
        self.met: dict[tuple[str, str], tuple[str, int]] = {}

    def read(self, sheet: Sheet, lines: list[Line], columns: Mapping[str, int], language: Language) -> None:
        if sheet.encoding_note:
            self.returned.notes.append(Note(sheet.name, 1, sheet.encoding_note))
        for number, line in lines:
            cells = {title: line[index] if index < len(line) else None for title, index in columns.items()}
            try:
                notes = [*self._row(cells, language, (sheet.name, number))]
                self.returned.notes += (Note(sheet.name, number, message) for message in notes)
            except BadValue as bad:
                self.returned.problems.append(Note(sheet.name, number, bad.message))

    def _row(self, cells: Mapping[str, object], language: Language, place: tuple[str, int]) -> Iterator[Message]:
        ticket, source = Ticket.read(text_of(cells.get("ticket"))), text_of(cells.get("source"))
        address = tuple(text_of(cells.get(title)).lower() for title in ("table", "key", "column"))
        words, confirms = _words(cells["translation"]), text_of(cells.get("state")).lower() in _CONFIRMING
        text = self.by_identity.get(ticket.identity if ticket else "") or self.by_address.get(address)
        is_untouched = not words or bool(ticket and digest(words) == ticket.translation)
        if ticket and source and digest(source) != ticket.source:
            self.returned.counts[SKIPPED] += 1
            yield Message("Left out: its source was typed over, or the rows were sorted without their tickets.")
        elif text is None and not is_untouched:
            self.returned.counts[SKIPPED] += 1
            yield Message("Left out: the game no longer has this text to translate. It says “{text}”.", text=words)
        elif text and words:
            present = text.translation(self.snapshot, language)
            # Without a ticket, the translator has seen no translation.
            ticket = ticket or Ticket("", digest(source or text.source), digest(""))
            if digest(words) == digest(present) or is_untouched:
                words, confirms = present, confirms and digest(words) == digest(present)
            yield from self._judged(Answer(text, language, words, ticket, source, confirms), place)

    def _judged(self, answer: Answer, place: tuple[str, int]) -> Iterator[Message]:
        verdict, edits = answer.judged(self.snapshot, overwrite=self.overwrite)
        if edits and self._is_repeat(answer, place[1]):
            return
        self.returned.counts[verdict] += 1
        self.returned.edits += edits
        self.returned.places |= dict.fromkeys((edit.uid for edit in edits), place)
        text = answer.text
        if verdict is Verdict.CONFLICT:
            yield Message(
                "Left out: “{key}” has been changed to “{present}” meanwhile. The file says “{text}”.",
                key=text.key,
                present=excerpt(text.translation(self.snapshot, answer.language), 200),
                text=excerpt(answer.words, 200),
            )
        if verdict is Verdict.SOURCE_CHANGED:
            yield Message("The source of “{key}” has changed meanwhile, so this translation is stale.", key=text.key)
        if edits and (marks := [each for side in lost_and_added(text.source, answer.words) for each in side]):
            yield Message("“{key}” differs from its source in {marks}.", key=text.key, marks=listing(marks))

    def _is_repeat(self, answer: Answer, number: int) -> bool:
        cell = answer.language.code, answer.text.identity
        if (earlier := self.met.get(cell)) is None:
            self.met[cell] = answer.words, number
        elif earlier[0] != answer.words:
            raise BadValue(Message("Row {row} has another translation of the same text.", row=earlier[1]))
        return earlier is not None


def _words(cell: object) -> str:
    if isinstance(cell, Lost):
        raise BadValue(cell.why)
    if is_blank(cell):
        return ""
    if not isinstance(cell, str | int | float):
        raise BadValue(
            Message("The spreadsheet has turned this into a date. Format the cell as text, and type it again.")
        )
    words = clean_text(text_of(cell))
    # A space at either end may be meant, as in “Level ”.
    return cell if isinstance(cell, str) and cell.strip(" ") == words else words
