"""A file for each of the game's languages. Each is whole: what a language lacks is filled in from its fallbacks."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial

from economy.export.target import Export, File
from economy.languages.columns import TextColumn, text_columns
from economy.languages.listed import fallbacks_of, languages_of
from economy.languages.tables import LANGUAGES, TRANSLATED_COLUMNS, TRANSLATIONS, Language
from economy.languages.texts import Text, texts_of
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message

_json = partial(json.dumps, ensure_ascii=False)


def language_files(snapshot: Snapshot) -> Iterator[File]:
    for language in languages_of(snapshot):
        about = Message("The texts for players who read {name}.", name=language.title)
        yield File(f"shop-texts.{language.code}.json", about, partial(_written, language))


def shipped_language_rows(snapshot: Snapshot) -> Mapping[Table[Row], list[Row]]:
    """Those from which the files can be written again. They tell of no cell that the game does not get."""
    if not (languages := languages_of(snapshot)):
        return {}
    records = (
        record
        for text in _shipped_texts(snapshot)
        for language in languages[1:]
        if language.code not in text.of.twins and (record := text.record(snapshot, language))
    )
    chosen = (row for row in snapshot[TRANSLATED_COLUMNS] if _ships(text_columns(snapshot, row.table).get(row.column)))
    return {LANGUAGES: [*languages], TRANSLATED_COLUMNS: [*chosen], TRANSLATIONS: [*records]}


def _ships(column: TextColumn | None) -> bool:
    return bool(column and column.ships and (column.table.constant or column.table.own))


def _shipped_texts(snapshot: Snapshot) -> Iterator[Text]:
    return (text for text in texts_of(snapshot) if _ships(text.of))


def _written(language: Language, export: Export) -> str:
    """A row takes one line, so that the files diff well."""
    snapshot = export.snapshot
    tables: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    for text in _shipped_texts(snapshot):
        if words := text.read_in(snapshot, language, shipped=True):
            tables[text.of.table.name][text.key][text.of.column.name] = words
    texts = {name: _object({key: _json(cells) for key, cells in rows.items()}, "    ") for name, rows in tables.items()}
    members = {
        "language": _json(language.code),
        "name": _json(language.name),
        "fallbacks": _json([each.code for each in fallbacks_of(snapshot, language.code)]),
        "texts": _object(dict(sorted(texts.items())), "  "),
    }
    return _object(members, "") + "\n"


def _object(members: Mapping[str, str], indent: str) -> str:
    lines = ",\n".join(f"{indent}  {_json(name)}: {value}" for name, value in members.items())
    return f"{{\n{lines}\n{indent}}}" if members else "{}"
