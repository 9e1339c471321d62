"""The type for a column that a file brings: the narrowest that changes no cell. In doubt it is text, and says why."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal

from economy.tables import column_types as types
from economy.tables.values import DASHES, EXACT_DIGITS, LARGEST_WHOLE
from economy.text.lists import SEPARATOR
from economy.text.messages import Message, excerpt
from economy.text.numbers import DecimalMark
from shop.sheets.cells import text_of
from shop.sheets.decimal_marks import TWO_IDS

_MOST_CHOICES = 12
_LONGEST_CHOICE = 60
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?", re.ASCII)
# As a spreadsheet writes it. `1E5` is more likely a code.
_SCIENTIFIC = re.compile(r"-?[1-9](\.\d+)?E[-+]0?\d\d", re.ASCII | re.IGNORECASE)
_TYPESET = str.maketrans("０１２３４５６７８９．\u2212", "0123456789.-")
_THOUSANDS_GAP = re.compile("(?<=\\d)[\u00a0\u202f](?=\\d{3}(?!\\d))")
_ANY_NUMBER = re.compile(r"[-+]?\d*\.?\d+(e[-+]?\d+)?", re.IGNORECASE)
_OTHER_MARK = str.maketrans(".,", ",.")
# No list is written `1,050` or `250,000`, and no decimal `1,150.5`.
_SURELY_GROUPED = re.compile(r"^-?\d\d?,0\d\d|,000|,\d{3}\.")
_THREE_DECIMALS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_COMMA_AMONG_DIGITS = re.compile(r"\d,\d")
# `10,5`, `310,320` and `$1,150~2,000`, but not `4,4,1`.
_COMMAS_OF_NUMBERS = re.compile(r"[^,|]*\d,\d{1,3}(?!\d)[^,|]*|[^,|]*((?<=\d),\d{3}(?!\d)[^,|]*)+")
_YES_AND_NO = (
    ("true", "false"), ("y", "n"), ("yes", "no"), ("o", "x"), ("○", "×"), ("⭕", "❌"), ("✅", "❌"), ("✔", "✖"),
    ("✓", "✗"), ("예", "아니오"), ("예", "아니요"), ("네", "아니오"), ("네", "아니요"), ("참", "거짓"),
)  # fmt: skip


@dataclass(frozen=True)
class Guess:
    type: type[types.ColumnType]
    doubt: Message | None = None


def guess_type(cells: Sequence[object], mark: DecimalMark, is_item: Callable[[str], bool]) -> Guess:
    """Of the cells that hold something."""
    if cells and all(isinstance(cell, tuple) for cell in cells):
        return Guess(types.ListType)
    counts = Counter(map(text_of, cells))
    words = [text for text in counts if text not in DASHES]
    if not words:
        return Guess(types.TextType)
    if guess := _as_numbers(words, mark):
        return guess
    if _is_yes_no(words):
        return Guess(types.YesNoType)
    if all(map(is_item, words)):
        return Guess(types.ReferenceType)
    return _as_list(counts) or _as_spelt_numbers(counts) or _as_choice(counts) or Guess(types.TextType)


def _as_numbers(words: list[str], mark: DecimalMark) -> Guess | None:
    fractions, numbers = {}, {}
    for word in words:
        text = word if word.isascii() else _THOUSANDS_GAP.sub("", word.translate(_TYPESET))
        text = text.translate(_OTHER_MARK) if mark == "," else text
        if found := _PLAIN_NUMBER.fullmatch(text):
            fractions[word] = found[1] or ""
        elif not _SCIENTIFIC.fullmatch(text):
            return None
        numbers[word] = Decimal(text.replace(",", ""))
    if unclear := _with_unclear_mark(words, mark):
        return _number_or_list(unclear)
    for word, number in numbers.items():
        if len(number.as_tuple().digits) > EXACT_DIGITS or not -EXACT_DIGITS <= number.adjusted() < EXACT_DIGITS:
            return _text_because(Message("“{value}” has more digits than a number keeps.", value=excerpt(word)))
    # Prices are padded to one width. Beside `1.1` or `1.9`, `1.10` may be a version, and beside `950`, `1.200` more.
    padded = [word for word, fraction in fractions.items() if _is_padded(fraction)]
    if padded and len(set(map(len, fractions.values()))) > 1:
        return _loses_spelling(padded[0])
    whole = len(fractions) == len(words) and set(fractions.values()) <= {"", "0", "00"}
    return Guess(types.WholeType if whole and max(map(abs, numbers.values())) <= LARGEST_WHOLE else types.DecimalType)


def _is_padded(fraction: str) -> bool:
    return fraction.endswith("0") and fraction not in ("0", "00")


def _with_unclear_mark(words: list[str], mark: DecimalMark) -> str | None:
    if mark is None and (either := next(filter(_THREE_DECIMALS.fullmatch, words), None)):
        return either
    if not (with_comma := [word for word in words if "," in word]):
        return None
    unclear = (
        all(map(TWO_IDS.fullmatch, with_comma)) if mark == "," else not any(map(_SURELY_GROUPED.search, with_comma))
    )
    return with_comma[0] if unclear else None


def _is_yes_no(words: list[str]) -> bool:
    """One word for each. `X` alone may be a tick, and `X` beside `Y` an axis."""
    said = {word.lower().removesuffix("\ufe0f") for word in words}
    return said == {"false"} or any(yes in said and said <= {yes, no} for yes, no in _YES_AND_NO)


def _as_list(texts: Collection[str]) -> Guess | None:
    several = [text for text in texts if SEPARATOR.search(text)]
    among_digits = [text for text in several if _COMMA_AMONG_DIGITS.search(text)]
    if among_digits and all(map(_COMMAS_OF_NUMBERS.fullmatch, among_digits)):
        return _number_or_list(among_digits[0])
    # Two separators make a list of lists, an empty entry holds a place, and several words are prose.
    if len({mark for text in several for mark in SEPARATOR.findall(text)}) != 1:
        return None
    entries = (entry for text in texts for entry in SEPARATOR.split(text))
    plain = all(len(entry.split()) == 1 and '"' not in entry for entry in entries)
    return Guess(types.ListType) if plain and not any("\n" in text or text[0] in "[({" for text in several) else None


def _as_spelt_numbers(counts: Counter[str]) -> Guess | None:
    """`007`, `+5` and `1E5`, or numbers with a stray word among them."""
    odd = [text for text in counts if text not in DASHES and not _PLAIN_NUMBER.fullmatch(text)]
    strays = [text for text in odd if not _ANY_NUMBER.fullmatch(text)]
    if odd and not strays:
        return _loses_spelling(odd[0])
    if strays and sum(counts[text] for text in strays) * 4 < counts.total():
        return _text_because(Message("“{value}” is not a number.", value=excerpt(strays[0])))
    return None


def _as_choice(counts: Counter[str]) -> Guess | None:
    repeats = len(counts) <= _MOST_CHOICES and counts.total() >= 3 * len(counts) > 3
    if not repeats or any(len(text) > _LONGEST_CHOICE or "\n" in text for text in counts):
        return None
    if "+" in counts and not DASHES.isdisjoint(counts):
        return None  # In a choice column, the minus would mean none.
    spellings: dict[str, str] = {}
    for text in counts:
        if (first := spellings.setdefault(text.lower(), text)) != text:
            return _text_because(Message("“{first}” and “{second}” would be one choice.", first=first, second=text))
    return Guess(types.ChoiceType)


def _number_or_list(text: str) -> Guess:
    if "," not in text:
        return _text_because(Message("The point in “{value}” could mark decimals or thousands.", value=excerpt(text)))
    return _text_because(Message("“{value}” could be a number or a list.", value=excerpt(text)))


def _loses_spelling(text: str) -> Guess:
    return _text_because(Message("As a number, “{value}” would lose its spelling.", value=excerpt(text)))


def _text_because(doubt: Message) -> Guess:
    return Guess(types.TextType, doubt)
