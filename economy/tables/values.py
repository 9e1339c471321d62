"""What a cell can hold, and how that is written as text."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from difflib import get_close_matches
from fractions import Fraction
from heapq import nlargest

from economy.text.lists import join_entries
from economy.text.messages import Message, Wording, excerpt
from economy.text.numbers import BadValue

Value = int | float | str | bool | tuple[int | float | str | bool, ...] | None

LARGEST_WHOLE = 2**31 - 1
# A double, and so JSON, holds every whole number up to this one.
LARGEST_EXACT_WHOLE = 2**53 - 1
LONGEST_NAME = 200
LONGEST_TEXT = 10_000
# As much as a workbook's cell holds.
LONGEST_CELL = 32_767
DASHES = frozenset({"-", "–", "—"})
# XLSX cannot hold these, and lone surrogates cannot be stored at all.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_DECOMPOSED_HANGUL = re.compile("[\u1100-\u11ff]+")
# As many as a spreadsheet keeps.
EXACT_DIGITS = 15
_LIKELY_WORDS = 200


@dataclass(frozen=True)
class Choice:
    value: str
    label: Wording
    # Read as this choice in any language, so that a file means the same on every machine.
    aliases: tuple[str, ...] = ()


def show_value(value: object) -> str:
    """Text that `read_value` reads back as the same value."""
    if type(value) is str:
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return format(Decimal(repr(value)).normalize(), "f")
    if isinstance(value, tuple | list):
        return join_entries([*map(str, value)])
    return str(value)


def shown_digits(number: int | Fraction, digits: int = EXACT_DIGITS) -> Decimal:
    """Rounded to so many digits, but with every digit before the point."""
    context = Context(max(digits, Decimal(int(number)).adjusted() + 1), ROUND_HALF_UP)
    rounded = context.divide(number.numerator, number.denominator)
    return Decimal(int(rounded)) if rounded == int(rounded) else rounded.normalize(context)


def number_spellings(number: float, decimals: int | None = None) -> Sequence[str]:
    if type(number) is int and not decimals:  # Nearly every number that a search has to spell.
        return f"{number:,}", str(number)
    with localcontext(rounding=ROUND_HALF_UP):
        shown = format(Decimal(show_value(number)), ",f" if decimals is None else f",.{decimals}f")
    return shown, shown.replace(",", "")


def clean_text(raw: object) -> str:
    """Trimmed, in NFC, with LF line ends."""
    text = raw if type(raw) is str else _as_text(raw)
    plain = text.isprintable()
    text = unicodedata.normalize("NFC", text if plain else text.replace("\r\n", "\n").replace("\r", "\n")).strip()
    return text if plain and len(text) <= LONGEST_TEXT else _writable(text, LONGEST_TEXT)


def unchanged_text(raw: object) -> str:
    """As it was written, but for the Hangul that macOS takes apart."""
    text = raw if type(raw) is str else _as_text(raw)
    if not text.isascii():
        text = _DECOMPOSED_HANGUL.sub(lambda letters: unicodedata.normalize("NFC", letters[0]), text)
    return text if text.isprintable() and len(text) <= LONGEST_CELL else _writable(text, LONGEST_CELL)


def _as_text(raw: object) -> str:
    if not isinstance(raw, str | int | float):
        raise BadValue(Message("“{value}” is not text.", value=excerpt(raw)))
    return show_value(raw)


def _writable(text: str, longest: int) -> str:
    if len(text) > longest:
        raise BadValue(Message("The text is longer than {limit:,} characters.", limit=longest))
    if found := _UNWRITABLE.search(text):
        raise BadValue(Message("The text holds the control character U+{code:04X}.", code=ord(found[0])))
    return text


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is probably a slip for."""
    by_lower = {candidate.lower(): candidate for candidate in known}
    word = word.lower()[:LONGEST_NAME]
    # Comparing in full is slow, so only those that share the most pairs of letters go on to it.
    pairs = {word[at : at + 2] for at in range(len(word))}
    likely = nlargest(_LIKELY_WORDS, by_lower, key=lambda each: sum(map(each.__contains__, pairs)))
    matches = get_close_matches(word, likely, n=1, cutoff=0.7)
    return by_lower[matches[0]] if matches else None


_REMEMBERED_TYPES = (str, int, float, bool)
_MOST_REMEMBERED = 1000


class ValueMemory:
    """Reads each of a column's values once: in a large import, most columns repeat a few."""

    def __init__(self, read: Callable[[object], Value]) -> None:
        self._read = read
        # By type too, because 1, 1.0 and True are equal keys.
        self._known: dict[type, dict[object, Value]] = {each: {} for each in _REMEMBERED_TYPES}

    def read(self, raw: object) -> Value:
        known = self._known.get(type(raw))
        if known is None:
            return self._read(raw)
        if raw in known:
            return known[raw]
        value = self._read(raw)
        if len(known) < _MOST_REMEMBERED:
            known[raw] = value
        return value
