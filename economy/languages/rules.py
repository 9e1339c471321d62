"""What is wrong with a game's translations."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, product

from economy.checks import Finding, Place, Rules, Severity
from economy.languages.columns import TextColumn, text_columns, translated_columns
from economy.languages.listed import fallbacks_of, languages_of
from economy.languages.placeholders import lost_and_added
from economy.languages.tables import LANGUAGES, TRANSLATIONS, Language
from economy.languages.texts import MISSING, STALE, Text
from economy.tables.caching import cached
from economy.tables.row_caching import PerRow
from economy.tables.row_titles import row_title
from economy.tables.rule_codes import RuleCodes, blocks, warns
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.text.messages import Message, Plural, listing


@cached
def _columns_and_languages(snapshot: Snapshot, table_name: str) -> list[tuple[TextColumn, Language]]:
    columns = (each for each in text_columns(snapshot, table_name).values() if each.translated)
    return list(product(columns, languages_of(snapshot)[1:]))


def _wanted(snapshot: Snapshot, row: Row, table_name: str) -> list[tuple[Text, Language]]:
    """The translations that a row should have."""
    pairs = _columns_and_languages(snapshot, table_name)
    return [(text, language) for column, language in pairs if (text := Text(column, row)).source.strip()]


def _tables(snapshot: Snapshot) -> list[str]:
    return [*dict.fromkeys(each.table.name for each in translated_columns(snapshot))]


def _states(snapshot: Snapshot, row: Row, table_name: str) -> tuple[tuple[str, str], ...] | None:
    return tuple([(each.code, text.state(snapshot, each)) for text, each in _wanted(snapshot, row, table_name)]) or None


@cached
def _counts_in(snapshot: Snapshot, table_name: str) -> Counter[tuple[str, str]]:
    return Counter(chain.from_iterable(PerRow(table_name, _states, (table_name,))(snapshot).values()))


def state_counts(snapshot: Snapshot) -> Mapping[tuple[str, str], int]:
    """How many texts there are, by language code and state. Any other pair gives 0."""
    return sum((_counts_in(snapshot, name) for name in _tables(snapshot)), Counter())


def one_source(snapshot: Snapshot) -> Iterator[Finding]:
    languages = languages_of(snapshot)
    if languages and sum(each.is_source for each in languages) != 1:
        yield Finding(
            "language-source",
            Severity.ERROR,
            Place(LANGUAGES, languages[0], "is_source"),
            Message("The game does not have exactly one source language."),
            Message("The tables' own texts could be exported as the wrong language."),
            Message("Tick only the language that the tables are written in."),
        )


def unfinished_languages(snapshot: Snapshot) -> Iterator[Finding]:
    counts = state_counts(snapshot)
    for language in languages_of(snapshot)[1:]:
        place, name = Place(LANGUAGES, language), language.title
        fallback = fallbacks_of(snapshot, language.code)[0]
        # British English is meant to hold only what differs from English.
        if (count := counts[language.code, MISSING]) and fallback.family != language.family:
            problem = Plural("{name} lacks {count:,} text.", "{name} lacks {count:,} texts.", count=count, name=name)
            effect = Message("Its players read {name} there.", name=fallback.title)
            advice = Message("Translate on the Languages page, or send its workbook to a translator.")
            yield Finding("translations-missing", Severity.WARNING, place, problem, effect, advice)
        if count := counts[language.code, STALE]:
            problem = Plural(
                "The source of {count:,} text has changed since it was translated into {name}.",
                "The sources of {count:,} texts have changed since they were translated into {name}.",
                count=count,
                name=name,
            )
            effect = Message("Its players still read the old translation.")
            advice = Message("On the Languages page, translate again or press “Still right”.")
            yield Finding("translations-stale", Severity.WARNING, place, problem, effect, advice, evidence=(count,))


def placeholder_findings(snapshot: Snapshot, text: Text, language: Language) -> Iterator[Finding]:
    source, translation = text.source, text.translation(snapshot, language)
    lost, added = lost_and_added(source, translation) if translation.strip() else ([], [])
    if not (lost or added):
        return
    table, twin = text.of.table, text.of.twins.get(language.code)
    place = Place(table, text.row, twin.name) if twin else Place(TRANSLATIONS, text.record(snapshot, language), "text")
    about = {"name": language.title, "column": text.of.column.label, "row": row_title(snapshot, table, text.row)}
    advice = Message("Give the translation the same placeholders as its source.")
    if lost:
        problem = Message("In {name}, {column} of {row} has lost {marks}.", marks=listing(lost), **about)
        effect = Message("Players would not see the value that the game puts there.")
        yield Finding("placeholder-lost", Severity.WARNING, place, problem, effect, advice, (source, translation))
    if added:
        problem = Message(
            "In {name}, {column} of {row} has {marks}, which its source lacks.", marks=listing(added), **about
        )
        effect = Message("The game has nothing to put there, and may fail when it shows the text.")
        yield Finding("placeholder-unknown", Severity.ERROR, place, problem, effect, advice)


def _row_findings(snapshot: Snapshot, row: Row, table_name: str) -> tuple[Finding, ...] | None:
    wanted = _wanted(snapshot, row, table_name)
    return tuple([finding for text, each in wanted for finding in placeholder_findings(snapshot, text, each)]) or None


def kept_placeholders(snapshot: Snapshot) -> Iterator[Finding]:
    for name in _tables(snapshot):
        yield from chain.from_iterable(PerRow(name, _row_findings, (name,)).in_order(snapshot))


RULES = Rules((one_source, unfinished_languages, kept_placeholders), timeless=True)
_CODES = {
    "language-source": blocks(Message("The game does not have exactly one source language.")),
    "placeholder-lost": warns(Message("A translation has lost a placeholder.")),
    "placeholder-unknown": blocks(Message("A translation has a placeholder that its source lacks.")),
    "translations-missing": warns(Message("A language lacks some texts.")),
    "translations-stale": warns(Message("A text has changed since it was translated.")),
}
CODES = RuleCodes({code: rule.needing("translations") for code, rule in _CODES.items()})
