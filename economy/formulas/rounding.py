"""Excel's ways to round. A half goes away from zero."""

import math
from collections.abc import Callable
from fractions import Fraction

from economy.formulas.arithmetic import Exact, Number, divide, multiply, not_defined, settled

# No number that a formula can hold changes at more digits than these.
_MOST_PLACES = 1100


def _half_away(number: Exact) -> int:
    top, bottom = number.numerator, number.denominator
    whole = (2 * abs(top) + bottom) // (2 * bottom)
    return -whole if top < 0 else whole


def _away(number: Exact) -> int:
    return math.floor(number) if number < 0 else math.ceil(number)


def _to_multiple(number: Number, step: Exact, to_whole: Callable[[Exact], int]) -> Number:
    # Settled first: dividing an exact number keeps every digit.
    return multiply(to_whole(Fraction(settled(number), step)), step)


def _to_places(to_whole: Callable[[Exact], int]) -> Callable[[Number, Number], Number]:
    def rounded(number: Number, places: Number = 0) -> Number:
        digits = max(-_MOST_PLACES, min(math.trunc(settled(places)), _MOST_PLACES))
        if digits == 0:
            return to_whole(settled(number))
        return _to_multiple(number, Fraction(1, 10**digits) if digits > 0 else 10**-digits, to_whole)

    return rounded


nearest = _to_places(_half_away)
away_from_zero = _to_places(_away)
towards_zero = _to_places(math.trunc)


def whole_below(number: Number) -> Number:
    return math.floor(settled(number))


def nearest_multiple(number: Number, step: Number) -> Number:
    if not number or not step:
        return 0
    if (number < 0) != (step < 0):
        raise not_defined("MROUND")
    return _to_multiple(number, settled(step), _half_away)


def ceiling(number: Number, step: Number = 1) -> Number:
    if number > 0 > step:
        raise not_defined("CEILING")
    return _to_multiple(number, settled(step), math.ceil) if step else 0


def floor(number: Number, step: Number = 1) -> Number:
    if number > 0 > step:
        raise not_defined("FLOOR")
    if not step:
        return divide(number, step) if number else 0
    return _to_multiple(number, settled(step), math.floor)
