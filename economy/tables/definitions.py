"""A team's own columns and choices. They are rows of the draft, so that they have history and can be undone."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from economy.tables import data_types
from economy.tables.column_types import TYPE_BY_NAME, Ids, ReferenceType, Spelling, TypeDefinition
from economy.tables.columns import Column, choice, decimal, exact_text, identifier, text, whole, words, yes_no
from economy.tables.table import Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message, Wording, excerpt

if TYPE_CHECKING:
    from economy.tables.schema import Schema

COLUMN_TYPES = tuple(each.called for each in TYPE_BY_NAME.values())
_ENTRY_TYPES = tuple(each.called for each in TYPE_BY_NAME.values() if not each.is_list)
MOST_OWN_COLUMNS = 200
# With the built-in ones, a table must still fit in a file that can be imported.
MOST_CUSTOM_COLUMNS = 180
# A row's fields that are not columns.
RESERVED_NAMES = ("uid", "extra")
RESERVED_IN_OWN_TABLES = (*RESERVED_NAMES, "row_order")
_CHOICES_HELP = Message('For a choice column. Put one that holds a comma in quotes: "Oak, Ash and Co", Birch.')
_DESIGNERS_ONLY_HELP = Message("It is left out of what the game gets.")
DESIGNERS_ONLY = yes_no(Message("For designers only"), _DESIGNERS_ONLY_HELP)
SERVER_ONLY_TICK = yes_no(
    Message("Server only"), Message("The game’s server gets it, and the players’ client does not.")
)


class _TableName(ReferenceType):
    def data_type(self, ids: Ids) -> data_types.DataType:
        return data_types.Text()


def table_name(label: Wording, help: Wording = "", *, key: bool = False) -> Column:
    """Names any table. As a reference it follows an own table's renames; a built-in table has no row to point at."""
    return Column(_TableName("own_tables"), label, help, key, may_dangle=True)


@dataclass(frozen=True, slots=True, kw_only=True)
class ColumnDefinition(Row):
    name: Annotated[str, identifier(Message("Name"), Message("The column's name in files and in the export."))]
    type: Annotated[str, choice(Message("Type"), COLUMN_TYPES)]
    label: Annotated[str, exact_text(Message("Label"), Message("Shown above the column. Empty means its name."))] = ""
    required: Annotated[bool, yes_no(Message("Required"))] = False
    minimum: Annotated[float | None, decimal(Message("Minimum"))] = None
    maximum: Annotated[float | None, decimal(Message("Maximum"))] = None
    choices: Annotated[tuple[str, ...], words(Message("Choices"), _CHOICES_HELP, distinct=False)] = ()
    open_choices: Annotated[
        bool, yes_no(Message("Open choices"), Message("An imported file may bring new choices."))
    ] = False
    position: Annotated[int | None, whole(Message("Position"), Message("Its place among the columns."))] = None
    entry_type: Annotated[
        str | None, choice(Message("Type of entries"), _ENTRY_TYPES, Message("For a list. Empty means text."))
    ] = None
    references: Annotated[
        str | None, table_name(Message("Refers to"), Message("For a reference. Empty means the column's own table."))
    ] = None
    unique: Annotated[bool, yes_no(Message("Unique"), Message("No two rows hold the same value."))] = False
    default: Annotated[str, text(Message("Default"), Message("What a cell gets when it is left empty."))] = ""
    help: Annotated[str, text(Message("Help"), Message("Shown beside the column's label."), prose=True)] = ""
    designers_only: Annotated[bool, DESIGNERS_ONLY] = False
    server_only: Annotated[bool, SERVER_ONLY_TICK] = False
    none_mark: Annotated[str, text(Message("Mark for none"), Message("Such as 0, -1 or NULL."))] = ""
    yes_word: Annotated[str, text(Message("Word for yes"))] = ""
    no_word: Annotated[str, text(Message("Word for no"))] = ""
    number_form: Annotated[str, text(Message("Form of numbers"), Message("How files write 1234.5."))] = ""
    list_form: Annotated[str, text(Message("Form of lists"), Message("How files write a and b, such as a|b."))] = ""
    date_form: Annotated[str, text(Message("Form of dates"), Message("Such as YYYY-MM-DD HH:mm."))] = ""
    longest: Annotated[
        int | None,
        whole(Message("Longest"), Message("The most characters of a text, or entries of a list."), minimum=1),
    ] = None
    earliest: Annotated[str, text(Message("Earliest"))] = ""
    latest: Annotated[str, text(Message("Latest"))] = ""

    def problems(self) -> Iterator[tuple[str, Message]]:
        yield from self.type_definition.problems()
        if repeated := [word for word, times in Counter(self.choices).items() if times > 1]:
            yield "choices", Message("The choice “{word}” stands twice.", word=excerpt(repeated[0]))

    @property
    def type_definition(self) -> TypeDefinition:
        """Without what only the schema knows."""
        spelling = Spelling(
            self.none_mark, self.yes_word, self.no_word, self.number_form, self.list_form, self.date_form
        )
        return TypeDefinition(
            self.type,
            self.entry_type,
            minimum=self.minimum,
            maximum=self.maximum,
            longest=self.longest,
            earliest=self.earliest,
            latest=self.latest,
            choices=self.choices,
            spelling=spelling,
        )

    @property
    def takes_new_choices(self) -> bool:
        return self.open_choices and self.type_definition.single_type.needs_choices

    @property
    def place_in_key(self) -> int | None:
        return None

    def target(self, own_table: str) -> str | None:
        """The name of the table that its cells refer to, if they do."""
        return (self.references or own_table) if "references" in self.type_definition.single_type.reads else None


@dataclass(frozen=True, slots=True, kw_only=True)
class CustomColumn(ColumnDefinition):
    """Of the one table that its `ColumnsOf` names."""


@dataclass(frozen=True)
class ChoicesOf:
    """Each row's `name` is one more choice of this column."""

    table: str
    column: str

    def applied(self, schema: "Schema", rows: Iterable[Any]) -> "Schema":
        choices = (Choice(row.name, row.name) for row in rows)
        return schema.with_tables([schema.tables[self.table].with_choices(self.column, choices)])


def most_columns(table: Table[Row]) -> int:
    """That a team may define for it."""
    return MOST_OWN_COLUMNS if table.own else MOST_CUSTOM_COLUMNS


def reserved_names(table: Table[Row]) -> tuple[str, ...]:
    """Version 1.0.0 let a custom column be named row_order."""
    return RESERVED_IN_OWN_TABLES if table.own else RESERVED_NAMES


def too_many_columns(table: Table[Row]) -> Message:
    if table.own:
        return Message("{table} can have at most {limit} columns.", table=table.title, limit=MOST_OWN_COLUMNS)
    return Message("{table} can have at most {limit} custom columns.", table=table.title, limit=MOST_CUSTOM_COLUMNS)
