"""Numbers in formulas. They are exact fractions, so that 1150 × 1.1 is 1265 and a third of 3 is 1.

Roots and logarithms cannot be exact. They are Decimals, as is whatever is worked out from one. Those carry spare
digits, which `settled` drops before anything depends on the last of them.
"""

import math
import operator
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal, Overflow
from fractions import Fraction

from economy.text.messages import Explained, Message

Exact = int | Fraction
Number = Exact | Decimal

_WORKING = Context(prec=40, Emax=10_000, Emin=-10_000)
_SETTLED = Context(prec=30, rounding=ROUND_HALF_UP)
# A spreadsheet's limit. It stops 9^9^9^9 before any work is done.
LARGEST_POWER_DIGITS = 308
_MOST_DIGITS = 1000
_TOO_LARGE = 10**_MOST_DIGITS
# A longer fraction is slow to work with. 1.15^3000 is still within it.
_MOST_EXACT_BITS = 16_000


class FormulaError(Explained):
    """A formula has no result for this row. IFERROR catches it."""


def divided_by_zero() -> FormulaError:
    return FormulaError(Message("It divides by zero."))


def not_defined(function: str) -> FormulaError:
    return FormulaError(Message("{function} has no result for these numbers.", function=function))


def _too_large(digits: int) -> FormulaError:
    return FormulaError(Message("A result has more than {limit:,} digits.", limit=digits))


def exact(number: Decimal | Fraction) -> Exact:
    """A whole number is an int, which is many times quicker."""
    numerator, denominator = number.as_integer_ratio()
    return numerator if denominator == 1 else number if isinstance(number, Fraction) else Fraction(number)


def settled(number: Number) -> Exact:
    return exact(_SETTLED.plus(number)) if isinstance(number, Decimal) else number


def approximate(number: Number, context: Context = _WORKING) -> Decimal:
    if isinstance(number, Decimal):
        return context.plus(number)
    return context.divide(number.numerator, number.denominator)


def _bounded(number: Number) -> Number:
    if type(number) is Fraction:
        if number.denominator == 1:
            number = number.numerator
        elif number.denominator.bit_length() > _MOST_EXACT_BITS:
            number = approximate(number)
        elif number.numerator.bit_length() < _MOST_DIGITS:
            return number
    if not -_TOO_LARGE < number < _TOO_LARGE:
        raise _too_large(_MOST_DIGITS)
    return number


def _operation(
    exactly: Callable[[Exact, Exact], Exact], roughly: Callable[[Decimal, Decimal], Decimal]
) -> Callable[[Number, Number], Number]:
    def apply(left: Number, right: Number) -> Number:
        if isinstance(left, Decimal) or isinstance(right, Decimal):
            try:
                return _bounded(roughly(approximate(left), approximate(right)))
            except Overflow:
                raise _too_large(_MOST_DIGITS) from None
        return _bounded(exactly(left, right))

    return apply


def _rough_sum(left: Decimal, right: Decimal) -> Decimal:
    """SQRT(2)^2 - 2 is 0, and not the spare digits that are left over."""
    return Decimal(0) if _SETTLED.plus(left) == _SETTLED.minus(right) else _WORKING.add(left, right)


add = _operation(operator.add, _rough_sum)
subtract = _operation(operator.sub, lambda left, right: _rough_sum(left, right.copy_negate()))
multiply = _operation(operator.mul, _WORKING.multiply)
_quotient = _operation(Fraction, _WORKING.divide)


def negated(number: Number) -> Number:
    return number.copy_negate() if isinstance(number, Decimal) else -number


def absolute(number: Number) -> Number:
    return negated(number) if number < 0 else number


def divide(left: Number, right: Number) -> Number:
    if not right:
        raise divided_by_zero()
    return _quotient(left, right)


def power(base: Number, exponent: Number) -> Number:
    if not base:
        if exponent > 0:
            return 0
        raise divided_by_zero() if exponent else not_defined("POWER")
    ratio = settled(exponent)
    if base < 0 and ratio.denominator != 1:
        # Excel takes the odd roots of a negative number, and no others.
        if abs(ratio.numerator) != 1 or ratio.denominator % 2 == 0:
            raise not_defined("POWER")
        return negated(power(negated(base), ratio))
    top, bottom = base.as_integer_ratio()
    digits = Fraction(math.log10(abs(top)) - math.log10(bottom)) * ratio
    if digits > LARGEST_POWER_DIGITS:
        raise _too_large(LARGEST_POWER_DIGITS)
    if digits < -LARGEST_POWER_DIGITS:
        return 0
    bits = abs(ratio.numerator) * (max(abs(top), bottom).bit_length() - 1)
    if isinstance(ratio, int) and not isinstance(base, Decimal) and bits <= _MOST_EXACT_BITS:
        return exact(Fraction(base) ** ratio)
    try:
        return _bounded(_WORKING.power(approximate(base), Decimal(ratio) if type(ratio) is int else approximate(ratio)))
    except Overflow:
        raise _too_large(LARGEST_POWER_DIGITS) from None


def square_root(number: Number) -> Number:
    if number < 0:
        raise not_defined("SQRT")
    if isinstance(number, int) and (root := math.isqrt(number)) ** 2 == number:
        return root
    return _WORKING.sqrt(approximate(number))


def exponential(number: Number) -> Number:
    limit = Fraction(LARGEST_POWER_DIGITS * math.log(10))
    if number > limit:
        raise _too_large(LARGEST_POWER_DIGITS)
    return 0 if number < -limit else _WORKING.exp(approximate(number))


def natural_logarithm(number: Number, function: str = "LN") -> Number:
    if number <= 0:
        raise not_defined(function)
    return 0 if settled(number) == 1 else _WORKING.ln(approximate(number))


def logarithm(number: Number, base: Number = 10) -> Number:
    return divide(natural_logarithm(number, "LOG"), natural_logarithm(base, "LOG"))


def modulo(number: Number, divisor: Number) -> Number:
    """With the sign of the divisor."""
    return subtract(number, multiply(divisor, math.floor(settled(divide(number, divisor)))))
