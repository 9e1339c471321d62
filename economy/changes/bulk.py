"""Changing many numbers at once. All of it is decimal arithmetic, so that 15% of 250 is exactly 37.5."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from enum import StrEnum

from economy.tables.columns import Column
from economy.tables.values import LONGEST_CELL
from economy.text.large_numbers import has_korean_unit, read_large
from economy.text.messages import Message
from economy.text.numbers import BadValue, read_long_number, read_number


class Operation(StrEnum):
    SET = "set"
    ADD = "add"
    MULTIPLY = "multiply"
    PERCENT = "percent"
    LINEAR = "linear"
    GEOMETRIC = "geometric"
    GROWTH = "growth"


CURVES = (Operation.LINEAR, Operation.GEOMETRIC, Operation.GROWTH)
_ARITHMETIC = Context(prec=60, Emax=10**9, Emin=-(10**9))
# A root is never exact: 149.99…9 must round as the 150 that it stands for.
_ROOT_NOISE = Context(prec=45)


def read_value_for(text: str, column: Column) -> Decimal:
    """A number of the column's own size and unit."""
    if column.type.in_digits:
        return read_long_number(text, ".", LONGEST_CELL)
    return read_large(text) if column.type.any_size else read_number(text, whole=False, unit=column.type.unit)


def default_step(column: Column, values: Sequence[Decimal | None]) -> Decimal:
    """Big numbers stay whole where all of them are."""
    stays_whole = column.type.in_digits and all(value == value.to_integral_value() for value in values if value)
    return Decimal(1 if stays_whole else column.type.step)


def read_amount(text: str, operation: Operation, column: Column) -> Decimal:
    """Times `150%` is times 1.5. Adding `10%` is refused, unless the column itself holds percentages."""
    if operation in (Operation.SET, Operation.ADD):
        return read_value_for(text, column)
    amount = read_large(text) if has_korean_unit(text) else read_number(text, whole=False, unit="percent")
    return amount / 100 if operation is Operation.MULTIPLY and text.strip().endswith(("%", "％")) else amount


@dataclass(frozen=True)
class Recipe:
    operation: Operation
    # What to set, add or multiply by, or the percentage of change or growth.
    amount: Decimal = Decimal(0)
    # A curve's ends.
    first: Decimal = Decimal(0)
    last: Decimal = Decimal(0)
    step: Decimal | None = None

    def apply(self, values: Sequence[Decimal | None]) -> list[Decimal | None]:
        """One column's new values, in order. Arithmetic leaves an empty cell empty; a curve fills it."""
        # A big number keeps all of its digits.
        longest = max(len(f"{each:f}") for each in (*values, self.amount, self.first, self.last) if each is not None)
        with localcontext(_ARITHMETIC, prec=_ARITHMETIC.prec + longest):
            return [None if value is None else self._rounded(value) for value in self._unrounded(values)]

    def _unrounded(self, values: Sequence[Decimal | None]) -> Sequence[Decimal | None]:
        if self.operation in CURVES:
            return self._curve(len(values))
        if self.operation is Operation.SET:
            return [self.amount] * len(values)
        changes: dict[Operation, Callable[[Decimal], Decimal]] = {
            Operation.ADD: lambda value: value + self.amount,
            Operation.MULTIPLY: lambda value: value * self.amount,
            Operation.PERCENT: lambda value: value * (100 + self.amount) / 100,
        }
        return [None if value is None else changes[self.operation](value) for value in values]

    def _curve(self, count: int) -> list[Decimal]:
        if count < 2:
            raise BadValue(Message("A curve needs at least two rows."))
        if self.operation is Operation.LINEAR:
            return [self.first + (self.last - self.first) * index / (count - 1) for index in range(count)]
        if self.operation is Operation.GROWTH:
            if self.amount <= -100:
                raise BadValue(Message("The growth rate must be above −100%."))
            ratio = 1 + self.amount / 100
        elif self.first <= 0 or self.last <= 0:
            raise BadValue(Message("Both ends of a geometric curve must be above 0."))
        else:
            ratio = _ARITHMETIC.power(_ARITHMETIC.divide(self.last, self.first), _ARITHMETIC.divide(1, count - 1))
        between = [_ROOT_NOISE.plus(self.first * _ARITHMETIC.power(ratio, index)) for index in range(1, count)]
        return [self.first, *(between if self.operation is Operation.GROWTH else [*between[:-1], self.last])]

    def _rounded(self, value: Decimal) -> Decimal:
        return (value / self.step).to_integral_value(ROUND_HALF_UP) * self.step if self.step else value
