"""A team's own columns and choices. They are rows of the draft, so that they have history and can be undone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from economy.tables.columns import (
    LARGEST_WHOLE,
    Choice,
    Column,
    Kind,
    Value,
    choice,
    decimal,
    identifier,
    text,
    words,
    yes_no,
)
from economy.tables.table import PROVENANCE, Row, Table
from economy.text.messages import Message, excerpt

COLUMN_TYPES = (
    Choice(Kind.WHOLE.value, Message("Whole number"), ("정수", "whole number")),
    Choice(Kind.DECIMAL.value, Message("Decimal"), ("소수",)),
    Choice(Kind.TEXT.value, Message("Text"), ("텍스트",)),
    Choice(Kind.YES_NO.value, Message("Yes/no"), ("예/아니오", "yes/no")),
    Choice(Kind.CHOICE.value, Message("Choice"), ("선택",)),
    Choice(Kind.LIST.value, Message("List"), ("목록",)),
    Choice(Kind.REFERENCE.value, Message("Item reference"), ("아이템 참조", "item reference")),
)
# With the built-in ones, a table must still fit in a file that can be imported.
MOST_CUSTOM_COLUMNS = 180
RESERVED_NAMES = ("uid", "extra")
_CHOICES_HELP = Message('For a choice column. Put one that holds a comma in quotes: "Oak, Ash and Co", Birch.')
_EMPTY: dict[Kind, Value] = {Kind.TEXT: "", Kind.YES_NO: False, Kind.LIST: ()}


@dataclass(frozen=True, slots=True, kw_only=True)
class CustomColumn(Row):
    name: Annotated[str, identifier(Message("Name"), Message("The column's name in files and in the export."))]
    type: Annotated[str, choice(Message("Type"), COLUMN_TYPES)]
    label: Annotated[str, text(Message("Label"), Message("Shown above the column. Empty means its name."))] = ""
    required: Annotated[bool, yes_no(Message("Required"))] = False
    minimum: Annotated[float | None, decimal(Message("Minimum"))] = None
    maximum: Annotated[float | None, decimal(Message("Maximum"))] = None
    choices: Annotated[tuple[str, ...], words(Message("Choices"), _CHOICES_HELP, distinct=False)] = ()
    open_choices: Annotated[
        bool, yes_no(Message("Open choices"), Message("An imported file may bring new choices."))
    ] = False

    def problems(self) -> Iterator[tuple[str, Message]]:
        if self.type == Kind.CHOICE and not self.choices:
            yield "choices", Message("A choice column needs its choices.")
        if repeated := [word for word, times in Counter(self.choices).items() if times > 1]:
            yield "choices", Message("The choice “{word}” stands twice.", word=excerpt(repeated[0]))
        if self.minimum is not None and self.maximum is not None and self.minimum > self.maximum:
            yield "maximum", Message("The maximum is below the minimum.")

    def as_column(self, table_name: str) -> Column:
        """A reference points at a row of the same table."""
        kind = Kind(self.type)
        minimum, maximum = self.minimum, self.maximum
        if kind is Kind.WHOLE:
            minimum = -LARGEST_WHOLE if minimum is None else max(minimum, -LARGEST_WHOLE)
            maximum = LARGEST_WHOLE if maximum is None else min(maximum, LARGEST_WHOLE)
        return Column(
            kind,
            self.label or self.name,
            name=self.name,
            # An unticked box is an answer, so a yes/no cell is never missing.
            required=self.required and kind is not Kind.YES_NO,
            default=_EMPTY.get(kind),
            minimum=minimum,
            maximum=maximum,
            choices=tuple(Choice(word, word) for word in self.choices) if kind is Kind.CHOICE else (),
            open_choices=self.open_choices and kind is Kind.CHOICE,
            refers_to=table_name if kind is Kind.REFERENCE else None,
            custom=True,
        )


@dataclass(frozen=True)
class ColumnsOf:
    """Each row is a `CustomColumn` of this table. They stand before source and note."""

    table: str

    def applied(self, tables: Mapping[str, Table[Row]], rows: Iterable[CustomColumn]) -> Iterator[Table[Row]]:
        columns = [*tables[self.table].columns, *(row.as_column(self.table) for row in rows)]
        yield tables[self.table].with_columns(tuple(sorted(columns, key=lambda column: column.name in PROVENANCE)))


@dataclass(frozen=True)
class ChoicesOf:
    """Each row's `name` is one more choice of this column."""

    table: str
    column: str

    def applied(self, tables: Mapping[str, Table[Row]], rows: Iterable[Any]) -> Iterator[Table[Row]]:
        yield tables[self.table].with_choices(self.column, (Choice(row.name, row.name) for row in rows))


def too_many_columns(table: Table[Row]) -> Message:
    return Message("{table} can have at most {limit} custom columns.", table=table.title, limit=MOST_CUSTOM_COLUMNS)
