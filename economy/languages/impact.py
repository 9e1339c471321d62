"""What a change of languages or translations does to players."""

from collections import Counter
from collections.abc import Iterator

from economy.languages.listed import fallbacks_of, languages_of
from economy.languages.tables import LANGUAGES, TRANSLATIONS
from economy.tables.patches import changed_keys
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural


def changed_languages(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    counts = _changed_translations(before, after)
    for language in languages_of(after):
        name, code = language.title, language.code
        if not before[LANGUAGES].find(code):
            yield Message("The game gets texts in {name}.", name=name)
        elif (now := fallbacks_of(after, code)) and [now[0].code] != [e.code for e in fallbacks_of(before, code)[:1]]:
            yield Message("Where {name} lacks a text, players now read {other}.", name=name, other=now[0].title)
        if count := counts[code]:
            yield Plural(
                "{count:,} translation into {name} is new, changed or gone.",
                "{count:,} translations into {name} are new, changed or gone.",
                count=count,
                name=name,
            )
    for language in (each for each in languages_of(before) if not after[LANGUAGES].find(each.code)):
        yield Message("The game no longer gets texts in {name}.", name=language.title)


def _changed_translations(before: Snapshot, after: Snapshot) -> Counter[str]:
    """By language. One that only follows a rename, or is confirmed, reads as it did."""
    old, new = before[TRANSLATIONS].by_uid, after[TRANSLATIONS].by_uid
    texts: tuple[dict[tuple[str, ...], str], ...] = ({}, {})
    for uid in changed_keys(old, new):
        if not (uid in old and uid in new and old[uid].text == new[uid].text):
            for own, row in zip(texts, (old.get(uid), new.get(uid)), strict=True):
                if row and row.text:
                    own[row.language, row.table, row.key, row.column] = row.text
    return Counter(cell[0] for cell in {cell for cell, _ in texts[0].items() ^ texts[1].items()})
