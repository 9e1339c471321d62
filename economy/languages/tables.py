"""The languages that a game lists, the columns that it translates, and the translations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from economy.tables.column_types import TextType
from economy.tables.columns import Column, exact_text, identifier, reference, text, yes_no
from economy.tables.definitions import table_name
from economy.tables.table import Row, Table
from economy.text.messages import Message, excerpt

_CODE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}")
_KEY = Column(
    TextType(exact=True), Message("Key"), Message("The row's key. Join the parts of a longer one with /."), key=True
)
_FALLBACK_HELP = Message("Its text is used where this language has none. Empty means the source language.")
_TRANSLATED_FROM = Column(
    TextType(exact=True),
    Message("Translated from"),
    Message("The source as it was then. Empty this cell to say that the translation fits the present one."),
    describes="text",
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Language(Row):
    code: Annotated[str, identifier(Message("Language code"), Message("Such as en, ja or pt-BR."))]
    name: Annotated[str, text(Message("Name"))] = ""
    is_source: Annotated[bool, yes_no(Message("Source language"), Message("The tables are written in it."))] = False
    fallback: Annotated[str | None, reference(Message("Fallback"), "languages", _FALLBACK_HELP)] = None

    @property
    def title(self) -> str:
        return f"{self.name} ({self.code})" if self.name else self.code

    @property
    def family(self) -> str:
        """`pt` for `pt-BR`."""
        return re.split("[-_]", self.code.lower())[0]

    def problems(self) -> Iterator[tuple[str, Message]]:
        if not _CODE.fullmatch(self.code):
            yield "code", Message("“{code}” is not a language code, such as en, ja or pt-BR.", code=excerpt(self.code))
        if (self.fallback or "").lower() == self.code.lower():
            yield "fallback", Message("A language cannot be its own fallback.")


@dataclass(frozen=True, slots=True, kw_only=True)
class TranslatedColumn(Row):
    table: Annotated[str, table_name(Message("Table"), key=True)]
    column: Annotated[str, text(Message("Column"), key=True)]
    translated: Annotated[bool, yes_no(Message("Translated"))] = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Translation(Row):
    language: Annotated[str, reference(Message("Language"), "languages", key=True)]
    table: Annotated[str, table_name(Message("Table"), key=True)]
    key: Annotated[str, _KEY]
    column: Annotated[str, text(Message("Column"), key=True)]
    # Empty where a column such as name_en holds it. The row then only says what that was translated from.
    text: Annotated[str, exact_text(Message("Translation"))] = ""
    translated_from: Annotated[str, _TRANSLATED_FROM] = ""


LANGUAGES = Table(
    "languages",
    Language,
    Message("Game languages"),
    about=Message("The languages that players read. One is the source, and each gets a file in the export."),
)
TRANSLATED_COLUMNS = Table(
    "translated_columns",
    TranslatedColumn,
    Message("Translated columns"),
    about=Message("Without a row here, the built-in names and descriptions are translated, and no other column is."),
)
TRANSLATIONS = Table(
    "translations",
    Translation,
    Message("Translations"),
    about=Message("One cell's text in one language. The Languages page shows them side by side."),
)
