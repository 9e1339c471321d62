"""Chances and floors as text."""

from decimal import Decimal


def five_digits(chance: float) -> str:
    """The percentage to five significant digits, never with an exponent: 81.128, 100.00, 0.00012340."""
    return format(Decimal(f"{chance * 100:.4e}"), "f")


def percent(chance: float) -> str:
    """Short, for a page. Only the impossible is 0% and only the certain is 100%."""
    if chance <= 0 or chance >= 1:
        return f"{chance:.0%}"
    if chance >= 0.99995:
        return ">99.99%"
    if chance < 1e-8:
        return "<0.000001%"
    return f"{chance:.2%}" if chance >= 0.001 else format(Decimal(f"{chance * 100:.1e}"), "f") + "%"


def floors_text(floors: range) -> str:
    return str(floors.start) if len(floors) == 1 else f"{floors.start}–{floors[-1]}"
