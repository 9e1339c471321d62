"""Text, ids and tags."""

import re
import unicodedata
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from economy.tables import data_types
from economy.tables.column_types.base import ColumnType, Ids
from economy.tables.data_types import DataType
from economy.tables.values import LONGEST_NAME, Choice, clean_text, unchanged_text
from economy.text.lists import SEPARATOR
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue, DecimalMark

if TYPE_CHECKING:
    from economy.tables.column_types.definition import TypeDefinition

_ID = re.compile(r"[^\W_][\w.\-]*")


@dataclass(frozen=True)
class TextType(ColumnType):
    # Kept as it was written, with the spaces at its ends.
    exact: bool = False
    longest: int | None = None
    called = Choice("text", Message("Text"), ("텍스트",))
    type_words = "str(?:ing)?|text|문자열?"
    reads = ("longest",)
    empty = ""
    takes_any_text = True
    holds_commas = True

    @classmethod
    def from_definition(cls, definition: "TypeDefinition") -> Self:
        return cls(definition.exact, definition.longest, spelling=definition.spelling)

    def is_empty(self, raw: object) -> bool:
        if self.exact and type(raw) is str:
            return not raw or raw == self.spelling.none_mark
        if type(raw) is str and raw[:1].isalnum() and not self.spelling.none_mark:
            return False  # Nearly every name and id.
        return super().is_empty(raw)

    def parse(self, raw: object, mark: DecimalMark) -> str:
        text = unchanged_text(raw) if self.exact else clean_text(raw)
        return _short(text, self.longest) if self.longest else text

    def data_type(self, ids: Ids) -> DataType:
        return data_types.Text()


class IdType(TextType):
    is_id = True

    def parse(self, raw: object, mark: DecimalMark) -> str:
        if type(raw) is str and len(raw) <= LONGEST_NAME and raw.isascii() and _ID.fullmatch(raw):
            return raw  # Nearly every id. They differ in every row of a large file, and so cannot be remembered.
        text = _short(without_end_marks(clean_text(raw)))
        # Thai and Devanagari letters carry combining marks, which \w does not match.
        if _ID.fullmatch(text) or _ID.fullmatch(
            text[0] + "".join(letter for letter in text[1:] if not unicodedata.category(letter).startswith("M"))
        ):
            return text
        raise BadValue(
            Message(
                "“{value}” is not an id: start with a letter or digit, and go on with those, “.”, “_” and “-”.",
                value=excerpt(text),
            )
        )


class TagType(TextType):
    """Text that must be able to stand in a list."""

    def parse(self, raw: object, mark: DecimalMark) -> str:
        if SEPARATOR.search(text := _short(clean_text(raw))):
            raise BadValue(Message("“{value}” is more than one tag. Give each tag its own row.", value=excerpt(text)))
        return text


def _short(text: str, longest: int = LONGEST_NAME) -> str:
    if len(text) > longest:
        raise BadValue(Message("The text is longer than {limit:,} characters.", limit=longest))
    return text


def without_end_marks(text: str) -> str:
    """Copied from a chat or a wiki, an id often comes with an invisible mark at one end."""
    return text.strip("\u200b\ufeff") or text
