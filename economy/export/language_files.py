"""A file for each of the game's languages. Each is whole: what a language lacks is filled in from its fallbacks."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from economy.export.target import Export, File
from economy.languages.columns import TextColumn, text_columns, translated_columns
from economy.languages.listed import fallbacks_of, languages_of
from economy.languages.tables import LANGUAGES, TRANSLATED_COLUMNS, TRANSLATIONS, Language
from economy.languages.texts import Text, texts_of
from economy.tables.row_caching import PerRow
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
    names = sorted({each.table.name for each in translated_columns(snapshot) if _ships(each)})
    lines = {name: PerRow(name, _line, (name, language.code)).in_order(snapshot) for name in names}
    tables = [f"{_json(name)}: {_object(rows, '    ')}" for name, rows in lines.items() if rows]
    members = {
        "language": _json(language.code),
        "name": _json(language.name),
        "fallbacks": _json([each.code for each in fallbacks_of(snapshot, language.code)]),
        "texts": _object(tables, "  "),
    }
    return _object([f"{_json(name)}: {value}" for name, value in members.items()], "") + "\n"


def _line(snapshot: Snapshot, row: Row, table_name: str, code: str) -> str | None:
    language = next(each for each in languages_of(snapshot) if each.code == code)
    columns = text_columns(snapshot, table_name).values()
    texts = [Text(each, row) for each in columns if each.translated and _ships(each)]
    cells = {
        text.of.column.name: words
        for text in texts
        if text.source.strip() and (words := text.read_in(snapshot, language, shipped=True))
    }
    return f"{_json(texts[0].key)}: {_json(cells)}" if cells else None


def _object(members: Sequence[str], indent: str) -> str:
    lines = f",\n{indent}  ".join(members)
    return f"{{\n{indent}  {lines}\n{indent}}}" if members else "{}"
