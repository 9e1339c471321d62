"""The tables in which a team defines tables of its own, and columns for any table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from economy.tables.columns import between, choice, exact_text, identifier, reference, text, whole, yes_no
from economy.tables.defined_columns import ColumnsOf
from economy.tables.definitions import DESIGNERS_ONLY, SERVER_ONLY_TICK, ColumnDefinition, table_name
from economy.tables.module import ALWAYS
from economy.tables.table import OwnRow, Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message

if TYPE_CHECKING:
    from economy.tables.schema import Schema

MOST_OWN_TABLES = 500
SHAPES = (
    Choice("list", Message("A list of rows")),
    Choice("by_key", Message("An object by key")),
    Choice("nested", Message("Nested in the parent's rows")),
    Choice("object", Message("One object of keys and values")),
)
DELIMITERS = (
    Choice("comma", Message("Comma")),
    Choice("semicolon", Message("Semicolon")),
    Choice("tab", Message("Tab")),
    Choice("bar", Message("Vertical bar")),
)
LINE_ENDS = (Choice("lf", "LF"), Choice("crlf", "CRLF"), Choice("cr", "CR"))
DELIMITER_BY_NAME = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|"}
LINE_END_BY_NAME = {"lf": "\n", "crlf": "\r\n", "cr": "\r"}
# As many columns as a workbook has.
_MOST_AROUND = 16_384
# What a column is named whose header was empty.
_UNHEADED = re.compile(r"column_[a-z]{1,3}(_\d+)?")
_AROUND_HEADER = Message("This column's cell in each of those rows, as one line of CSV.")


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnTable(Row):
    name: Annotated[str, identifier(Message("Name"), Message("The table's name in code."))]
    title: Annotated[str, text(Message("Title"), Message("Shown to people. Empty means its name."))] = ""
    group: Annotated[str, text(Message("Group"), Message("Its heading in the side bar."))] = ""
    about: Annotated[str, text(Message("Description"), prose=True)] = ""
    designers_only: Annotated[bool, DESIGNERS_ONLY] = False
    server_only: Annotated[bool, SERVER_ONLY_TICK] = False
    shape: Annotated[str, choice(Message("Shape in JSON"), SHAPES)] = "list"
    parent: Annotated[str | None, reference(Message("Parent"), "own_tables", Message("For a nested table."))] = None
    delimiter: Annotated[str, choice(Message("Delimiter"), DELIMITERS)] = "comma"
    bom: Annotated[bool, yes_no(Message("Byte order mark"))] = False
    line_end: Annotated[str, choice(Message("Line end"), LINE_ENDS)] = "lf"
    quote_all: Annotated[bool, yes_no(Message("Quote every cell"))] = False
    plain_quotes: Annotated[bool, yes_no(Message("Write quotation marks as they are"))] = False
    space_after: Annotated[bool, yes_no(Message("Space after each delimiter"))] = False
    last_line_end: Annotated[bool, yes_no(Message("Line end after the last row"))] = True
    short_titles: Annotated[bool, yes_no(Message("Rows above the header end at their last text"))] = False
    has_header: Annotated[bool, yes_no(Message("Has a header"))] = True
    rows_above: Annotated[int, between(0, _MOST_AROUND, whole(Message("Rows above the header")))] = 0
    rows_below: Annotated[int, between(0, _MOST_AROUND, whole(Message("Rows under the header")))] = 0
    empty_columns: Annotated[int, between(0, _MOST_AROUND, whole(Message("Empty cells at each line's end")))] = 0


@dataclass(frozen=True, kw_only=True)
class _OfTable:
    """A base of its own, so that `table` is the first part of the key."""

    __slots__ = ()
    table: Annotated[str, table_name(Message("Table"), key=True)]


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnColumn(ColumnDefinition, _OfTable):
    position: Annotated[int, whole(Message("Position"), Message("Empty means last."), is_position=True)] = 0
    key_position: Annotated[
        int | None, whole(Message("Position in the key"), Message("Empty means that it is no part of the key."))
    ] = None
    above_header: Annotated[str, exact_text(Message("Above the header"), _AROUND_HEADER)] = ""
    below_header: Annotated[str, exact_text(Message("Under the header"), _AROUND_HEADER)] = ""

    @property
    def place_in_key(self) -> int | None:
        return self.key_position

    @property
    def header(self) -> str:
        return self.label or ("" if _UNHEADED.fullmatch(self.name) else self.name)


class _OneTableEach:
    def applied(self, schema: "Schema", rows: Iterable[OwnTable]) -> "Schema":
        return schema.with_tables(
            Table(
                row.name,
                OwnRow,
                row.title or row.name,
                about=row.about,
                module=ALWAYS,
                customisable=True,
                definition=row,
                server_only=row.server_only,
            )
            for row in rows
            if row.name not in schema.tables
        )


OWN_TABLES = Table(
    "own_tables",
    OwnTable,
    Message("Own tables"),
    about=Message("Your game's own tables, such as heroes or stages."),
    defines=_OneTableEach(),
)
OWN_COLUMNS = Table(
    "own_columns",
    OwnColumn,
    Message("Own columns"),
    about=Message("The columns of your own tables, and those that you add to built-in ones."),
    defines=ColumnsOf(None),
    placed_within="table",
)
