"""One cell's value: read from what was typed, pasted or imported, and written back as text."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from decimal import Decimal
from difflib import get_close_matches
from heapq import nlargest

from economy.tables.columns import LONGEST_NAME, LONGEST_TEXT, Column, Kind, Value
from economy.text.lists import SEPARATOR, join_entries, split_entries
from economy.text.messages import Message, excerpt, in_files, listing
from economy.text.numbers import BadValue, DecimalMark, read_number

_YES = frozenset({"true", "1", "y", "yes", "o", "예", "네", "참", "✅", "✔", "✓", "○", "⭕"})
_NO = frozenset({"false", "0", "n", "no", "x", "아니오", "아니요", "거짓", "❌", "✖", "✗", "×"})
DASHES = frozenset({"-", "–", "—"})
# XLSX cannot hold these, and lone surrogates cannot be stored at all.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ID = re.compile(r"[^\W_][\w.\-]*")
_SIGNED_PERCENT = re.compile(r"\s*\+.*%\s*")
# As many as a spreadsheet keeps.
EXACT_DIGITS = 15
_LIKELY_WORDS = 200


def is_empty(column: Column, raw: object) -> bool:
    if not isinstance(raw, str):
        return raw in (None, (), [])
    text = raw.strip()
    if text in DASHES:
        return column.kind not in (Kind.TEXT, Kind.LIST) and text not in column.choice_by_word.exact
    return not text


def read_value(column: Column, raw: object, mark: DecimalMark = ".") -> Value:
    """The value that `raw` means in this column. Raises BadValue, naming the cause."""
    if type(raw) is str and column.kind is Kind.TEXT and _stands_as_it_is(column, raw):
        return raw
    if is_empty(column, raw):
        return _default(column)
    return _number(column, raw, mark) if column.numeric else _READERS[column.kind](column, raw)


def show_value(value: object) -> str:
    """Text that `read_value` reads back as the same value."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return format(Decimal(repr(value)).normalize(), "f")
    if isinstance(value, tuple | list):
        return join_entries([*map(str, value)])
    return str(value)


def clean_text(raw: object) -> str:
    """Trimmed, in NFC, with LF line ends."""
    if not isinstance(raw, str | int | float):
        raise BadValue(Message("“{value}” is not text.", value=excerpt(raw)))
    text = raw if type(raw) is str else show_value(raw)
    plain = text.isprintable()
    text = unicodedata.normalize("NFC", text if plain else text.replace("\r\n", "\n").replace("\r", "\n")).strip()
    if len(text) > LONGEST_TEXT:
        raise BadValue(Message("The text is longer than {limit:,} characters.", limit=LONGEST_TEXT))
    if not plain and (found := _UNWRITABLE.search(text)):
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


def _stands_as_it_is(column: Column, text: str) -> bool:
    """Ids and names, which differ in every row of a large file and so cannot be remembered."""
    if not 0 < len(text) <= LONGEST_NAME or not unicodedata.is_normalized("NFC", text):
        return False
    return bool(_ID.fullmatch(text)) if column.spelling else text.isprintable() and text.strip() == text


def _default(column: Column) -> Value:
    if column.required:
        raise BadValue(Message("{column} needs a value.", column=column.label))
    return column.default


def _number(column: Column, raw: object, mark: DecimalMark) -> int | float:
    number: int | Decimal
    if type(raw) is int or (type(raw) is float and raw.is_integer()):
        number = int(raw)
    elif isinstance(raw, str) and len(raw) < 10 and raw.isascii() and raw.isdigit():
        number = int(raw)  # With the above, nearly every cell of a large file.
    elif column.unit == "percent" and column.kind is Kind.WHOLE and _SIGNED_PERCENT.fullmatch(show_value(raw)):
        message = Message(
            "“{value}” could be a change or the percentage itself. Half as much again is 150%.", value=excerpt(raw)
        )
        raise BadValue(message)
    else:
        number = read_number(raw, whole=column.kind is Kind.WHOLE, unit=column.unit, mark=mark)
    value = int(number) if column.kind is Kind.WHOLE else _decimal(number, raw)
    if column.minimum is not None and value < column.minimum:
        limit = show_value(column.minimum)
        raise BadValue(Message("“{value}” is too small: the least is {limit}.", value=excerpt(raw), limit=limit))
    if column.maximum is not None and value > column.maximum:
        limit = show_value(column.maximum)
        raise BadValue(Message("“{value}” is too large: the most is {limit}.", value=excerpt(raw), limit=limit))
    return value


