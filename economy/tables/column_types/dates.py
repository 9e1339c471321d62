"""A moment. It is kept and exported in UTC, and shown and typed in the game's time zone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, tzinfo
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

from economy.tables import data_types
from economy.tables.column_types.base import ColumnType, Ids
from economy.tables.data_types import DataType
from economy.tables.values import Choice
from economy.text.date_forms import has_time, write_moment
from economy.text.dates import read_moment, show_moment
from economy.text.messages import Message, Wording, excerpt
from economy.text.numbers import BadValue, DecimalMark

if TYPE_CHECKING:
    from economy.tables.column_types.definition import TypeDefinition

SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class DatetimeType(ColumnType):
    """Its value is text, such as `2026-12-25T06:00:00Z`."""

    zone: tzinfo = UTC
    earliest: datetime | None = None
    latest: datetime | None = None
    called = Choice("datetime", Message("Date and time"), ("날짜", "일시", "date", "date and time"))
    type_words = "date(?:time)?|timestamp|날짜|일시"
    reads = ("earliest", "latest", "date_form")
    takes_dates = True

    @classmethod
    def from_definition(cls, definition: "TypeDefinition") -> Self:
        form = definition.spelling.date_form
        limits = (_limit(typed, definition.zone, form) for typed in (definition.earliest, definition.latest))
        return cls(definition.zone, *limits, spelling=definition.spelling)

    def in_zone(self, zone: tzinfo) -> Self:
        return self if zone is self.zone else replace(self, zone=zone)

    def parse(self, raw: object, mark: DecimalMark) -> str:
        moment = read_moment(raw, self.zone, self.spelling.date_form)
        if self.earliest and moment < self.earliest:
            limit = show_moment(self.earliest, self.zone)
            raise BadValue(Message("“{value}” is before {limit}, the earliest.", value=excerpt(raw), limit=limit))
        if self.latest and moment > self.latest:
            limit = show_moment(self.latest, self.zone)
            raise BadValue(Message("“{value}” is after {limit}, the latest.", value=excerpt(raw), limit=limit))
        return moment.isoformat().replace("+00:00", "Z")

    def show(self, value: Any) -> str:
        """History may hold a value from when the column had another type."""
        if not (moment := _moment(value)):
            return super().show(value)
        form = self.spelling.date_form
        return show_moment(moment, self.zone, with_midnight=not form or has_time(form))

    def _spell(self, value: str) -> str:
        form = self.spelling.date_form
        return (form and write_moment(datetime.fromisoformat(value), self.zone, form)) or self.show(value)

    def operand(self, value: Any) -> int | Fraction | None:
        """Days as a spreadsheet counts them, on the game's clock. So adding 7 gives the same time a week later."""
        if not (moment := _moment(value)):
            return None
        since = moment.astimezone(self.zone).replace(tzinfo=None) - SPREADSHEET_EPOCH
        days = Fraction(since // timedelta(microseconds=1), _DAY // timedelta(microseconds=1))
        return days.numerator if days.denominator == 1 else days

    def from_number(self, number: int | Fraction) -> datetime:
        try:
            return SPREADSHEET_EPOCH + timedelta(milliseconds=round(number * (_DAY // timedelta(milliseconds=1))))
        except OverflowError:
            raise BadValue(Message("“{value}” is outside the years 1 to 9999.", value=excerpt(round(number)))) from None

    def sort_key(self, value: str) -> str:
        return value.removesuffix("Z")

    def worded(self, value: object) -> Wording:
        return self.show(value) if _moment(value) else super().worded(value)

    def spellings(self, value: Any) -> Sequence[str]:
        return self.show(value), self.write(value)

    def data_type(self, ids: Ids) -> DataType:
        return data_types.Text("datetime")


def _limit(typed: str, zone: tzinfo, form: str) -> datetime | None:
    """None also for one that the definition's `problems` refuses."""
    try:
        return read_moment(typed, zone, form)
    except BadValue:
        return None


def _moment(value: object) -> datetime | None:
    try:
        return datetime.fromisoformat(value) if isinstance(value, str) and value.endswith("Z") else None
    except ValueError:
        return None
