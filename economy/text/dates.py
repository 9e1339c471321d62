"""Dates and times as designers type them: `2026-12-25 15:00`, `2026. 12. 25. 오후 3:00`, `2026년 12월 25일`."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue

OFFSET = r"Z|KST|(?:UTC|GMT)? ?[-+]\d\d?(?::?\d\d){0,2}|UTC|GMT"
_TIME = (
    r"(?:(?:T|,? ?)(?:(?P<half>오전|오후|[AP]M) ?)?(?<!\d)(?P<hour>\d\d?)(?:(?::|시 ?)(?P<minute>\d\d?)"
    r"(?:(?::|분 ?)(?P<second>\d\d?)(?:[.,](?P<fraction>\d{1,9}))?초?|분)?|시|(?= ?[AP]M))(?: ?(?P<late_half>[AP]M))?"
    rf"(?: ?(?P<offset>{OFFSET}))?)?"
)
_PATTERNS = [
    re.compile(each, re.ASCII | re.IGNORECASE)
    for each in (
        r"(?P<year>\d{4})(?:[-/.]|년) ?(?P<month>\d\d?)(?:[-/.]|월) ?(?P<day>\d\d?)(?:\.|일)?"
        r"(?: ?(?P<weekday>\([월화수목금토일]\)|[월화수목금토일]요일))?" + _TIME,
        r"(?P<first>\d\d?)[-/.] ?(?P<next>\d\d?)[-/.] ?(?P<year>\d{4})" + _TIME,
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)"
        rf"(?:[T ]?(?P<hour>\d\d)(?P<minute>\d\d)(?P<second>\d\d)?(?P<offset>{OFFSET})?)?",
    )
]
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_DAY, _MONTH = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<name>[a-z]{3,9})\.?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
# These are read, but are no column's form of dates: nothing writes a month's name.
_WITH_MONTH_NAME = [
    re.compile(rf"{_WEEKDAY}{first}[- ]{second}(?:-|,? )(?P<year>\d{{4}})(?!\d)(?P<time>.*)", re.ASCII | re.IGNORECASE)
    for first, second in ((_DAY, _MONTH), (_MONTH, _DAY))
]
_LONGEST = 60
_KOREAN_OFFSET = timezone(timedelta(hours=9))


def date_parts(text: str) -> re.Match[str] | None:
    """Its groups are named for the parts. `first` and `next` are the day and the month, in either order."""
    if len(text) > _LONGEST:
        return None
    return next(filter(None, (pattern.fullmatch(text) for pattern in _PATTERNS)), None)


def read_moment(raw: object, zone: tzinfo, form: str = "") -> datetime:
    """In UTC. A time without an offset is in `zone`. Only `form` can say whether day or month comes first."""
    if isinstance(raw, datetime):
        moment, whole_day = raw, raw.time() == time()
    elif isinstance(raw, date):
        moment, whole_day = datetime.combine(raw, time()), True
    else:
        moment, whole_day = _from_text(raw, form)
    try:
        local = moment if moment.tzinfo else _placed(moment, zone, whole_day)
        in_utc = local.astimezone(UTC)
        in_utc.astimezone(zone)
    except OverflowError:
        raise BadValue(Message("“{value}” is outside the years 1 to 9999.", value=excerpt(raw))) from None
    return in_utc


def show_moment(moment: datetime, zone: tzinfo, *, with_midnight: bool = True) -> str:
    """By the clocks of `zone`, with the offset only where they show that time twice."""
    try:
        local = moment.astimezone(zone)
    except OverflowError:
        return moment.isoformat(" ")
    shown = local if _is_unclear(local) else local.replace(tzinfo=None)
    if not with_midnight and shown.time() == time() and not shown.tzinfo:
        return shown.date().isoformat()
    return shown.isoformat(" ", "auto" if shown.second or shown.microsecond else "minutes")


def iso_moment(moment: datetime) -> str:
    """As JSON has it: `2026-12-25T06:00:00Z`."""
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


def offset_zone(offset: str) -> tzinfo:
    if offset.upper() == "KST":
        return _KOREAN_OFFSET
    digits = "".join(part.zfill(2 + 2 * (len(part) > 2)) for part in re.findall(r"\d+", offset)).ljust(6, "0")
    length = timedelta(hours=int(digits[:2]), minutes=int(digits[2:4]), seconds=int(digits[4:6]))
    return timezone(-length if "-" in offset else length)


def _is_unclear(local: datetime) -> bool:
    return local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()


def _placed(naive: datetime, zone: tzinfo, whole_day: bool) -> datetime:
    local = naive.replace(tzinfo=zone)
    if whole_day or not _is_unclear(local):
        return local
    shown = naive.isoformat(" ", "minutes")
    if local.astimezone(UTC).astimezone(zone).replace(tzinfo=None) != naive:
        raise BadValue(Message("There is no {time} in {zone}: the clocks skip it.", time=shown, zone=str(zone)))
    first, second = (show_moment(local.replace(fold=fold), zone) for fold in (0, 1))
    message = Message(
        "{time} comes twice in {zone}, when the clocks go back. Write {first} or {second}.",
        time=shown,
        zone=str(zone),
        first=first,
        second=second,
    )
    raise BadValue(message)


def _from_text(raw: object, form: str) -> tuple[datetime, bool]:
    """Also whether it names a day and no time."""
    text = " ".join(unicodedata.normalize("NFKC", str(raw)[: 2 * _LONGEST]).split())
    if not (found := date_parts(_with_month_numbered(text))):
        raise BadValue(Message("“{value}” is not a date such as 2026-12-25 15:00.", value=excerpt(raw)))
    parts = {name: part for name, part in found.groupdict().items() if part}
    month, day = (int(parts["month"]), int(parts["day"])) if "month" in parts else _month_and_day(raw, parts, form)
    hour, minute, second = (int(parts.get(name, 0)) for name in ("hour", "minute", "second"))
    half = parts.get("half", parts.get("late_half", "")).upper()
    fraction = parts.get("fraction", "").ljust(6, "0")
    no_such_time = BadValue(Message("“{value}” is on no calendar or clock.", value=excerpt(raw)))
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half in ("PM", "오후"))
    elif half in ("AM", "오전") or fraction[6:].strip("0"):
        raise no_such_time
    ends_day = (hour, minute, second) == (24, 0, 0)
    try:
        zone = offset_zone(parts["offset"]) if "offset" in parts else None
        moment = datetime(int(parts["year"]), month, day, hour - 24 * ends_day, minute, second, int(fraction[:6]), zone)
        return moment + timedelta(days=ends_day), "hour" not in parts
    except (ValueError, OverflowError):
        raise no_such_time from None


def _with_month_numbered(text: str) -> str:
    for found in filter(None, (pattern.fullmatch(text) for pattern in _WITH_MONTH_NAME)):
        for number, month in enumerate(_MONTHS, 1):
            if month.startswith(found["name"].lower()):
                return f"{found['year']}-{number}-{found['day']}{found['time']}"
    return text


def _month_and_day(raw: object, parts: dict[str, str], form: str) -> tuple[int, int]:
    first, second = int(parts["first"]), int(parts["next"])
    if form.startswith(("M", "D")):
        return (first, second) if form.startswith("M") else (second, first)
    if first == second or max(first, second) > 12:
        return min(first, second), max(first, second)
    message = Message(
        "“{value}” could be {year}-{first:02}-{second:02} or {year}-{second:02}-{first:02}. Write the one you mean.",
        value=excerpt(raw),
        year=parts["year"],
        first=first,
        second=second,
    )
    raise BadValue(message)
