"""The game's languages in order, and which of them stands in for which."""

from economy.languages.tables import LANGUAGES, Language
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot


@cached
def languages_of(snapshot: Snapshot) -> tuple[Language, ...]:
    """The source comes first. A rule says so when not exactly one is ticked."""
    return tuple(sorted(snapshot[LANGUAGES], key=lambda language: not language.is_source))


def language_for(snapshot: Snapshot, code: str) -> Language | None:
    """That one or, failing it, another of its family: a reader of `en` gets `en-US`."""
    return snapshot[LANGUAGES].find(code) or next((e for e in languages_of(snapshot) if e.family == code.lower()), None)


@cached
def fallbacks_of(snapshot: Snapshot, code: str) -> tuple[Language, ...]:
    """In the order in which they are tried, up to the source. A ring of fallbacks is gone round once."""
    source, chain = languages_of(snapshot)[0], []
    language = snapshot[LANGUAGES].find(code)
    while language and language is not source and language not in chain:
        chain.append(language)
        language = snapshot[LANGUAGES].find(language.fallback)
    return (*chain, source)[1:]
