"""A team's own columns and choices. They are rows of the draft, so that they have history and can be undone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from economy.tables.column_types import TYPE_BY_NAME
from economy.tables.columns import Column, choice, decimal, identifier, text, words, yes_no
from economy.tables.table import PROVENANCE, Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message, excerpt

COLUMN_TYPES = tuple(each.called for each in TYPE_BY_NAME.values())
# With the built-in ones, a table must still fit in a file that can be imported.
MOST_CUSTOM_COLUMNS = 180
RESERVED_NAMES = ("uid", "extra")
_CHOICES_HELP = Message('For a choice column. Put one that holds a comma in quotes: "Oak, Ash and Co", Birch.')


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
        if TYPE_BY_NAME[self.type].needs_choices and not self.choices:
            yield "choices", Message("A choice column needs its choices.")
        if repeated := [word for word, times in Counter(self.choices).items() if times > 1]:
            yield "choices", Message("The choice “{word}” stands twice.", word=excerpt(repeated[0]))
        if self.minimum is not None and self.maximum is not None and self.minimum > self.maximum:
            yield "maximum", Message("The maximum is below the minimum.")

    @property
    def takes_new_choices(self) -> bool:
        return self.open_choices and TYPE_BY_NAME[self.type].needs_choices

    def as_column(self, table_name: str) -> Column:
        own = TYPE_BY_NAME[self.type].defined_by(self, table_name)
        # An unticked box is an answer, so a yes/no cell is never missing.
        required = self.required and not own.is_tick
        return Column(own, self.label or self.name, name=self.name, required=required, default=own.empty, custom=True)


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
