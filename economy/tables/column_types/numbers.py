"""Whole numbers, decimals, and numbers that a double cannot hold."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from economy.tables import data_types
from economy.tables.column_types.base import ColumnType, Ids
from economy.tables.data_types import DataType
from economy.tables.values import (
    EXACT_DIGITS,
    LARGEST_EXACT_WHOLE,
    LONGEST_CELL,
    Choice,
    number_spellings,
    show_value,
    shown_digits,
)
from economy.text.messages import Message, Wording, excerpt
from economy.text.number_forms import NumberForm
from economy.text.numbers import BadValue, DecimalMark, Unit, read_long_number, read_number
from economy.text.short_numbers import is_large, short_if_exact

if TYPE_CHECKING:
    from economy.tables.column_types.definition import TypeDefinition

_SIGNED_PERCENT = re.compile(r"\s*\+.*%\s*")
_IN_FULL = re.compile(r"-?\d+(\.\d+)?", re.ASCII)


@dataclass(frozen=True)
class NumberType(ColumnType):
    minimum: float | None = None
    maximum: float | None = None
    unit: Unit | None = None
    reads = ("minimum", "maximum", "number_form")
    numeric = True

    @abstractmethod
    def _number(self, raw: object, mark: DecimalMark) -> Any: ...

    @cached_property
    def _form(self) -> NumberForm | None:
        return NumberForm.shown_by(self.spelling.number_form)

    @property
    def holds_commas(self) -> bool:
        return "," in self.spelling.number_form

    @property
    def smallest_coin(self) -> Fraction | None:
        form = self._form
        # Files that write $5 beside $4.99 show no places, and still mean cents.
        return Fraction(1, 10 ** max(form.places, 2)) if form and form.is_money and not self.step else None

    def parse(self, raw: object, mark: DecimalMark) -> Any:
        plain = self._form.plain(raw, mark, whole=self.step == 1) if self._form and isinstance(raw, str) else None
        value = self._number(raw, mark) if plain is None else self._number(plain, ".")
        if self.minimum is not None and value < self.minimum:
            limit = show_value(self.minimum)
            raise BadValue(Message("“{value}” is too small: the least is {limit}.", value=excerpt(raw), limit=limit))
        if self.maximum is not None and value > self.maximum:
            limit = show_value(self.maximum)
            raise BadValue(Message("“{value}” is too large: the most is {limit}.", value=excerpt(raw), limit=limit))
        return value

    def _spell(self, value: Any) -> str:
        return self._form.written(self.show(value)) if self._form else self.show(value)

    def operand(self, value: Any) -> int | Fraction | None:
        if value is None or type(value) is int:
            return value
        numerator, denominator = Decimal(str(value)).as_integer_ratio()
        return numerator if denominator == 1 else Fraction(numerator, denominator)

    def from_number(self, number: int | Fraction) -> object:
        return number

    def worded(self, value: object) -> Wording:
        if type(value) is float:
            return number_spellings(value)[0] + self._percent_sign
        if type(value) is not int:
            return super().worded(value)
        return (short_if_exact(value) if self.any_size and is_large(value) else f"{value:,}") + self._percent_sign

    @property
    def is_percentage(self) -> bool:
        """A team's column is one where its files write it as one."""
        return self.unit == "percent" or bool(self._form and self._form.suffix.strip() == "%")

    @property
    def _percent_sign(self) -> str:
        return "%" if self.is_percentage else ""

    def spellings(self, value: Any) -> Sequence[str]:
        return number_spellings(value)


