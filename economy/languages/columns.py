"""Which columns are translated, and where a table holds a translation itself, as `name_en` does."""

from collections.abc import Mapping
from dataclasses import dataclass

from economy.languages.listed import language_for, languages_of
from economy.languages.tables import TRANSLATED_COLUMNS, Language
from economy.tables.caching import cached
from economy.tables.columns import Column, squash
from economy.tables.row_names import name_columns
from economy.tables.snapshot import Snapshot
from economy.tables.table import NamedRow, Row, Table
from economy.text.messages import Message


@dataclass(frozen=True)
class TextColumn:
    table: Table[Row]
    column: Column
    # By language code, the columns of the same table that hold its translations. Those are edited nowhere else.
    twins: Mapping[str, Column]
    # The one of them in the source language. Where it is filled in, it is the source.
    source_twin: Column | None
    translated: bool

    @property
    def ships(self) -> bool:
        """A file names a text by its row's key, so the game must get that too."""
        return self.table.ships and not any(each.designers_only for each in (self.column, *self.table.key_columns))


@cached
def text_columns(snapshot: Snapshot, table_name: str) -> Mapping[str, TextColumn]:
    """By name, all that could be translated."""
    table = snapshot.tables.get(table_name)
    if table is None or not (table.customisable or table.own) or not table.key_columns:
        return {}
    texts = [each for each in table.data_columns if _is_text(each)]
    twins = {column.name: _twins(snapshot, table, column, texts) for column in texts}
    taken = {twin.name for own in twins.values() for twin in own.values()}
    source = next((each.code for each in languages_of(snapshot)), "")
    return {
        column.name: TextColumn(
            table, column, twins[column.name], twins[column.name].get(source), _is_translated(snapshot, table, column)
        )
        for column in texts
        if column.name not in taken and (column.custom or column.name != "name_en")
    }


def translated_columns(snapshot: Snapshot) -> list[TextColumn]:
    """Of the modules that are on. A game that lists no language has none."""
    names = snapshot.active_tables if languages_of(snapshot) else ()
    return [each for name in names for each in text_columns(snapshot, name).values() if each.translated]


def why_not_translatable(table: Table[Row], column: Column) -> Message:
    if not table.key_columns:
        return Message("{table} needs a key before it can be translated.", table=table.title)
    return Message(
        "{column} of {table} cannot be translated: it is not a text for players, or is a translation itself.",
        column=column.label,
        table=table.title,
    )


def is_translated_by_default(table: Table[Row], column: Column) -> bool:
    is_built_in = bool(table.constant) and issubclass(table.row_type, NamedRow) and not column.custom
    return is_built_in and column.name in ("name", "description")


def _is_translated(snapshot: Snapshot, table: Table[Row], column: Column) -> bool:
    chosen = snapshot[TRANSLATED_COLUMNS].find(table.name, column.name)
    return chosen.translated if chosen else is_translated_by_default(table, column)


def _is_text(column: Column) -> bool:
    return column.type.takes_any_text and not (column.key or column.type.is_list or column.type.is_image)


def _twins(snapshot: Snapshot, table: Table[Row], column: Column, texts: list[Column]) -> dict[str, Column]:
    def twin(language: Language) -> Column | None:
        own, english = name_columns(table)
        if column is own and english in texts and language is language_for(snapshot, "en"):
            return english
        return next((each for each in texts if squash(each.name) == squash(column.name + language.code)), None)

    return {language.code: found for language in languages_of(snapshot) if (found := twin(language))}
