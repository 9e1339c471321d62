"""Numbers too long to read, in the reader's language: `1.2e26`, or `120자`."""

import math
from collections.abc import Callable, Mapping
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Self

# From here on a spreadsheet no longer keeps every digit, and nobody reads them.
LARGE = 10**15
# Each is 10,000 of the one before.
KOREAN_UNITS = (*"만억조경해자양구간정재극", "항하사", "아승기", "나유타", "불가사의", "무량대수")
_SHOWN_DIGITS = 4

_reads_english: Callable[[], bool] = lambda: True  # noqa: E731


def use_units_of(reads_english: Callable[[], bool]) -> None:
    global _reads_english
    _reads_english = reads_english


class ShortNumber(str):
    """Its text is `1.2e26`. Shown to someone who reads Korean it is `120자`, so one cached result serves both."""

    number: Decimal

    def __new__(cls, number: float | Decimal) -> Self:
        exact = Decimal(repr(float(number))) if isinstance(number, float) else Decimal(int(number))
        short = super().__new__(cls, with_exponent(exact))
        short.number = exact
        return short

    def __str__(self) -> str:
        return with_exponent(self.number) if _reads_english() else _in_korean_units(self.number)

    def __format__(self, spec: str) -> str:
        return str(self)

    def __eq__(self, other: object) -> bool:
        return self.number == other.number if isinstance(other, ShortNumber) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __getnewargs__(self) -> tuple[Decimal]:  # type: ignore[override]
        return (self.number,)

    @property
    def in_full(self) -> str:
        return f"{self.number:,f}"


def is_large(value: object) -> bool:
    return isinstance(value, int | float | Fraction) and (LARGE <= value < math.inf or -math.inf < value <= -LARGE)


def short_if_exact(number: int) -> str:
    """In full where the short form would hide a digit, as history and Review must not."""
    short = ShortNumber(number)
    return short if len(str(abs(number)).rstrip("0")) <= _SHOWN_DIGITS else short.in_full


def shortened(values: Mapping[str, object]) -> Mapping[str, object]:
    """What fills a sentence's holes. Large numbers are short, unless two that differ would then look the same."""
    large = {
        name: value if isinstance(value, ShortNumber) else ShortNumber(value)  # type: ignore[arg-type]
        for name, value in values.items()
        if isinstance(value, ShortNumber) or is_large(value)
    }
    if not large:
        return values
    look_alike = len({*map(str, large.values())}) < len({each.number for each in large.values()})
    return {**values, **{name: _InFull(each.number) if look_alike else each for name, each in large.items()}}


class _InFull(ShortNumber):
    def __str__(self) -> str:
        return self.in_full


def with_exponent(number: Decimal, digits: int = _SHOWN_DIGITS) -> str:
    return f"{Context(digits, ROUND_HALF_UP).normalize(number):e}".replace("e+", "e")


def _in_korean_units(number: Decimal) -> str:
    """Its two largest units, as in `1자 2346해`. Past the last unit it takes an exponent."""
    rounded = Context(number.adjusted() % 4 + 5, ROUND_HALF_UP).abs(number)
    place = rounded.adjusted() // 4
    if not 2 <= place <= len(KOREAN_UNITS):
        return with_exponent(number)
    high, low = divmod(int(rounded) // 10 ** (4 * place - 4), 10_000)
    largest = f"{-high if number < 0 else high}{KOREAN_UNITS[place - 1]}"
    return f"{largest} {low}{KOREAN_UNITS[place - 2]}" if low else largest