@dataclass(frozen=True)
class WholeType(NumberType):
    # A table whose key is a whole number.
    refers_to: str | None = None
    called = Choice("whole", Message("Whole number"), ("정수", "whole number"))
    type_words = r"u?int(?:eger)?\d*|long|short|byte|정수"
    stored_as: ClassVar[type] = int
    step = 1

    @classmethod
    def from_definition(cls, definition: "TypeDefinition") -> Self:
        low, high = definition.minimum, definition.maximum
        return cls(
            -LARGEST_EXACT_WHOLE if low is None else max(low, -LARGEST_EXACT_WHOLE),
            LARGEST_EXACT_WHOLE if high is None else min(high, LARGEST_EXACT_WHOLE),
            spelling=definition.spelling,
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


@dataclass(frozen=True)
class DecimalType(NumberType):
    # Keeps all that a double holds, and refuses more.
    exact: bool = False
    called = Choice("decimal", Message("Decimal"), ("소수",))
    type_words = r"float\d*|double|decimal|number|실수|숫자"
    stored_as: ClassVar[type] = float

    @classmethod
    def from_definition(cls, definition: "TypeDefinition") -> Self:
        return cls(definition.minimum, definition.maximum, exact=definition.exact, spelling=definition.spelling)

    def _number(self, raw: object, mark: DecimalMark) -> float:
        """To the digits that a spreadsheet keeps, and of a size that reads back once it is written out in full."""
        if self.exact:
            return _exact_double(raw, mark)
        plain = _plain_whole(raw)
        number = read_number(raw, whole=False, unit=self.unit, mark=mark) if plain is None else Decimal(plain)
        value = float(f"{number:.{EXACT_DIGITS}g}") + 0.0
        if number and not 10**-EXACT_DIGITS <= abs(value) < 10**EXACT_DIGITS:
            raise BadValue(Message("“{value}” has more than {limit} digits.", value=excerpt(raw), limit=EXACT_DIGITS))
        return value

    def from_number(self, number: int | Fraction) -> Decimal:
        """To the digits that a spreadsheet keeps, unless a double holds it as it is."""
        digits = shown_digits(number, 17)
        if digits == number and Decimal(repr(float(digits))) == digits:
            return digits
        return Context(EXACT_DIGITS, ROUND_HALF_UP).divide(number.numerator, number.denominator)

    def data_type(self, ids: Ids) -> DataType:
        return data_types.Number(self.minimum, self.maximum, whole=False)


@dataclass(frozen=True)
class BigType(NumberType):
    """Its value is text: the number in full, without the zeros that say nothing."""

    called = Choice("big", Message("Big number"), ("큰 수", "big number"))
    type_words = "big(?:int(?:eger)?|decimal|double|num(?:ber)?)?"
    # Sums and charts work in doubles.
    numeric = False
    in_digits = True

    @classmethod
    def from_definition(cls, definition: "TypeDefinition") -> Self:
        # As written, since the double nearest to a limit of 0.1 is above 0.1.
        low, high = (each if each is None else Decimal(repr(each)) for each in (definition.minimum, definition.maximum))
        return cls(low, high, spelling=definition.spelling)  # type: ignore[arg-type]

    def _number(self, raw: object, mark: DecimalMark) -> Decimal:
        if isinstance(raw, float) and abs(raw) > LARGEST_EXACT_WHOLE and float(f"{raw:.{EXACT_DIGITS}g}") != raw:
            raise BadValue(Message("“{value}” was stored as a number and has lost digits.", value=excerpt(raw)))
        return read_long_number(raw, mark, LONGEST_CELL)

    def parse(self, raw: object, mark: DecimalMark) -> str:
        digits = f"{super().parse(raw, mark) or 0:f}"
        return digits.rstrip("0").removesuffix(".") if "." in digits else digits

    def from_number(self, number: int | Fraction) -> Decimal:
        """Exactly, unless its decimals never end."""
        places = number.denominator.bit_length()
        ends = pow(10, places, number.denominator) == 0
        return shown_digits(number, Decimal(int(number)).adjusted() + 1 + (places if ends else EXACT_DIGITS))

    def sort_key(self, value: str) -> Decimal:
        return Decimal(value)

    def worded(self, value: object) -> Wording:
        is_number = isinstance(value, str) and _IN_FULL.fullmatch(value)
        return self.spellings(value)[0] if is_number else super().worded(value)

    def data_type(self, ids: Ids) -> DataType:
        return data_types.Text("big")


def _exact_double(raw: object, mark: DecimalMark) -> float:
    # A Decimal is the result of arithmetic, such as a bulk edit's curve, and nobody meant each of its digits.
    number = read_long_number(f"{raw:.{EXACT_DIGITS}g}" if isinstance(raw, Decimal) else raw, mark, LONGEST_CELL)
    if Decimal(repr(value := float(number) + 0.0)) != number:
        message = Message("“{value}” has more digits than a decimal keeps. A big number keeps all.", value=excerpt(raw))
        raise BadValue(message)
    return value


def _plain_whole(raw: object) -> int | None:
    """Nearly every number of a large file."""
    if type(raw) is int or (type(raw) is float and raw.is_integer()):
        return int(raw)
    return int(raw) if isinstance(raw, str) and len(raw) < 16 and raw.isascii() and raw.isdigit() else None
