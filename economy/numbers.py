"""Numbers as designers type them: `1,150`, `220G`, `★2`, `150%`."""

import math
import re
import unicodedata
from decimal import Decimal

from economy.columns import Unit
from economy.messages import Explained, Message, excerpt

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
    r"(?:[★☆⭐]\ufe0f?|t|tier|티어)?\s*(?P<sign>[-+]?)(?P<digits>[\d.,' ]*\d\.?(?:e[-+]?\d{1,2})?)\s*"
    rf"(?:(?P<percent>%)|g|[★☆⭐]\ufe0f?|(?P<word>{'|'.join(UNIT_BY_WORD)}))?",
    re.ASCII,
)
_PLAIN = re.compile(r"(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
_GROUPED_WITH_POINT = re.compile(r"[1-9]\d{0,2}([,' ])\d{3}(\1\d{3})*(\.\d*)?")
_GROUPED_WITH_COMMA = re.compile(r"[1-9]\d{0,2}(([. ]\d{3})+,\d+|(\.\d{3}){2,})")
_POINT_OR_GROUP = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_LONGEST_NUMBER = 40
# What a spreadsheet's binary arithmetic leaves behind, as in 114.99999999999999.
_FLOAT_NOISE = Decimal("1e-13")


class BadValue(Explained):
    """What was typed does not fit its cell or field."""


def read_number(raw: object, *, whole: bool, unit: Unit | None = None) -> Decimal:
    if isinstance(raw, bool) or not isinstance(raw, int | float | Decimal | str):
        raise _not_a_number(raw)
    if isinstance(raw, str):
        number = _from_text(raw, whole, unit)
    elif isinstance(raw, int) or math.isfinite(raw):
        number = Decimal(repr(raw) if isinstance(raw, float) else raw)
    else:
        raise _not_a_number(raw)
    if not whole:
        return number
    nearest = number.to_integral_value()
    if abs(number - nearest) > _FLOAT_NOISE * max(Decimal(1), abs(nearest)):
        raise BadValue(Message("“{value}” is not a whole number.", value=excerpt(raw)))
    return nearest


def read_within(raw: object, low: int, high: int, *, whole: bool = True, unit: Unit | None = None) -> Decimal:
    number = read_number(raw, whole=whole, unit=unit)
    if not low <= number <= high:
        raise BadValue(Message("“{value}” is not from {low:,} to {high:,}.", value=excerpt(raw), low=low, high=high))
    return number


def _from_text(raw: str, whole: bool, unit: Unit | None) -> Decimal:
    # NFKC would read 2² as 22 and ½ as 1⁄2.
    if len(raw) > _LONGEST_NUMBER or any(unicodedata.category(letter) == "No" for letter in raw):
        raise _not_a_number(raw)
    found = _DRESSED.fullmatch(unicodedata.normalize("NFKC", raw).strip().lower().replace("\u2212", "-"))
    if not found:
        raise _not_a_number(raw)
    if found["percent"] and unit != "percent":
        raise BadValue(Message("“{value}” is a percentage, and this column is not.", value=excerpt(raw)))
    if unit and found["word"] and UNIT_BY_WORD[found["word"]] != unit:
        message = Message("“{value}” has another unit: this counts {unit}.", value=excerpt(raw), unit=_UNIT_NAMES[unit])
        raise BadValue(message)
    digits = found["digits"].strip()
    if whole and _POINT_OR_GROUP.fullmatch(digits):
        raise BadValue(
            Message(
                "“{value}” could mean {grouped} or a decimal. Write it without the point.",
                value=excerpt(raw),
                grouped=digits.replace(".", ""),
            )
        )
    if _GROUPED_WITH_POINT.fullmatch(digits):
        digits = re.sub(r"[,' ]", "", digits)
    elif _GROUPED_WITH_COMMA.fullmatch(digits):
        digits = re.sub(r"[. ]", "", digits).replace(",", ".")
    elif not _PLAIN.fullmatch(digits):
        if "," in digits:
            raise BadValue(
                Message("“{value}” has a comma that does not separate thousands.", value=excerpt(raw)),
            )
        raise _not_a_number(raw)
    number = Decimal(found["sign"] + digits)
    # `1.2E+05` is how a narrow column shows 123456, but `1.15E+02` has every digit.
    if whole and int(number.as_tuple().exponent) > 0:
        raise BadValue(Message("“{value}” may have lost digits. Write the number out in full.", value=excerpt(raw)))
    return number


def _not_a_number(raw: object) -> BadValue:
    return BadValue(Message("“{value}” is not a number.", value=excerpt(raw)))
