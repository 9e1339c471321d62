"""Amounts from a thousandth to far past a trillion, and waits from a second to years, as people read them."""

import math

from economy.text.messages import Message, Wording
from economy.text.short_numbers import LARGE, ShortNumber, is_large, with_exponent

_HOUR = 3_600
_DAY = 24 * _HOUR
_YEAR = 365 * _DAY


def amount(value: float | None) -> str:
    """Of an int, a float or a Fraction. A large one is short, in the language of whoever reads it."""
    if value is None or value != value:
        return "–"
    if abs(value) == math.inf:
        return "∞" if value > 0 else "-∞"
    if abs(value) >= LARGE:
        return ShortNumber(value)
    value = float(value)
    if 0 < abs(value) < 1:
        return f"{value:.4g}"
    return f"{value + 0.0:,.{_decimals(value)}f}".rstrip("0").rstrip(".") if _decimals(value) else f"{value:,.0f}"


def _decimals(value: float) -> int:
    return 4 if abs(value) < 10 else 2 if abs(value) < 1_000 else 1 if abs(value) < 100_000 else 0


def span(*numbers: int) -> str:
    """“19–30”, from the lowest to the highest."""
    ends = sorted({min(numbers), max(numbers)}) if numbers else []
    return "–".join(f"{end:,}" for end in ends)


def cell_amount(value: float | None) -> float | str | None:
    """For a grid. JSON has no infinity."""
    if value is None or value != value:
        return None
    if is_large(value):  # With the digits of two Korean units.
        return with_exponent(ShortNumber(value).number, 8)
    return float(amount(value).replace(",", "")) if abs(value) < LARGE else amount(value)


def plotted(value: float | None) -> float | None:
    """JSON has no infinity, and Chart.js cannot lay out an axis close to it."""
    return float(value) if value is not None and abs(value) < 1e300 else None


def duration(seconds: float | None) -> Wording:
    if seconds is None or not math.isfinite(seconds):
        return Message("never")
    if seconds < 2 * _HOUR:
        return Message("{count} s", count=amount(round(seconds, 2) or seconds))
    if seconds < 2 * _DAY:
        return Message("{count} h", count=amount(round(seconds / _HOUR, 1)))
    if seconds < 2 * _YEAR:
        return Message("{count} days", count=amount(round(seconds / _DAY, 1)))
    return Message("{count} years", count=amount(round(seconds / _YEAR, 1)))