def _decimal(number: int | Decimal, raw: object) -> float:
    """To the digits that a spreadsheet keeps, and of a size that reads back once it is written out in full."""
    value = float(f"{Decimal(number):.{EXACT_DIGITS}g}") + 0.0
    if number and not 10**-EXACT_DIGITS <= abs(value) < 10**EXACT_DIGITS:
        raise BadValue(Message("“{value}” has more than {limit} digits.", value=excerpt(raw), limit=EXACT_DIGITS))
    return value


def _yes_no(column: Column, raw: object) -> bool:
    if isinstance(raw, bool):
        return raw
    word = unicodedata.normalize("NFKC", clean_text(raw)).lower().removesuffix("\ufe0f")
    if word not in _YES and word not in _NO:
        raise BadValue(
            Message(
                "“{value}” is neither yes nor no. Use TRUE/FALSE, 1/0, Y/N, yes/no, O/X or 예/아니오.",
                value=excerpt(raw),
            )
        )
    return word in _YES


def _choice(column: Column, raw: object) -> str:
    word = clean_text(raw)
    if (value := column.choice_by_word.get(word)) is None:
        allowed = listing((in_files(choice.label, choice.value) for choice in column.choices), most=30)
        raise BadValue(Message("“{value}” is not one of: {allowed}.", value=excerpt(word), allowed=allowed))
    return value


def _list(column: Column, raw: object) -> Value:
    text = clean_text(show_value(raw) if isinstance(raw, list | tuple) else raw)
    entries = split_entries(text)
    if column.distinct:
        distinct: dict[str, str] = {}
        if '"' in text:  # Quotes do not hold a tag together: no biome could weigh it.
            entries = list(filter(None, map(str.strip, SEPARATOR.split("|".join(entries)))))
        for word in entries:
            distinct.setdefault(word.lower(), word)
        entries = list(distinct.values())
    # As written out it must still fit, or it could not come back in.
    if len(text) > LONGEST_TEXT // 10:
        clean_text(show_value(entries))
    return tuple(entries) or _default(column)


def _text(column: Column, raw: object) -> str:
    text = clean_text(raw)
    if column.spelling == "id" or column.refers_to:
        # Copied from a chat or a wiki, an id often comes with an invisible mark at one end.
        text = text.strip("\u200b\ufeff") or text
    if column.spelling and len(text) > LONGEST_NAME:
        raise BadValue(Message("The text is longer than {limit:,} characters.", limit=LONGEST_NAME))
    if column.spelling == "tag" and SEPARATOR.search(text):
        raise BadValue(Message("“{value}” is more than one tag. Give each tag its own row.", value=excerpt(text)))
    if column.spelling == "id" and not _is_id(text):
        raise BadValue(
            Message(
                "“{value}” is not an id: start with a letter or digit, and go on with those, “.”, “_” and “-”.",
                value=excerpt(text),
            )
        )
    return text


def _is_id(text: str) -> bool:
    if _ID.fullmatch(text):
        return True
    # Thai and Devanagari letters carry combining marks, which \w does not match.
    unmarked = text[0] + "".join(letter for letter in text[1:] if not unicodedata.category(letter).startswith("M"))
    return bool(_ID.fullmatch(unmarked))


_READERS: dict[Kind, Callable[[Column, object], Value]] = {
    Kind.TEXT: _text,
    Kind.YES_NO: _yes_no,
    Kind.CHOICE: _choice,
    Kind.LIST: _list,
    Kind.REFERENCE: _text,
}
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
