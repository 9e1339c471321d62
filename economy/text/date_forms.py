"""How a team's files write dates, as a form such as `YYYY-MM-DD HH:mm` or `YYYY. M. D. 오전 h:mm`."""

import re
from collections.abc import Callable, Collection
from datetime import UTC, date, datetime, time, tzinfo

from economy.text.dates import OFFSET, date_parts, offset_zone, read_moment
from economy.text.numbers import BadValue

_WEEKDAYS = "월화수목금토일"
_NUMBERS: dict[str, Callable[[datetime], int]] = {
    "Y": lambda moment: moment.year,
    "M": lambda moment: moment.month,
    "D": lambda moment: moment.day,
    "H": lambda moment: moment.hour,
    "h": lambda moment: moment.hour % 12 or 12,
    "m": lambda moment: moment.minute,
    "s": lambda moment: moment.second,
}
_HALVES = {"AM": "PM", "am": "pm", "오전": "오후"}
_TOKEN = re.compile(r"AM|am|오전|YYYY|MM?|DD?|HH?|hh?|mm?|ss?|S+|W")
# A form that ends with an offset, such as `Z` or `+09:00`, writes every time at that offset.
_FIXED_OFFSET = re.compile(rf"(?:{OFFSET})$")
_LETTERS = {"month": "M", "day": "D", "minute": "m", "second": "s"}
_SOME_DAY = datetime(2026, 12, 25, tzinfo=UTC)


def has_time(form: str) -> bool:
    return "h" in form.lower()


def is_date_form(form: str) -> bool:
    return write_moment(_SOME_DAY, UTC, form) is not None


def write_moment(moment: datetime, zone: tzinfo, form: str) -> str | None:
    """None where the form would lose a part of it, as one without a time does."""
    offset = found[0] if (found := _FIXED_OFFSET.search(form)) else ""
    try:
        local = moment.astimezone(offset_zone(offset) if offset else zone)
        text = _TOKEN.sub(lambda token: _part(local, token[0]), form.removesuffix(offset)) + offset
        return text if read_moment(text, zone, form) == moment else None
    except (BadValue, OverflowError, ValueError):
        return None


def date_form_of(cells: Collection[object]) -> str | None:
    """The one form in which all of these are written. None also where day and month cannot be told apart."""
    if cells and all(isinstance(cell, date) for cell in cells):
        times = [cell.time() for cell in cells if isinstance(cell, datetime) and cell.time() != time()]
        fraction = ".SSS" * any(each.microsecond for each in times)
        return f"YYYY-MM-DD HH:mm:ss{fraction}" if times else "YYYY-MM-DD"
    matches = []
    for cell in cells:
        if not (found := date_parts(str(cell))):
            return None
        matches.append(found)
    if not matches or any(found.re is not matches[0].re for found in matches):
        return None
    tokens = _tokens(matches)
    forms = {_form(found, tokens) for found in matches}
    return forms.pop() if len(forms) == 1 and all(map(is_date_form, forms)) else None


def _part(moment: datetime, token: str) -> str:
    if token in _HALVES:
        return token if moment.hour < 12 else _HALVES[token]
    if token == "W":
        return _WEEKDAYS[moment.weekday()]
    if token[0] == "S":
        return f"{moment.microsecond:06}".ljust(len(token), "0")[: len(token)]
    return str(_NUMBERS[token[0]](moment)).zfill(len(token))


def _tokens(matches: list[re.Match[str]]) -> dict[str, str]:
    """By group, what stands for it in the form."""
    seen = {name: {found[name] for found in matches} - {None} for name in matches[0].re.groupindex}
    letters = _LETTERS | {"hour": "h" if seen.get("half") or seen.get("late_half") else "H"}
    for day, month in (("first", "next"), ("next", "first")):
        if any(int(part) > 12 for part in seen.get(day, ())):
            letters |= {day: "D", month: "M"}
    # `12. 25.` does not show whether a 3 would be `03`, but those who write it so leave the 0 out.
    spaced = bool(re.match(r"\d+\D ", matches[0][0]))
    tokens = {"year": "YYYY"}
    for name, letter in letters.items():
        parts = seen.get(name, ())
        unpadded = (spaced and letter in "MD") or letter == "h"
        short = any(len(part) == 1 for part in parts) or (unpadded and not any(part[0] == "0" for part in parts))
        tokens[name] = letter if short else letter * 2
    return tokens


def _form(found: re.Match[str], tokens: dict[str, str]) -> str:
    form = found[0]
    for name in sorted(filter(found.group, found.re.groupindex), key=found.start, reverse=True):
        part = found[name]
        if name == "fraction":
            token = "S" * len(part)
        elif name == "weekday":
            token = re.sub(f"[{_WEEKDAYS}]", "W", part, count=1)
        else:
            token = tokens.get(name) or next((first for first, second in _HALVES.items() if part == second), part)
        form = form[: found.start(name)] + token + form[found.end(name) :]
    return form
