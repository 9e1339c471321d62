"""Numbers as designers type them: `1,150`, `220G`, `★2`, `150%`."""

import math
import re
import unicodedata
from decimal import Decimal
from typing import Literal

from economy.text.messages import Explained, Message, excerpt

# None where a file could use either, and nothing in it says which.
DecimalMark = Literal[".", ","] | None

Unit = Literal["gold", "ochl", "percent", "hours", "days", "floor", "rank"]

# Spelt out after a number, these say what it counts. `G`, `T` and `★` are looser, and any column takes them.
UNIT_BY_WORD: dict[str, Unit] = {
    **dict.fromkeys(["gold", "골드"], "gold"),
    **dict.fromkeys(["ochl", "오클"], "ochl"),
    **dict.fromkeys(["h", "시간"], "hours"),
    **dict.fromkeys(["티어", "성", "단계"], "rank"),
    "층": "floor",
}
_UNIT_NAMES: dict[Unit, Message] = {
    "gold": Message("gold"),
    "ochl": Message("Ochl"),
    "percent": Message("percentages"),
    "hours": Message("hours"),
    "days": Message("days"),
    "floor": Message("floors"),
    "rank": Message("tiers, stars or steps"),
}
_DRESSED = re.compile(
    r"(?:[★☆⭐]\ufe0f?|t|tier|티어)?\s*(?P<sign>[-+]?)(?P<digits>[\d.,' ]*\d\.?(?:e[-+]?0?\d{1,2})?)\s*"
    rf"(?:(?P<percent>%)|g|[★☆⭐]\ufe0f?|(?P<word>{'|'.join(UNIT_BY_WORD)}))?",
    re.ASCII,
)
_PLAIN = re.compile(r"(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
_UNMISTAKABLE = re.compile(r"-?\d{1,15}(\.\d\d?)?", re.ASCII)
_GROUPED_WITH_POINT = re.compile(r"[1-9]\d{0,2}([,' ])\d{3}(\1\d{3})*(\.\d*)?")
_GROUPED_WITH_COMMA = re.compile(r"[1-9]\d{0,2}(([. ]\d{3})+,\d+|(\.\d{3}){2,})")
_DECIMAL_COMMA = re.compile(r"\d*,\d+(e[-+]?\d+)?")
_DECIMAL_OR_GROUP = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_LONGEST_NUMBER = 40
# What a spreadsheet's binary arithmetic leaves behind, as in 114.99999999999999.
_FLOAT_NOISE = Decimal("1e-13")
# However large the number, more than this is a fraction that somebody meant.
_MOST_NOISE = Decimal("0.001")
_LONG_NUMBER = re.compile(
    r"[-+]?(?:\d+|[1-9]\d{0,2}(?:,\d{3}){2,})(?:\.\d+)?(?:e[-+]?\d{1,6})?", re.ASCII | re.IGNORECASE
)


class BadValue(Explained):
    """What was typed does not fit its cell or field."""


def read_number(raw: object, *, whole: bool, unit: Unit | None = None, mark: DecimalMark = ".") -> Decimal:
    if isinstance(raw, bool) or not isinstance(raw, int | float | Decimal | str):
        raise _not_a_number(raw)
    if isinstance(raw, str):
        number = _from_text(raw, whole, unit, mark)
    elif isinstance(raw, int) or math.isfinite(raw):
        number = Decimal(repr(raw) if isinstance(raw, float) else raw)
    else:
        raise _not_a_number(raw)
    if not whole:
        return number
    nearest = number.to_integral_value()
    if abs(number - nearest) > min(_FLOAT_NOISE * max(Decimal(1), abs(nearest)), _MOST_NOISE):
        raise BadValue(Message("“{value}” is not a whole number.", value=excerpt(raw)))
    return nearest


def read_long_number(raw: object, mark: DecimalMark, most_digits: int) -> Decimal:
    """With every digit. Unlike a price, it may have hundreds."""
    text = raw.strip() if isinstance(raw, str) else ""
    if not _LONG_NUMBER.fullmatch(text) or (mark != "." and _DECIMAL_OR_GROUP.fullmatch(text.lstrip("+-"))):
        return read_number(raw, whole=False, mark=mark)
    number = Decimal(text.replace(",", ""))
    # Written out, it also has a sign and a point.
    if max(number.adjusted() + 1, 1) + max(-int(number.as_tuple().exponent), 0) > most_digits - 2:
        raise BadValue(Message("“{value}” has more than {limit} digits.", value=excerpt(raw), limit=most_digits - 2))
    return number


def read_within(raw: object, low: int, high: int, *, whole: bool = True, unit: Unit | None = None) -> Decimal:
    number = read_number(raw, whole=whole, unit=unit)
    if not low <= number <= high:
        raise BadValue(Message("“{value}” is not from {low:,} to {high:,}.", value=excerpt(raw), low=low, high=high))
    return number


def mark_shown_by(text: str) -> DecimalMark:
    """`10,5` and `1.500.000` show a decimal comma, `10.5` and `1,500,000` a point, and `1,500` neither."""
    digits = found["digits"].strip() if (found := _dressed(text)) else ""
    if _DECIMAL_OR_GROUP.fullmatch(digits):
        return None
    if _DECIMAL_COMMA.fullmatch(digits) or _GROUPED_WITH_COMMA.fullmatch(digits):
        return ","
    has_mark = "." in digits.removesuffix(".") or "," in digits
    return "." if has_mark and (_PLAIN.fullmatch(digits) or _GROUPED_WITH_POINT.fullmatch(digits)) else None


def _dressed(text: str) -> re.Match[str] | None:
    # NFKC would read 2² as 22 and ½ as 1⁄2.
    if len(text) > _LONGEST_NUMBER or any(unicodedata.category(letter) == "No" for letter in text):
        return None
    return _DRESSED.fullmatch(unicodedata.normalize("NFKC", text).strip().lower().replace("\u2212", "-"))


def _from_text(raw: str, whole: bool, unit: Unit | None, mark: DecimalMark) -> Decimal:
    if _UNMISTAKABLE.fullmatch(raw):
        return Decimal(raw)  # Nearly every decimal of a large file.
    if not (found := _dressed(raw)):
        raise _not_a_number(raw)
    if found["percent"] and unit != "percent":
        raise BadValue(Message("“{value}” is a percentage, and this column is not.", value=excerpt(raw)))
    if unit and found["word"] and UNIT_BY_WORD[found["word"]] != unit:
        message = Message("“{value}” has another unit: this counts {unit}.", value=excerpt(raw), unit=_UNIT_NAMES[unit])
        raise BadValue(message)
    number = Decimal(found["sign"] + _plain_digits(raw, found["digits"].strip(), whole, mark))
    # `1.2E+05` is how a narrow column shows 123456, but `1.15E+02` has every digit.
    if whole and int(number.as_tuple().exponent) > 0:
        raise BadValue(Message("“{value}” may have lost digits. Write the number out in full.", value=excerpt(raw)))
    return number


def _plain_digits(raw: str, digits: str, whole: bool, mark: DecimalMark) -> str:
    """Without thousands separators, and with a decimal point."""
    if either := _DECIMAL_OR_GROUP.fullmatch(digits):
        grouped, decimal = digits.replace(either[1], ""), digits.replace(",", ".")
        if whole and either[1] == (mark or "."):
            message = Message(
                "“{value}” could mean {grouped} or a decimal. Write it without “{mark}”.",
                value=excerpt(raw),
                grouped=grouped,
                mark=either[1],
            )
            raise BadValue(message)
        if not whole and mark is None:
            message = Message(
                "“{value}” could mean {grouped} or {decimal}, and no other number in the file tells which. "
                "Write {grouped}, or {digits}0 for the decimal.",
                value=excerpt(raw),
                grouped=grouped,
                decimal=f"{Decimal(decimal).normalize():f}",
                digits=digits,
            )
            raise BadValue(message)
        return decimal if either[1] == mark else grouped
    if _GROUPED_WITH_POINT.fullmatch(digits):
        return re.sub(r"[,' ]", "", digits)
    if _GROUPED_WITH_COMMA.fullmatch(digits) or (mark == "," and _DECIMAL_COMMA.fullmatch(digits)):
        return re.sub(r"[. ]", "", digits).replace(",", ".")
    if _PLAIN.fullmatch(digits):
        return digits
    if "," in digits:
        raise BadValue(Message("“{value}” has a comma that does not separate thousands.", value=excerpt(raw)))
    raise _not_a_number(raw)


def _not_a_number(raw: object) -> BadValue:
    return BadValue(Message("“{value}” is not a number.", value=excerpt(raw)))
