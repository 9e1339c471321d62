"""The types of columns. All that differs from one to another is here, so other code asks the type."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from economy.tables import data_types
from economy.tables.data_types import DataType
from economy.tables.values import (
    DASHES,
    EXACT_DIGITS,
    LARGEST_WHOLE,
    LONGEST_NAME,
    LONGEST_TEXT,
    Choice,
    Value,
    clean_text,
    number_spellings,
    show_value,
)
from economy.text.lists import SEPARATOR, split_entries
from economy.text.messages import Message, Wording, excerpt, in_files, listing
from economy.text.numbers import BadValue, DecimalMark, Unit, read_number
from economy.text.spellings import Spellings

if TYPE_CHECKING:
    from economy.tables.definitions import CustomColumn

# Gives the type of a table's ids, by the table's name.
Ids = Callable[[str], DataType]

_YES = frozenset({"true", "1", "y", "yes", "o", "예", "네", "참", "✅", "✔", "✓", "○", "⭕"})
_NO = frozenset({"false", "0", "n", "no", "x", "아니오", "아니요", "거짓", "❌", "✖", "✗", "×"})
_ID = re.compile(r"[^\W_][\w.\-]*")
_SIGNED_PERCENT = re.compile(r"\s*\+.*%\s*")


class ColumnType(ABC):
    # Its value is what is stored, and what the grid calls the type.
    called: ClassVar[Choice]
    # A pattern for how other tools name it in a sheet's row of types.
    type_words: ClassVar[str]
    # Picks the model's field. A list is stored as JSON.
    stored_as: ClassVar[type] = str
    # What a custom column's empty cell holds.
    empty: ClassVar[Value] = None
    numeric: ClassVar[bool] = False
    # What bulk edits round a number to unless told otherwise. 0 is not at all.
    step: ClassVar[int] = 0
    is_tick: ClassVar[bool] = False
    is_id: ClassVar[bool] = False
    is_list: ClassVar[bool] = False
    needs_choices: ClassVar[bool] = False
    # A type that has one of these declares it as a field.
    refers_to: str | None = None
    unit: Unit | None = None
    choices: tuple[Choice, ...] = ()
    distinct: bool = False

    @classmethod
    def defined_by(cls, definition: "CustomColumn", table_name: str) -> Self:
        return cls()

    @abstractmethod
    def parse(self, raw: object, mark: DecimalMark) -> Value:
        """What a cell that is not empty means. Raises BadValue, naming the cause."""

    @abstractmethod
    def data_type(self, ids: Ids) -> DataType: ...

    @property
    def takes_any_text(self) -> bool:
        """Then a dash, or a formula's error, is a value like any other."""
        return False

    @property
    def options(self) -> tuple[Choice, ...]:
        """Its values to pick from, as files spell them, where there are only so many."""
        return self.choices

    @cached_property
    def choice_by_word(self) -> Spellings:
        aliases = {alias: choice.value for choice in self.choices for alias in choice.aliases}
        return Spellings(aliases | {choice.value: choice.value for choice in self.choices})

    def is_empty(self, raw: object) -> bool:
        if not isinstance(raw, str):
            return raw in (None, (), [])
        text = raw.strip()
        return not (self.takes_any_text or text in self.choice_by_word.exact) if text in DASHES else not text

    def folded(self, value: Value) -> Value:
        """Equal for two values that mean the same."""
        return value

    def worded(self, value: object) -> Wording:
        """For people. History may hold a value from when the column had another type."""
        return Message("Yes") if value is True else Message("No") if value is False else show_value(value)

    def spellings(self, value: Any) -> Sequence[str]:
        """What a search finds the value by, the one on screen first."""
        return (show_value(value),)

    def entries(self, value: Value) -> tuple[Any, ...]:
        """The single values in a cell: none, one or a list's. With `refers_to`, each is a key of that table."""
        return () if value is None else (value,)

    def map_entries(self, change: Callable[[Any], Any], value: Value) -> Any:
        return None if value is None else change(value)


