"""Whether a column's texts are numbers, and of which type."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from economy.tables.column_types import BigType, ColumnType, DecimalType, WholeType
from economy.tables.values import LARGEST_EXACT_WHOLE
from economy.text.messages import Message, excerpt
from economy.text.numbers import DecimalMark
from shop.sheets.cells import NONE_MARKS
from shop.sheets.decimal_marks import TWO_IDS
from shop.sheets.number_signs import signs_of

_SHORT_WHOLE = re.compile(r"0|-?[1-9]\d{0,14}", re.ASCII)
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+|(?=\.\d))(?:\.(\d*))?", re.ASCII)
# As a spreadsheet or a program writes it. `1E5` is more likely a code.
_SCIENTIFIC = re.compile(r"-?\d(\.\d+E[-+]?|E[-+])\d{1,3}", re.ASCII | re.IGNORECASE)
_TYPESET = str.maketrans("０１２３４５６７８９．\u2212", "0123456789.-")
_THOUSANDS_GAP = re.compile("(?<=\\d)[\u00a0\u202f](?=\\d{3}(?!\\d))")
_ANY_NUMBER = re.compile(r"[-+]?\d*\.?\d+(e[-+]?\d+)?", re.IGNORECASE)
_OTHER_MARK = str.maketrans(".,", ",.")
# No list is written `1,050` or `250,000`, and no decimal `1,150.5`.
_SURELY_GROUPED = re.compile(r"^-?\d\d?,0\d\d|,000|,\d{3}\.")
_PADDED_PAIR = re.compile(r"[1-9]\d+,[1-9]\d*0")
_THREE_DECIMALS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
# `10,5`, `310,320` and `$1,150~2,000`, but not `4,4,1`.
_COMMAS_OF_NUMBERS = re.compile(r"[^,|]*\d,\d{1,3}(?!\d)[^,|]*|[^,|]*((?<=\d),\d{3}(?!\d)[^,|]*)+")


def number_type(words: Sequence[str], mark: DecimalMark) -> type[ColumnType] | Message | None:
    """None when they are not all numbers, and a message when they may be something else as well."""
    if all(map(_SHORT_WHOLE.fullmatch, words)):
        return WholeType  # Most columns of a game.
    signed = signs_of(words, mark)
    words, mark = signed.words, signed.mark
    fractions, numbers = {}, []
    for word in words:
        text = word if word.isascii() else _THOUSANDS_GAP.sub("", word.translate(_TYPESET))
        text = text.translate(_OTHER_MARK) if mark == "," else text
        if found := _PLAIN_NUMBER.fullmatch(text):
            fractions[word] = found[1] or ""
        elif not _SCIENTIFIC.fullmatch(text):
            return None
        numbers.append(Decimal(text.replace(",", "")))
    if unclear := (_unclear_price if signed.is_money else _with_unclear_mark)(words, mark):
        return number_or_list(unclear)
    if not signed.is_money and (doubt := _padded_for_a_reason(fractions)):
        return doubt
    # The next price after $5.00 may be $4.99.
    no_fractions = {""} if signed.is_money else {"", "0", "00"}
    if len(fractions) == len(words) and set(fractions.values()) <= no_fractions:
        return WholeType if max(map(abs, numbers)) <= LARGEST_EXACT_WHOLE else BigType
    return DecimalType


def why_no_numbers(counts: Counter[str]) -> Message | None:
    """For `007`, `+5` and `1E5`, or numbers with a stray word among them."""
    odd = [text for text in counts if text not in NONE_MARKS and not _PLAIN_NUMBER.fullmatch(text)]
    strays = [text for text in odd if not _ANY_NUMBER.fullmatch(text)]
    if odd and not strays:
        return _loses_spelling(odd[0])
    if strays and sum(map(counts.__getitem__, strays)) * 4 <= counts.total():
        return Message("“{value}” is not a number.", value=excerpt(strays[0]))
    return None


def could_be_a_number(text: str) -> bool:
    """Though it has commas."""
    return bool(_COMMAS_OF_NUMBERS.fullmatch(text))


def number_or_list(text: str) -> Message:
    if "," not in text:
        return Message("The point in “{value}” could mark decimals or thousands.", value=excerpt(text))
    return Message("“{value}” could be a number or a list.", value=excerpt(text))


def _with_unclear_mark(words: Sequence[str], mark: DecimalMark) -> str | None:
    if mark is None and (either := next(filter(_THREE_DECIMALS.fullmatch, words), None)):
        return either
    if not (with_comma := [word for word in words if "," in word]):
        return None
    if mark != ",":
        return None if any(map(_SURELY_GROUPED.search, with_comma)) else with_comma[0]
    # What writes the number 10.2 as `10,20` would write 5 as `5,00`.
    padded = filter(_PADDED_PAIR.fullmatch, with_comma if len(with_comma) < len(words) else ())
    return with_comma[0] if all(map(TWO_IDS.fullmatch, with_comma)) else next(padded, None)


def _unclear_price(words: Sequence[str], mark: DecimalMark) -> str | None:
    """Few prices have three decimals, so `€1.200` may be far more than it seems."""
    return next((word for word in words if _THREE_DECIMALS.fullmatch(word) and (mark or word[-4]) == word[-4]), None)


def _padded_for_a_reason(fractions: dict[str, str]) -> Message | None:
    """Beside `1.1` or `1.9`, `1.10` may be a version, and beside `950`, `1.200` may be more."""
    widths = set(map(len, fractions.values()))
    # No version is whole or is written `1.05`, and no sum in thousands stands beside a number of one digit.
    like_versions = 0 not in widths and not any(len(each) > 1 and each[0] == "0" for each in fractions.values())
    like_thousands = widths == {0, 3} and all(len(word) > 1 for word in fractions)
    for word, fraction in fractions.items():
        # `0.10` is a chance, written by hand.
        is_tenth = like_versions and fraction == "10" and not word.startswith("0")
        if is_tenth and (earlier := fractions.keys() & {word[:-1], f"{word[:-2]}9"}):
            return Message("“{first}” and “{second}” may be versions.", first=min(earlier), second=word)
        if like_thousands and fraction.endswith("0") and _THREE_DECIMALS.fullmatch(word):
            return _loses_spelling(word)
    return None


def _loses_spelling(text: str) -> Message:
    return Message("As a number, “{value}” would lose its spelling.", value=excerpt(text))
