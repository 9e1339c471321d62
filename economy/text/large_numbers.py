"""The large numbers of idle games, as people type them: `1.2e26`, `120자`, `3억 5천만`."""

import re
import unicodedata
from decimal import Context, Decimal

from economy.text.messages import Message, excerpt
from economy.text.numbers import UNIT_BY_WORD, BadValue, DecimalMark, read_long_number
from economy.text.short_numbers import KOREAN_UNITS, LARGE, with_exponent

# An amount then has a nearest double, in which charts and curves are worked out.
MOST_DIGITS = 308
_POWER_BY_UNIT = {unit: 4 * place for place, unit in enumerate(KOREAN_UNITS, 1)} | {"": 0}
_DIGITS = r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?"
_GROUP = re.compile(rf"(?:(\d?)(천))?(?:(\d?)(백))?(?:(\d?)(십))?({_DIGITS})?({'|'.join(KOREAN_UNITS)}|$)", re.ASCII)
_KOREAN_UNIT = re.compile("|".join(("천", "백", "십", *KOREAN_UNITS)))
_COUNTED_IN = re.compile(rf"(?:{'|'.join(word for word, unit in UNIT_BY_WORD.items() if unit in ('gold', 'ochl'))}|g)$")
# As a spreadsheet saves any number of twelve digits or more in a CSV.
_CUT_TO_SIX_DIGITS = re.compile(r"\d[.,]\d{5}E\+\d+")
_EXACT = Context(prec=3 * MOST_DIGITS)


def read_large(raw: object, mark: DecimalMark = ".") -> Decimal:
    """With every digit."""
    if isinstance(raw, str) and (korean := _in_korean_units(raw)) is not None:
        number = korean
    elif isinstance(raw, int | Decimal) and not isinstance(raw, bool):
        number = Decimal(raw)
    else:
        number = read_long_number(raw, mark, MOST_DIGITS + 2)
    if number.adjusted() >= MOST_DIGITS:
        shown = excerpt(raw if isinstance(raw, str) else with_exponent(number))
        raise BadValue(Message("“{value}” has more than {limit} digits.", value=shown, limit=MOST_DIGITS))
    if number.copy_abs() >= LARGE:
        if isinstance(raw, float) and abs(raw) > 2**53 and float(f"{raw:.15g}") != raw:
            raise BadValue(Message("“{value}” was stored as a number and has lost digits.", value=excerpt(raw)))
        if isinstance(raw, str) and _CUT_TO_SIX_DIGITS.fullmatch(raw.strip()):
            raise BadValue(Message("“{value}” may have lost digits. Write the number out in full.", value=excerpt(raw)))
    return number


def has_korean_unit(text: str) -> bool:
    return bool(_KOREAN_UNIT.search(text))


def _in_korean_units(raw: str) -> Decimal | None:
    """None for anything else, such as units that do not get smaller from left to right."""
    if len(raw) > MOST_DIGITS or not has_korean_unit(raw) or re.search(r"\d\s+\d", raw):
        return None
    text = _COUNTED_IN.sub("", "".join(unicodedata.normalize("NFC", raw).lower().split()))
    sign, text = -1 if text.startswith("-") else 1, text.removeprefix("-")
    total, room, at = Decimal(0), None, 0
    while at < len(text):
        if not (found := _GROUP.match(text, at)) or found.end() - at == len(found[8]):
            return None
        count = Decimal((found[7] or "0").replace(",", ""))
        places = [(int(found[group] or 1), size) for group, size in ((1, 1000), (3, 100), (5, 10)) if found[group + 1]]
        if places and count >= places[-1][1]:
            return None
        count = _EXACT.add(count, sum(digit * size for digit, size in places))
        part = count.scaleb(power := _POWER_BY_UNIT[found[8]], _EXACT)
        if room is not None and (part >= 10**room or power >= room):
            return None
        total, room, at = _EXACT.add(total, part), power, found.end()
    return _EXACT.multiply(total, sign)