@dataclass(frozen=True)
class NumberType(ColumnType):
    minimum: float | None = None
    maximum: float | None = None
    unit: Unit | None = None
    numeric = True

    @abstractmethod
    def _number(self, raw: object, mark: DecimalMark) -> int | float: ...

    def parse(self, raw: object, mark: DecimalMark) -> int | float:
        value = self._number(raw, mark)
        if self.minimum is not None and value < self.minimum:
            limit = show_value(self.minimum)
            raise BadValue(Message("“{value}” is too small: the least is {limit}.", value=excerpt(raw), limit=limit))
        if self.maximum is not None and value > self.maximum:
            limit = show_value(self.maximum)
            raise BadValue(Message("“{value}” is too large: the most is {limit}.", value=excerpt(raw), limit=limit))
        return value

    def worded(self, value: object) -> Wording:
        return f"{value:,}" if type(value) is int else super().worded(value)

    def spellings(self, value: Any) -> Sequence[str]:
        return number_spellings(value)


@dataclass(frozen=True)
class WholeType(NumberType):
    # A table whose key is a whole number.
    refers_to: str | None = None
    called = Choice("whole", Message("Whole number"), ("정수", "whole number"))
    type_words = r"u?int(?:eger)?\d*|long|short|byte|정수"
    stored_as = int
    step = 1

    @classmethod
    def defined_by(cls, definition: "CustomColumn", table_name: str) -> Self:
        low, high = definition.minimum, definition.maximum
        return cls(
            -LARGEST_WHOLE if low is None else max(low, -LARGEST_WHOLE),
            LARGEST_WHOLE if high is None else min(high, LARGEST_WHOLE),
        )

    def _number(self, raw: object, mark: DecimalMark) -> int:
        if (plain := _plain_whole(raw)) is not None:
            return plain
        if self.unit == "percent" and _SIGNED_PERCENT.fullmatch(show_value(raw)):
            message = Message(
                "“{value}” could be a change or the percentage itself. Half as much again is 150%.", value=excerpt(raw)
            )
            raise BadValue(message)
        return int(read_number(raw, whole=True, unit=self.unit, mark=mark))

    def data_type(self, ids: Ids) -> DataType:
        return data_types.Number(self.minimum, self.maximum)


class DecimalType(NumberType):
    called = Choice("decimal", Message("Decimal"), ("소수",))
    type_words = r"float\d*|double|decimal|number|실수|숫자"
    stored_as = float

    @classmethod
    def defined_by(cls, definition: "CustomColumn", table_name: str) -> Self:
        return cls(definition.minimum, definition.maximum)

    def _number(self, raw: object, mark: DecimalMark) -> float:
        """To the digits that a spreadsheet keeps, and of a size that reads back once it is written out in full."""
        plain = _plain_whole(raw)
        number = read_number(raw, whole=False, unit=self.unit, mark=mark) if plain is None else Decimal(plain)
        value = float(f"{number:.{EXACT_DIGITS}g}") + 0.0
        if number and not 10**-EXACT_DIGITS <= abs(value) < 10**EXACT_DIGITS:
            raise BadValue(Message("“{value}” has more than {limit} digits.", value=excerpt(raw), limit=EXACT_DIGITS))
        return value

    def data_type(self, ids: Ids) -> DataType:
        return data_types.Number(self.minimum, self.maximum, whole=False)


def _plain_whole(raw: object) -> int | None:
    """Nearly every number of a large file."""
    if type(raw) is int or (type(raw) is float and raw.is_integer()):
        return int(raw)
    return int(raw) if isinstance(raw, str) and len(raw) < 10 and raw.isascii() and raw.isdigit() else None


@dataclass(frozen=True)
class TextType(ColumnType):
    called = Choice("text", Message("Text"), ("텍스트",))
    type_words = "str(?:ing)?|text|문자열?"
    empty = ""
    takes_any_text = True

    def parse(self, raw: object, mark: DecimalMark) -> str:
        return clean_text(raw)

    def data_type(self, ids: Ids) -> DataType:
        return data_types.Text()


class IdType(TextType):
    is_id = True

    def parse(self, raw: object, mark: DecimalMark) -> str:
        if type(raw) is str and len(raw) <= LONGEST_NAME and raw.isascii() and _ID.fullmatch(raw):
            return raw  # Nearly every id. They differ in every row of a large file, and so cannot be remembered.
        text = _short(_without_end_marks(clean_text(raw)))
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


def _short(name: str) -> str:
    if len(name) > LONGEST_NAME:
        raise BadValue(Message("The text is longer than {limit:,} characters.", limit=LONGEST_NAME))
    return name


