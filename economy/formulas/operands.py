"""The values that a formula works with, and how one kind is taken for another, as Excel does it."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from economy.formulas.arithmetic import Exact, FormulaError, Number, divide, exact, settled
from economy.tables.values import LONGEST_TEXT, shown_digits
from economy.text.messages import Message, excerpt

# None is an empty cell.
Operand = Number | str | bool | None
# Orders any two operands: numbers, then text in any case, then FALSE and TRUE.
Rank = tuple[int, Exact | str]

_NUMERAL = re.compile(
    r"\s*([-+]?(?:(?:\d{1,3}(?:,\d{3}){1,300}|\d{1,1000})\.?\d{0,1000}|\.\d{1,1000})(?:e[-+]?\d{1,3})?)\s*(%?)\s*",
    re.ASCII | re.IGNORECASE,
)
_LONGEST_NUMERAL = 2000
_TRUTHS = {"true": True, "false": False}


def is_number(operand: Operand) -> bool:
    return type(operand) in (int, Fraction, Decimal)


def number_in(text: str) -> Number | None:
    if len(text) > _LONGEST_NUMERAL or not (found := _NUMERAL.fullmatch(text)):
        return None
    return divide(exact(Decimal(found[1].replace(",", ""))), 100 if found[2] else 1)


@lru_cache(maxsize=1024)
def meaning_of(text: str) -> Operand:
    """What a spreadsheet makes of text that is typed into a cell."""
    return _TRUTHS.get(text.lower(), text) if (number := number_in(text)) is None else number


def as_number(operand: Operand) -> Number:
    if type(operand) is int:
        return operand
    if isinstance(operand, str):
        if (number := number_in(operand)) is None:
            raise FormulaError(Message("“{value}” is not a number.", value=excerpt(operand)))
        return number
    return int(bool(operand)) if operand is None or isinstance(operand, bool) else operand


def as_truth(operand: Operand) -> bool:
    if not isinstance(operand, str):
        return bool(operand)
    if (truth := _TRUTHS.get(operand.lower())) is None:
        raise FormulaError(Message("“{value}” is neither TRUE nor FALSE.", value=excerpt(operand)))
    return truth


def as_text(operand: Operand) -> str:
    if operand is None or isinstance(operand, str):
        return operand or ""
    if isinstance(operand, bool):
        return "TRUE" if operand else "FALSE"
    return format(shown_digits(settled(operand)), "f")


def joined_text(left: Operand, right: Operand) -> str:
    if len(text := as_text(left) + as_text(right)) > LONGEST_TEXT:
        raise FormulaError(Message("The text is longer than {limit:,} characters.", limit=LONGEST_TEXT))
    return text


def rank(operand: Operand, beside: Operand = None) -> Rank:
    """An empty cell is 0, "" or FALSE, whichever it is compared with."""
    if operand is None:
        operand = "" if isinstance(beside, str) else False if isinstance(beside, bool) else 0
    if isinstance(operand, str):
        return 1, operand.lower()
    return (2, operand) if isinstance(operand, bool) else (0, settled(operand))
