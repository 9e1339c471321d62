"""A translation that comes back from a page or a workbook, while the game may have moved on."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple, Self

from economy.changes import Add, Delete, Edit, Update
from economy.languages.tables import TRANSLATIONS, Language
from economy.languages.texts import STALE, Text
from economy.tables.snapshot import Snapshot


def digest(words: str) -> str:
    """The same after a trip through a spreadsheet or a browser, which change line ends and outer spaces."""
    return sha256("\n".join(words.strip().splitlines()).encode(errors="replace")).hexdigest()[:8]


class Ticket(NamedTuple):
    """Goes out with a text. It names the cell through any rename, and tells what the translator was shown."""

    identity: str
    source: str
    translation: str

    @classmethod
    def of(cls, snapshot: Snapshot, text: Text, language: Language) -> Self:
        return cls(text.identity, digest(text.source), digest(text.translation(snapshot, language)))

    @classmethod
    def read(cls, written: str) -> Self | None:
        parts = written.split("/")
        return cls(*parts[1:]) if len(parts) == 4 and parts[0] == "t" else None

    def __str__(self) -> str:
        # The letter keeps a spreadsheet from taking it for a number or a date.
        return "/".join(("t", *self))


class Verdict(StrEnum):
    SAVED = "saved"
    # It is saved too, and is stale from the start.
    SOURCE_CHANGED = "source_changed"
    CONFIRMED = "confirmed"
    UNCHANGED = "unchanged"
    # Someone has entered another translation meanwhile, which stays.
    CONFLICT = "conflict"


@dataclass(frozen=True)
class Answer:
    text: Text
    language: Language
    # Empty takes the translation away.
    words: str
    ticket: Ticket
    # As the translator read it.
    source: str
    # Set when they say that a stale translation still fits.
    confirms: bool = False

    def judged(self, snapshot: Snapshot, *, overwrite: bool = False) -> tuple[Verdict, list[Edit]]:
        source, present = self.text.source, self.text.translation(snapshot, self.language)
        is_current = digest(source) == self.ticket.source
        if self.words == present:
            if self.confirms and is_current and self.text.state(snapshot, self.language) == STALE:
                return Verdict.CONFIRMED, [*self._edits(snapshot, source)]
            return Verdict.UNCHANGED, []
        if digest(present) != self.ticket.translation and not overwrite:
            return Verdict.CONFLICT, []
        if is_current:
            return Verdict.SAVED, [*self._edits(snapshot, source)]
        return Verdict.SOURCE_CHANGED, [*self._edits(snapshot, self.source if self.source not in ("", source) else "…")]

    def _edits(self, snapshot: Snapshot, translated_from: str) -> Iterator[Edit]:
        text, record = self.text, self.text.record(snapshot, self.language)
        twin = text.of.twins.get(self.language.code)
        cells = {"text": "" if twin else self.words, "translated_from": translated_from}
        is_stale = translated_from != text.source
        if twin:
            yield Update(text.of.table.name, text.row.uid, {twin.name: self.words})
        # A row that stayed as it was beside a new `name_en` would be brought up to date, so it is entered anew.
        if record and (not self.words or (twin and is_stale)):
            yield Delete(TRANSLATIONS.name, record.uid)
            record = None
        if record:
            yield Update(TRANSLATIONS.name, record.uid, cells)
        elif self.words and (is_stale or not twin):
            yield Add(TRANSLATIONS.name, text.address(self.language) | cells)
