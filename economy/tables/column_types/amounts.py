"""The prices, amounts and weights of built-in tables. What a double cannot hold is a Python int, and so stays exact."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from economy.tables import data_types
from economy.tables.column_types.base import Ids
from economy.tables.column_types.numbers import DecimalType, WholeType
from economy.tables.data_types import DataType
from economy.tables.values import EXACT_DIGITS
from economy.text.large_numbers import has_korean_unit, read_large
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue, DecimalMark
from economy.text.short_numbers import LARGE, is_large

# A spreadsheet that has dropped digits writes `1.2E+09`. People leave out the plus.
_TYPED_EXPONENT = re.compile(r"\s*[\d.]+e\d+\s*", re.ASCII | re.IGNORECASE)


@dataclass(frozen=True)
class AmountType(WholeType):
    stored_as = Decimal
    any_size = True

    def _number(self, raw: object, mark: DecimalMark) -> int:
        if (number := _beyond_plain(raw, mark)) is None:
            return super()._number(raw, mark)
        if number != number.to_integral_value():
            raise BadValue(Message("“{value}” is not a whole number.", value=excerpt(raw)))
        return int(number)

    def from_stored(self, text: str) -> int:
        return int(text)

    def data_type(self, ids: Ids) -> DataType:
        return data_types.Number(self.minimum, self.maximum, amount=True)


@dataclass(frozen=True)
class DecimalAmountType(DecimalType):
    """A float, or an int from where a decimal's 15 digits leave no room for a fraction."""

    stored_as = Decimal
    any_size = True

    def _number(self, raw: object, mark: DecimalMark) -> float:
        number = _beyond_plain(raw, mark)
        if number is not None and number.copy_abs() >= LARGE - Decimal("0.5"):
            return int(number.to_integral_value(ROUND_HALF_UP))
        return super()._number(raw if number is None else number, mark)

    def from_number(self, number: int | Fraction) -> Decimal:
        return Decimal((2 * number + 1) // 2) if is_large(number) else super().from_number(number)

    def from_stored(self, text: str) -> float:
        return number if abs(number := float(text)) < LARGE else int(Decimal(text))

    def data_type(self, ids: Ids) -> DataType:
        return data_types.Number(self.minimum, self.maximum, whole=False, amount=True)


@dataclass(frozen=True)
class WeightType(DecimalType):
    """A decimal that is an int where it is whole, so that a weight of 3 is not exported as 3.0."""

    stored_as = Decimal

    def _number(self, raw: object, mark: DecimalMark) -> float:
        return int(number) if (number := super()._number(raw, mark)).is_integer() else number

    def from_stored(self, text: str) -> float:
        return int(number) if (number := float(text)).is_integer() else number


def _beyond_plain(raw: object, mark: DecimalMark) -> Decimal | None:
    """None for what any column of numbers reads, or refuses, by itself."""
    if isinstance(raw, str) and (has_korean_unit(raw) or _TYPED_EXPONENT.fullmatch(raw)):
        return read_large(raw, mark)
    if isinstance(raw, str) and len(raw) < EXACT_DIGITS and "e" not in raw.lower():
        return None
    number = read_large(raw, mark)
    return number if number.copy_abs() >= LARGE - 1 else None
