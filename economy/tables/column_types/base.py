"""What every type of column can be asked, and the answers of plain text."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from economy.tables.data_types import DataType
from economy.tables.values import DASHES, Choice, Value, show_value, shown_digits
from economy.text.lists import ListForm
from economy.text.messages import Message, Wording, in_every_language
from economy.text.numbers import DecimalMark, Unit
from economy.text.spellings import Spellings

if TYPE_CHECKING:
    from economy.tables.column_types.definition import TypeDefinition

# Gives the type of a table's ids, by the table's name.
Ids = Callable[[str], DataType]


@dataclass(frozen=True)
class Spelling:
    """How a team's files write a column. What is left empty is written as shopsmith does."""

    # Stands for an empty cell: `0`, `-1`, `-` or `NULL`.
    none_mark: str = ""
    yes_word: str = ""
    # Left empty beside a word for yes, an empty cell is no.
    no_word: str = ""
    # How 1234.5 is written: `1,234.5`, `1234,5` or `1234.50%`.
    number_form: str = ""
    # How a and b are written: `a|b`, `[a, b]` or `a;b;`.
    list_form: str = ""
    # Such as `YYYY-MM-DD HH:mm` or `YYYY. M. D. 오전 h:mm`.
    date_form: str = ""


@dataclass(frozen=True, kw_only=True)
class _Spelt:
    spelling: Spelling = field(default=Spelling())


class ColumnType(_Spelt, ABC):
    # Its value is what is stored, and what the grid calls the type.
    called: ClassVar[Choice]
    # A pattern for how other tools name it in a sheet's row of types.
    type_words: ClassVar[str]
    # The fields of a definition that it uses, beside `none_mark`. A list uses those of its entries too.
    reads: ClassVar[tuple[str, ...]] = ()
    # Picks the model's field. A list is stored as JSON, and a Decimal as text that `from_stored` reads.
    stored_as: ClassVar[type] = str
    numeric: ClassVar[bool] = False
    # Its values are numbers too, but written out as text, because a double would lose their digits.
    in_digits: ClassVar[bool] = False
    # Its values are numbers, and may be ints of hundreds of digits.
    any_size: ClassVar[bool] = False
    # What bulk edits round a number to unless told otherwise. 0 is not at all.
    step: ClassVar[int] = 0
    is_tick: ClassVar[bool] = False
    is_id: ClassVar[bool] = False
    is_list: ClassVar[bool] = False
    # Its value names one of the game's stored images.
    is_image: ClassVar[bool] = False
    # A workbook's date cell is a value of it, and not an id that the spreadsheet has spoilt.
    takes_dates: ClassVar[bool] = False
    needs_choices: ClassVar[bool] = False
    # A type that has one of these declares it as a field.
    refers_to: str | None = None
    unit: Unit | None = None
    choices: tuple[Choice, ...] = ()
    distinct: bool = False

    @classmethod
    def from_definition(cls, definition: "TypeDefinition") -> Self:
        return cls(spelling=definition.spelling)

    @abstractmethod
    def parse(self, raw: object, mark: DecimalMark) -> Value:
        """What a cell that is not empty means. Raises BadValue, naming the cause."""

    @abstractmethod
    def data_type(self, ids: Ids) -> DataType: ...

    @property
    def empty(self) -> Value:
        """What an empty cell of a team's column holds."""
        return None

    @property
    def is_amount(self) -> bool:
        """A number to work with and to chart, which a key in another table is not."""
        return (self.numeric or self.in_digits) and not self.refers_to

    @property
    def single(self) -> "ColumnType":
        """The type of each of a cell's `entries`."""
        return self

    @property
    def list_form(self) -> ListForm | None:
        """How a team writes a list of these, where that is not with commas."""
        return None

    @property
    def suggests(self) -> bool:
        """What is typed in it names one of many things, and the server says which it may be."""
        return bool(self.refers_to or (self.is_list and self.single.choices))

    def in_zone(self, zone: tzinfo) -> Self:
        """The same object, unless it reads and shows times."""
        return self

    def split(self, text: str) -> list[str]:
        """The text of each entry in what was typed."""
        return [text]

    @property
    def is_percentage(self) -> bool:
        return False

    @property
    def smallest_coin(self) -> Fraction | None:
        """A cent, where the team's files write its values as prices such as `$4.99`."""
        return None

    @property
    def holds_commas(self) -> bool:
        """Then a comma in a list of these does not have to part two entries."""
        return False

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
        aliases = {
            alias: choice.value
            for choice in self.choices
            for alias in (*in_every_language(choice.label), *choice.aliases)
        }
        return Spellings(aliases | {choice.value: choice.value for choice in self.choices})

    def is_empty(self, raw: object) -> bool:
        if self.is_none_mark(raw):
            return True
        if not isinstance(raw, str):
            return raw in (None, (), [])
        text = raw.strip()
        return not (self.takes_any_text or text in self.choice_by_word.exact) if text in DASHES else not text

    def is_none_mark(self, raw: object) -> bool:
        return bool(mark := self.spelling.none_mark) and show_value(raw).strip() == mark

    def show(self, value: Any) -> str:
        """As it is typed in a cell or a form, and written in a download. It reads back as the same value."""
        return show_value(value)

    def write(self, value: Value) -> str:
        """As the team's own files spell it. It reads back as the same value."""
        return self.spelling.none_mark if value in (None, "", ()) else self._spell(value)

    def _spell(self, value: Any) -> str:
        return self.show(value)

    def operand(self, value: Any) -> Any:
        """What a formula takes the value for: an int or Fraction, text, a bool, or None for an empty cell."""
        return None if value == "" else value

    def from_number(self, number: int | Fraction) -> object:
        """A formula's result, in a form that `parse` reads whatever the column's spelling."""
        return f"{shown_digits(number):f}"

    def from_stored(self, text: str) -> Value:
        return text

    def sort_key(self, value: Any) -> Any:
        """Orders the values that are not None."""
        return value.lower() if isinstance(value, str) else value

    def folded(self, value: Value) -> Value:
        """Equal for two values that mean the same."""
        return value

    def worded(self, value: object) -> Wording:
        """For people. History may hold a value from when the column had another type."""
        return Message("Yes") if value is True else Message("No") if value is False else show_value(value)

    def spellings(self, value: Any) -> Sequence[str]:
        """What a search finds the value by, the one on screen first."""
        return (self.show(value),)

    def entries(self, value: Value) -> tuple[Any, ...]:
        """The single values in a cell: none, one or a list's. With `refers_to`, each is a key of that table."""
        return () if value is None else (value,)

    def map_entries(self, change: Callable[[Any], Any], value: Value) -> Any:
        return None if value is None else change(value)