def _without_end_marks(text: str) -> str:
    """Copied from a chat or a wiki, an id often comes with an invisible mark at one end."""
    return text.strip("\u200b\ufeff") or text


@dataclass(frozen=True)
class YesNoType(ColumnType):
    called = Choice("yes_no", Message("Yes/no"), ("예/아니오", "yes/no"))
    type_words = "bool(?:ean)?"
    stored_as = bool
    empty = False
    is_tick = True
    options = (Choice("TRUE", Message("Yes")), Choice("FALSE", Message("No")))

    def parse(self, raw: object, mark: DecimalMark) -> bool:
        if isinstance(raw, bool):
            return raw
        word = unicodedata.normalize("NFKC", clean_text(raw)).lower().removesuffix("\ufe0f")
        if word not in _YES and word not in _NO:
            message = Message(
                "“{value}” is neither yes nor no. Use TRUE/FALSE, 1/0, Y/N, yes/no, O/X or 예/아니오.",
                value=excerpt(raw),
            )
            raise BadValue(message)
        return word in _YES

    def data_type(self, ids: Ids) -> DataType:
        return data_types.Boolean()


@dataclass(frozen=True)
class ChoiceType(ColumnType):
    choices: tuple[Choice, ...]
    called = Choice("choice", Message("Choice"), ("선택",))
    type_words = "enum"
    needs_choices = True

    @classmethod
    def defined_by(cls, definition: "CustomColumn", table_name: str) -> Self:
        return cls(tuple(Choice(word, word) for word in definition.choices))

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


@dataclass(frozen=True)
class ListType(ColumnType):
    entry: ColumnType = TextType()
    # A list of labels, in which each counts once. Any other list keeps its repeats.
    distinct: bool = False
    called = Choice("list", Message("List"), ("목록",))
    type_words = "list|array"
    empty = ()
    is_list = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "refers_to", self.entry.refers_to)

    @property
    def takes_any_text(self) -> bool:
        return self.entry.takes_any_text

    def parse(self, raw: object, mark: DecimalMark) -> Value:
        text = clean_text(show_value(raw) if isinstance(raw, list | tuple) else raw)
        words = split_entries(text)
        if self.distinct:
            first: dict[str, str] = {}
            if '"' in text:  # Quotes do not hold a tag together: no biome could weigh it.
                words = list(filter(None, map(str.strip, SEPARATOR.split("|".join(words)))))
            words = [*dict.fromkeys([first.setdefault(word.lower(), word) for word in words])]
        # As written out it must still fit, or it could not come back in.
        if len(text) > LONGEST_TEXT // 10:
            clean_text(show_value(words))
        return self.map_entries(lambda word: self.entry.parse(word, mark), tuple(words)) or None

    def folded(self, value: Value) -> Any:
        return self.map_entries(self.entry.folded, value)

    def entries(self, value: Value) -> tuple[Any, ...]:
        return value if isinstance(value, tuple) else super().entries(value)

    def map_entries(self, change: Callable[[Any], Any], value: Value) -> Any:
        if not isinstance(value, tuple):
            return super().map_entries(change, value)
        return tuple(dict.fromkeys(map(change, value)) if self.distinct else map(change, value))

    def data_type(self, ids: Ids) -> DataType:
        return data_types.ListOf(self.entry.data_type(ids))


@dataclass(frozen=True)
class ReferenceType(ColumnType):
    """To a table whose key is text."""

    refers_to: str
    called = Choice("reference", Message("Item reference"), ("아이템 참조", "item reference"))
    type_words = "ref"

    @classmethod
    def defined_by(cls, definition: "CustomColumn", table_name: str) -> Self:
        """A team's own points at a row of the same table."""
        return cls(table_name)

    def parse(self, raw: object, mark: DecimalMark) -> str:
        return _without_end_marks(clean_text(raw))

    def folded(self, value: Value) -> Value:
        return value.lower() if isinstance(value, str) else value

    def data_type(self, ids: Ids) -> DataType:
        return ids(self.refers_to)


# Those that a team can give a column of its own, in the order in which they are offered.
_OFFERED: list[type[ColumnType]] = [WholeType, DecimalType, TextType, YesNoType, ChoiceType, ListType, ReferenceType]
TYPE_BY_NAME = {each.called.value: each for each in _OFFERED}
