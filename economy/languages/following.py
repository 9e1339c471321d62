"""Keeps translations with their cells through renames and deletions, and notes what each was translated from."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any, TypeVar

from economy.changes import Problem
from economy.changes.cell_addresses import new_key, old_and_new_column, readdressed_tables, row_keyed
from economy.changes.computed_rows import Computed, ComputedRows
from economy.changes.reshaping import NamesCells, Reshaping
from economy.formulas.names import column_called, table_called
from economy.formulas.syntax import BadFormula
from economy.languages.columns import TextColumn, text_columns, translated_columns, why_not_translatable
from economy.languages.listed import languages_of
from economy.languages.tables import (
    LANGUAGES,
    TRANSLATED_COLUMNS,
    TRANSLATIONS,
    Language,
    TranslatedColumn,
    Translation,
)
from economy.languages.texts import Text
from economy.tables.patches import changed_keys, flattened
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message
from economy.text.numbers import BadValue

Naming = TypeVar("Naming", Translation, TranslatedColumn)


class _NamesNothing(Exception):
    """Its arguments are the column at fault, and why."""


def _reshaped(reshaping: Reshaping, row: Naming) -> Naming:
    if row.table not in reshaping.changed or (table := reshaping.tables[row.table]) is None:
        return row
    _, column = old_and_new_column(reshaping, row.table, row.column)
    renamed = replace(row, table=table.name, column=column.name if column else row.column)
    return row if renamed == row else renamed


def _carried(reshaping: Reshaping, row: Translation) -> Translation:
    reshaped = _reshaped(reshaping, row)
    return replace(reshaped, key=new_key(reshaping, row.table, row.key, reshaped.table))


def _followed(before: Snapshot, after: Snapshot) -> Computed:
    if not (after.rows(LANGUAGES.name) or after.rows(TRANSLATED_COLUMNS.name)):
        return Computed()
    reshaping, refused = Reshaping(before, after), list[Problem]()
    moved, rows = set(readdressed_tables(reshaping)), {}
    for table in (TRANSLATED_COLUMNS, TRANSLATIONS):
        old, new = before.by_uid(table.name), after.by_uid(table.name)
        own = dict(_after_renames(reshaping, moved, old, new))
        for uid in changed_keys(old, new):
            row: Any = own.get(uid, new.get(uid))
            # A row that lacks these is refused for that.
            if row and all(column.of(row) for column in table.key_columns):
                own[uid] = _checked(after, table, row, refused)
        rows[table.name] = {uid: row for uid, row in own.items() if row != new[uid]}
    rows[TRANSLATIONS.name] |= {row.uid: row for row in _twins_left_behind(before, after.with_rows(rows))}
    return Computed(rows, if_entered=refused)


def _after_renames(
    reshaping: Reshaping, moved: set[str], old: Mapping[str, Any], new: Mapping[str, Any]
) -> Iterator[tuple[str, Row | None]]:
    """An untouched key follows its row. What names a cell that has just been deleted goes with it."""
    for uid, was in flattened(old).items() if moved else ():
        if was.table in moved and (row := new.get(uid)):
            if isinstance(row, Translation) and row.key == was.key:
                row = replace(row, key=new_key(reshaping, was.table, was.key, row.table))
            yield uid, None if not _exists(reshaping.after, row) and _exists(reshaping.before, was) else row


def _exists(snapshot: Snapshot, row: Translation | TranslatedColumn) -> bool:
    if (table := snapshot.tables.get(row.table)) is None or row.column not in table.column_by_name:
        return False
    try:
        return isinstance(row, TranslatedColumn) or not table.key_columns or bool(row_keyed(snapshot, table, row.key))
    except BadValue:
        return False


def _checked(snapshot: Snapshot, table: Table[Row], row: Naming, refused: list[Problem]) -> Naming:
    """In the spelling of what it names."""
    try:
        of = _column_named(snapshot, row)
        row = replace(row, table=of.table.name, column=of.column.name)
        return _completed(snapshot, of, row) if isinstance(row, Translation) else row
    except _NamesNothing as fault:
        column, why = fault.args
        refused.append(Problem(table.name, row.uid, column, why, getattr(row, column)))
        return row


def _column_named(snapshot: Snapshot, row: Translation | TranslatedColumn) -> TextColumn:
    at_fault = "table"
    try:
        table = snapshot.tables.get(row.table) or table_called(snapshot, row.table)
        at_fault = "column"
        column = table.column_by_name.get(row.column) or column_called(snapshot, table.name, row.column).column
    except BadFormula as bad:
        raise _NamesNothing(at_fault, bad.problem) from bad
    if (found := text_columns(snapshot, table.name).get(column.name)) is None:
        raise _NamesNothing("column", why_not_translatable(table, column))
    return found


def _completed(snapshot: Snapshot, of: TextColumn, row: Translation) -> Translation:
    try:
        text = Text(of, row_keyed(snapshot, of.table, row.key))
    except BadValue as bad:
        raise _NamesNothing("key", bad.message) from bad
    if row.text and (twin := of.twins.get(row.language)):
        why = Message("This translation is the column {column} of {table}.", column=twin.label, table=of.table.title)
        raise _NamesNothing("text", why)
    source = text.source if languages_of(snapshot) else ""
    return replace(row, key=text.key, translated_from=row.translated_from or source)


def _changed_twins(before: Snapshot, after: Snapshot) -> Iterator[tuple[Text, Text, Language]]:
    """A text before and after its row changed, with each language that has a column such as `name_en` for it."""
    for of in (each for each in translated_columns(after) if each.twins):
        old, new = before.by_uid(of.table.name), after.by_uid(of.table.name)
        languages = [each for each in languages_of(after)[1:] if each.code in of.twins]
        for uid in (uid for uid in changed_keys(old, new) if uid in old and uid in new):
            yield from ((Text(of, old[uid]), Text(of, new[uid]), language) for language in languages)


def _twins_left_behind(before: Snapshot, after: Snapshot) -> Iterator[Translation]:
    """A name that changes without its `name_en` leaves a row that says so."""
    old_records, records = before[TRANSLATIONS].by_uid, after[TRANSLATIONS].by_uid
    # Undo and merge bring their own rows.
    taken_out = {
        TRANSLATIONS.key_of(old_records[uid]) for uid in changed_keys(old_records, records) if uid not in records
    }
    for was, text, language in _changed_twins(before, after):
        if (earlier := was.source) in ("", text.source):
            continue
        twin = text.translation(after, language)
        if twin and twin == was.translation(after, language) and text.record(after, language) is None:
            cell = {**text.address(language), "uid": _uid_for(text, language)}
            record = TRANSLATIONS.make_row({**cell, "translated_from": earlier})
            if TRANSLATIONS.key_of(record) not in taken_out:
                yield record


def _twins_renewed(before: Snapshot, after: Snapshot) -> Computed:
    """A new `name_en` is a translation of the present name."""
    old_records, rows = before[TRANSLATIONS].by_uid, {}
    for was, text, language in _changed_twins(before, after):
        record = text.record(after, language)
        is_untouched = record and record.translated_from == getattr(old_records.get(record.uid), "translated_from", "")
        is_new = text.translation(after, language) != was.translation(after, language)
        if record and is_untouched and is_new and record.translated_from != text.source:
            rows[record.uid] = replace(record, translated_from=text.source)
    return Computed({TRANSLATIONS.name: rows})


def _uid_for(text: Text, language: Language) -> str:
    """The same edit gives the same row, whenever it is planned."""
    return sha256(f"{text.identity} {language.uid}".encode()).hexdigest()[: len(language.uid)]


PARTS = (
    ComputedRows(_followed),
    ComputedRows(_twins_renewed, only_when_entered=True),
    NamesCells(TRANSLATIONS, _reshaped, _carried, _exists),
    NamesCells(TRANSLATED_COLUMNS, _reshaped, _reshaped),
)
