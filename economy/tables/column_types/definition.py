"""A type as a team defines it for a column of its own."""

import builtins
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, tzinfo

from economy.tables.column_types.base import ColumnType, Spelling
from economy.tables.column_types.choices import ChoiceType, YesNoType
from economy.tables.column_types.dates import DatetimeType
from economy.tables.column_types.images import ImageType
from economy.tables.column_types.lists import ListType
from economy.tables.column_types.numbers import BigType, DecimalType, WholeType
from economy.tables.column_types.references import ReferenceType
from economy.tables.column_types.texts import TextType
from economy.text.date_forms import is_date_form
from economy.text.dates import read_moment
from economy.text.lists import ListForm
from economy.text.messages import Message
from economy.text.number_forms import NumberForm
from economy.text.numbers import BadValue

# In the order in which they are offered.
_OFFERED: list[type[ColumnType]] = [
    WholeType, DecimalType, TextType, YesNoType, ChoiceType, ListType, ReferenceType, DatetimeType, BigType,
    ImageType,
]  # fmt: skip
TYPE_BY_NAME = {each.called.value: each for each in _OFFERED}


@dataclass(frozen=True)
class TypeDefinition:
    """A list hands all of it on to its entries."""

    type: str
    entry_type: str | None = None
    references: str = ""
    # Whether the key of that table is a whole number.
    whole_key: bool = False
    minimum: float | None = None
    maximum: float | None = None
    # In characters of a text, or in entries of a list.
    longest: int | None = None
    # The limits of a datetime, as they were typed.
    earliest: str = ""
    latest: str = ""
    choices: tuple[str, ...] = ()
    spelling: Spelling = field(default=Spelling())
    zone: tzinfo = UTC
    # An own table gives every cell back, so it trims no text, rounds no decimal and keeps an empty yes/no empty.
    exact: bool = False

    def column_type(self) -> ColumnType:
        return TYPE_BY_NAME[self.type].from_definition(self)

    @property
    def single_type(self) -> builtins.type[ColumnType]:
        """That of one value: a list's entry, or else the cell."""
        named = TYPE_BY_NAME[self.type]
        return TYPE_BY_NAME[self.entry_type or TextType.called.value] if named.is_list else named

    def problems(self) -> Iterator[tuple[str, Message]]:
        """(field, why) for what does not go together."""
        spelling = self.spelling
        if self.single_type.is_list:
            yield "entry_type", Message("A list cannot hold lists.")
        if self.single_type.needs_choices and not self.choices:
            yield "choices", Message("A choice column needs its choices.")
        if self.minimum is not None and self.maximum is not None and self.minimum > self.maximum:
            yield "maximum", Message("The maximum is below the minimum.")
        yield from self._date_limit_problems()
        if spelling.yes_word and spelling.yes_word.lower() in (spelling.no_word.lower(), spelling.none_mark.lower()):
            yield "yes_word", Message("The word for yes means something else here too.")
        if spelling.number_form and not NumberForm.shown_by(spelling.number_form):
            yield "number_form", Message("Write 1234.5 as your files would, such as 1,234.5 or 1234,50%.")
        if spelling.list_form and not ListForm.shown_by(spelling.list_form):
            yield "list_form", Message("Write a list of a and b as your files would, such as a|b or [a, b].")
        if spelling.date_form and not is_date_form(spelling.date_form):
            yield "date_form", Message("Write a form that reads back as a date, such as YYYY-MM-DD HH:mm.")

    def _date_limit_problems(self) -> Iterator[tuple[str, Message]]:
        moments = []
        for name, typed in (("earliest", self.earliest), ("latest", self.latest)):
            try:
                moments += [read_moment(typed, self.zone, self.spelling.date_form)] if typed else []
            except BadValue as bad:
                yield name, bad.message
        if moments != sorted(moments):
            yield "latest", Message("The latest is before the earliest.")
