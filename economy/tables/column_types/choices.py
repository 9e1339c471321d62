"""Yes or no, and one of a few words."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from economy.tables import data_types
from economy.tables.column_types.base import ColumnType, Ids
from economy.tables.data_types import DataType
from economy.tables.values import Choice, clean_text
from economy.text.messages import Message, Wording, excerpt, in_files, listing
from economy.text.numbers import BadValue, DecimalMark

if TYPE_CHECKING:
    from economy.tables.column_types.definition import TypeDefinition

_YES = frozenset({"true", "1", "y", "yes", "o", "예", "네", "참", "✅", "✔", "✓", "○", "⭕"})
_NO = frozenset({"false", "0", "n", "no", "x", "아니오", "아니요", "거짓", "❌", "✖", "✗", "×"})


@dataclass(frozen=True)
class YesNoType(ColumnType):
    # Otherwise an empty cell is no.
    keeps_empty: bool = False
    called = Choice("yes_no", Message("Yes/no"), ("예/아니오", "yes/no"))
    type_words = "bool(?:ean)?"
    reads = ("yes_word", "no_word")
    stored_as = bool
    is_tick = True
    options = (Choice("TRUE", Message("Yes")), Choice("FALSE", Message("No")))

    @classmethod
    def from_definition(cls, definition: "TypeDefinition") -> Self:
        spelling = definition.spelling
        empty_is_no = spelling.yes_word and not spelling.no_word
        return cls(definition.exact and not empty_is_no, spelling=spelling)

    @property
    def empty(self) -> bool | None:
        return None if self.keeps_empty else False

    def is_empty(self, raw: object) -> bool:
        return super().is_empty(raw) and not (raw and raw in (self.spelling.yes_word, self.spelling.no_word))

    def parse(self, raw: object, mark: DecimalMark) -> bool:
        if isinstance(raw, bool):
            return raw
        text = clean_text(raw)
        if text.lower() in (own := (self.spelling.yes_word.lower(), self.spelling.no_word.lower())) and text:
            return text.lower() == own[0]
        word = unicodedata.normalize("NFKC", text).lower().removesuffix("\ufe0f")
        if word not in _YES and word not in _NO:
            message = Message(
                "“{value}” is neither yes nor no. Use TRUE/FALSE, 1/0, Y/N, yes/no, O/X or 예/아니오.",
                value=excerpt(raw),
            )
            raise BadValue(message)
        return word in _YES

    def _spell(self, value: bool) -> str:
        if value:
            return self.spelling.yes_word or self.show(value)
        return self.spelling.no_word or (self.spelling.none_mark if self.spelling.yes_word else self.show(value))

    def data_type(self, ids: Ids) -> DataType:
        return data_types.Boolean()


@dataclass(frozen=True)
class ChoiceType(ColumnType):
    choices: tuple[Choice, ...]
    called = Choice("choice", Message("Choice"), ("선택",))
    type_words = "enum"
    reads = ("choices", "open_choices")
    needs_choices = True

    @classmethod
    def from_definition(cls, definition: "TypeDefinition") -> Self:
        return cls(tuple(Choice(word, word) for word in definition.choices), spelling=definition.spelling)

    @property
    def holds_commas(self) -> bool:
        return any("," in choice.value for choice in self.choices)

    def parse(self, raw: object, mark: DecimalMark) -> str:
        word = clean_text(raw)
        if (value := self.choice_by_word.get(word)) is None:
            allowed = listing((in_files(choice.label, choice.value) for choice in self.choices), most=30)
            raise BadValue(Message("“{value}” is not one of: {allowed}.", value=excerpt(word), allowed=allowed))
        return value

    def worded(self, value: object) -> Wording:
        return next((choice.label for choice in self.choices if choice.value == value), "") or super().worded(value)

    def spellings(self, value: Any) -> Sequence[str]:
        return str(self.worded(value)), value

    def data_type(self, ids: Ids) -> DataType:
        return data_types.OneOf(tuple(choice.value for choice in self.choices))
