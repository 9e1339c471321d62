"""Sums of amounts of any size. The twin of the runtimes' `addAmounts` and its like.

Doubles are added as doubles. Beside an amount that no double holds, a double counts as what it prints as.
"""

import math
import operator
from collections.abc import Callable
from decimal import Context
from fractions import Fraction
from typing import Any

_LARGEST_IN_DOUBLES = 2**53


def is_beyond_doubles(amount: object) -> bool:
    """JSON and JavaScript would round it."""
    return type(amount) is int and abs(amount) > _LARGEST_IN_DOUBLES


def exactly(amount: float) -> Any:
    """1e26 is 1 and 26 zeros, though its double is a little more. Infinity stays as it is."""
    return Fraction(repr(amount)) if isinstance(amount, float) and math.isfinite(amount) else amount


def as_double(amount: float | Fraction) -> float:
    try:
        return float(amount)
    except OverflowError:
        return math.inf if amount > 0 else -math.inf


def add_amounts(one: float, other: float) -> float:
    return _worked_out(operator.add, one, other)


def add_keeping_digits(one: float, other: float) -> float:
    """As `add_amounts`, but two doubles give an exact sum where theirs would lose digits."""
    total = add_amounts(one, other)
    if isinstance(total, float) and _LARGEST_IN_DOUBLES <= total < math.inf and other:
        return add_amounts(exactly(float(one)), other)
    return total


def subtract_amounts(one: float, other: float) -> float:
    return _worked_out(operator.sub, one, other)


def exceeds(one: float, other: float) -> bool:
    return one > other if type(one) is type(other) or abs(other) < _LARGEST_IN_DOUBLES else _is_more(one, other)


def _is_more(one: float, other: float) -> bool:
    return bool(exactly(one) > exactly(other))


def _worked_out(operation: Callable[[Any, Any], float], one: float, other: float) -> float:
    if type(one) is type(other) is float or not (needs_digits(one) or needs_digits(other)):
        return operation(one, other)
    first, second = exactly(one), exactly(other)
    if isinstance(first, float) or isinstance(second, float):
        return operation(as_double(one), as_double(other))
    result = operation(first, second)
    return int(result) if result == int(result) else result


def needs_digits(amount: object) -> bool:
    return isinstance(amount, Fraction) or is_beyond_doubles(amount)


def in_digits(amount: Any) -> str:
    """An int, or a Fraction that is a sum of decimals, in full."""
    every_digit = Context(prec=amount.numerator.bit_length() + amount.denominator.bit_length())
    return f"{every_digit.divide(amount.numerator, amount.denominator):f}"
