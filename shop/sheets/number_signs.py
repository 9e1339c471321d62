"""What every number of a column wears: a currency's sign, a percent sign, or the `f` of code."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from economy.text.number_forms import CURRENCY_SIGN
from economy.text.numbers import DecimalMark, mark_shown_by

_MONEY = re.compile(rf"(-?)(?:({CURRENCY_SIGN}\s?)(\d[\d.,]*)|(\d[\d.,]*)(\s?{CURRENCY_SIGN}))")


class Signed(NamedTuple):
    # Without the signs.
    words: Sequence[str]
    mark: DecimalMark
    prefix: str = ""
    suffix: str = ""
    is_money: bool = False


def signs_of(words: Sequence[str], mark: DecimalMark) -> Signed:
    """Only a sign that all of them have counts, so `$5` beside `€5` is no number."""
    if money := _as_money(words, mark):
        return money
    suffix = next((each for each in "%f" if words and all(word.endswith(each) for word in words)), "")
    if suffix == "f" and not any("." in word for word in words):
        suffix = ""
    return Signed([word.removesuffix(suffix) for word in words] if suffix else words, mark, suffix=suffix)


def _as_money(words: Sequence[str], mark: DecimalMark) -> Signed | None:
    signs, bare = set(), []
    for word in words:
        if not (found := _MONEY.fullmatch(word)):
            return None
        minus, prefix, after_prefix, before_suffix, suffix = found.groups("")
        signs.add((prefix, suffix))
        bare.append(minus + after_prefix + before_suffix)
    if len(signs) != 1:
        return None
    # A price is no list, so `4,99 €` tells its own mark.
    shown = {*filter(None, map(mark_shown_by, bare))}
    return Signed(bare, shown.pop() if len(shown) == 1 else mark, *signs.pop(), is_money=True)
