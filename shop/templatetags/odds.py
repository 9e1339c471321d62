from math import ceil, inf, sqrt

from django import template

from economy.modules.loot.tries import MOST_TRIES
from economy.text.chances import five_digits, floors_text, percent
from economy.text.short_numbers import ShortNumber, is_large

register = template.Library()
register.filter(percent)
register.filter(five_digits)
register.filter("floors", floors_text)

_HEAT_LEVELS = 8


@register.filter
def amount(number: float | None) -> str:
    """A weight or a price, as short as it can usefully be."""
    if number is None:
        return "—"
    if is_large(number):
        return ShortNumber(number)
    if number == inf or 0 < number < 1:
        return f"{number:.3g}"
    return f"{number:,.0f}" if number >= 1000 else f"{number:.2f}".rstrip("0").rstrip(".")


@register.filter
def points(change: float) -> str:
    """A change of chance, in percentage points, with a sign that does not rely on colour."""
    if abs(change) < 1e-12:
        return ""
    size = f"{abs(change) * 100:.2f}" if abs(change) >= 0.00005 else "<0.01"
    return f"{'▲' if change > 0 else '▼'} {size}"


@register.filter
def heat(chance: float, highest: float) -> int:
    """0 only for the impossible. The square root keeps rare cells apart from one another."""
    return ceil(_HEAT_LEVELS * sqrt(chance / highest)) if chance else 0


@register.filter
def ochl(average: float | None) -> str:
    return "—" if average is None else f"{average:,.1f}" if average < 1e9 else f"{average:.3g}"


@register.filter
def tries(count: int | None) -> str:
    return f">{MOST_TRIES:,}" if count is None else f"{count:,}"


@register.filter
def average(number: float | None) -> str:
    if number is None or number == inf:
        return "—"
    if is_large(number):
        return ShortNumber(number)
    return f"{number:.3g}" if not 0.1 <= number < 1e15 else f"{number:,.{0 if number >= 10_000 else 1}f}"
