"""A table is declared by its row type: each annotated field is a column."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from datetime import tzinfo
from fractions import Fraction
from functools import cache, cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, Generic, Protocol, Self, TypeVar, cast, get_type_hints

from economy.tables import new_uid
from economy.tables.column_types import ChoiceType
from economy.tables.columns import Column, choice, identifier, squash, text, words
from economy.tables.row_order import RowOrder
from economy.tables.values import LARGEST_EXACT_WHOLE, Choice, Value, show_value
from economy.text.messages import Message, Wording

if TYPE_CHECKING:
    from economy.tables.own_tables import OwnTable
    from economy.tables.schema import Schema

SOURCES = (
    Choice("designed", Message("Designed"), ("설계",)),
    Choice("stated", Message("Stated"), ("명시",)),
    Choice("conflicting", Message("Conflicting"), ("상충",)),
    Choice("placeholder", Message("Placeholder"), ("임시",)),
)
PROVENANCE = ("source", "note", "unconfirmed")
# These follow from a change of data, without anyone meaning to change them.
BOOKKEEPING = ("source", "unconfirmed")

# A key as it is matched and ordered: text in lower case, numbers by value.
Key = tuple[Any, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    # Hidden, and kept through renames and forks: history follows it.
    uid: str = field(default_factory=new_uid)
    source: Annotated[str, choice(Message("Source"), SOURCES, Message("Where the row's values come from."))] = (
        "designed"
    )
    note: Annotated[str, text(Message("Note"), Message("For the team; never exported to the game."), prose=True)] = ""
    unconfirmed: Annotated[
        tuple[str, ...], words(Message("Unconfirmed"), Message("The columns in doubt. Empty means all but the key."))
    ] = ()
    # The team's custom columns, by name. An empty cell is left out.
    extra: Mapping[str, Value] = field(default_factory=dict)
    # The computed columns whose cell was typed over, and so does not follow the formula.
    overrides: tuple[str, ...] = ()

    def problems(self) -> Iterator[tuple[str, Message]]:
        """(column, why) for values that are each well typed but do not go together."""
        return iter(())

    def smallest_amount(self, column: str) -> Fraction | None:
        """What a number must be a multiple of, where the row's other cells decide that: a cent, or one yen."""
        return None

    def gist(self) -> Wording | None:
        """What its cells come to in words, where they would say little one by one."""
        return None

    def cells(self) -> dict[str, Value]:
        columns = declared_columns(cast("type", type(self)))
        return {column.name: getattr(self, column.name) for column in columns} | dict(self.extra)

    def same_as(self, other: "Row | None") -> bool:
        """Equality that tells 1 from True, which differ when a custom column changes its type."""
        return self is other or (
            other is not None
            and self == other
            and all(type(value) is type(other.extra[name]) for name, value in self.extra.items())
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class NamedRow(Row):
    id: Annotated[str, identifier(Message("ID"))]
    name: Annotated[str, text(Message("Name"))]
    name_en: Annotated[str, text(Message("English name"))] = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnRow(Row):
    """Of a table that a team has defined. All of its data is in `extra`."""

    row_order: RowOrder = ()


R = TypeVar("R", bound=Row, covariant=True)


@cache
def declared_columns(row_type: type) -> tuple[Column, ...]:
    """The row type's own columns in order, then source, note and unconfirmed."""
    hints = get_type_hints(row_type, include_extras=True)
    columns = [
        replace(
            hints[each.name].__metadata__[0],
            name=each.name,
            required=each.default is MISSING,
            default=None if each.default is MISSING else each.default,
        )
        for each in fields(row_type)
        if hasattr(hints[each.name], "__metadata__")
    ]
    return tuple(sorted(columns, key=lambda column: column.name in PROVENANCE))


@dataclass(frozen=True, eq=False)
class Table(Generic[R]):
    name: str
    row_type: type[R]
    title: Wording
    # The game's own name for this table; empty when it is not exported.
    constant: str = ""
    about: Wording = ""
    # Set where the rows are not game data, but say what another table is like.
    defines: "Definition | None" = None
    # Rows that every draft starts with and can never lose.
    permanent_rows: tuple[Mapping[str, Value], ...] = ()
    # Set by the `Module` that lists it.
    module: str = ""
    # Set by it too: a team can define columns for any table but those that set the game up.
    customisable: bool = False
    # Set only on the copy that `Snapshot.tables` holds, for a team's own columns and choices.
    draft_columns: tuple[Column, ...] = ()
    # For an own table, the row that defines it.
    definition: "OwnTable | None" = None
    # A column among whose equal values the positions count. Empty means that they count through the table.
    placed_within: str = ""
    # The last key column, where it only numbers the lines of the row that the first names. A merge may renumber them.
    line_number: str = ""
    # Marked as a whole. Only in the client's view is it `withheld`, as are the tables that go with it.
    server_only: bool = False
    withheld: bool = False

    @property
    def own(self) -> bool:
        return self.definition is not None

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        return self.draft_columns or declared_columns(cast("type", self.row_type))

    @cached_property
    def column_by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def data_columns(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.name not in PROVENANCE)

    @property
    def ships(self) -> bool:
        """Otherwise it is for designers only, or this is the view of a client that does not get it."""
        return not self.withheld and not (self.definition and self.definition.designers_only)

    @cached_property
    def shipped_columns(self) -> tuple[Column, ...]:
        return tuple(column for column in self.data_columns if not column.designers_only)

    @cached_property
    def key_columns(self) -> tuple[Column, ...]:
        """An own table may have none."""
        keys = (column for column in self.columns if column.key)
        return tuple(sorted(keys, key=lambda column: (column.definition and column.definition.place_in_key) or 0))

    @cached_property
    def reference_columns(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.refers_to)

    @cached_property
    def image_columns(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.type.single.is_image)

    @cached_property
    def can_be_referred_to(self) -> bool:
        return [not each.type.is_list and each.type.stored_as in (int, str) for each in self.key_columns] == [True]

    @cached_property
    def built_in_names(self) -> frozenset[str]:
        """Squashed. A team's column can have none of them."""
        return frozenset(squash(column.name) for column in self.columns if not column.custom)

    @cached_property
    def _key_getters(self) -> tuple[Callable[[Row], Any], ...]:
        getters = tuple(column.of if column.custom else attrgetter(column.name) for column in self.key_columns)
        return getters or (attrgetter("uid"),)

    def key_of(self, row: Row) -> Key:
        if len(getters := self._key_getters) == 1:  # Called several times for each row of a large change.
            return (key.lower() if isinstance(key := getters[0](row), str) else key,)
        return fold_key(*[get(row) for get in getters])

    @cached_property
    def naming_columns(self) -> tuple[Column, ...]:
        """Without a key, the first few cells stand for the row."""
        return self.key_columns or self.data_columns[:3]

    def key_text(self, row: Row) -> str:
        if not self.own:
            return "/".join([str(get(row)) for get in self._key_getters])
        return "/".join([show_value(column.of(row)) for column in self.naming_columns])

    def order_of(self, row: Row) -> Key:
        """Rows are sorted by this: an own table's by their places, any other's by key."""
        return (row.row_order, row.uid) if isinstance(row, OwnRow) else self.key_of(row)

    def is_defined_as(self, other: "Table[Row]") -> bool:
        return self is other or (
            self.definition == other.definition
            and (self.server_only, self.withheld) == (other.server_only, other.withheld)
            and self.columns == other.columns
            and all(a.definition == b.definition for a, b in zip(self.columns, other.columns, strict=True))
        )

    def label_of(self, column_name: str) -> Wording:
        """The name itself, for a custom column that has been deleted."""
        column = self.column_by_name.get(column_name)
        return column.label if column else column_name

    def data_of(self, row: Row) -> dict[str, Value]:
        return {column.name: column.of(row) for column in self.data_columns}

    def with_columns(self, columns: tuple[Column, ...]) -> Self:
        return replace(self, draft_columns=columns)

    def in_zone(self, zone: tzinfo) -> Self:
        return self.with_columns(tuple(replace(each, type=each.type.in_zone(zone)) for each in self.columns))

    def with_choices(self, column_name: str, more: Iterable[Choice]) -> Self:
        column = self.column_by_name[column_name]
        widened = replace(column, type=ChoiceType((*column.choices, *more)))
        return self.with_columns(tuple(widened if each is column else each for each in self.columns))

    def make_row(self, values: Mapping[str, Any], base: Row | None = None) -> R:
        """A row from checked values by column name, over `base` or else the defaults."""
        built_in = dict(values)
        extra = dict(base.extra) if base else {}
        for column in self.draft_columns:
            if column.custom and column.name in built_in:
                extra[column.name] = built_in.pop(column.name)
                if extra[column.name] == column.blank:
                    del extra[column.name]
        if base is None:
            return self.row_type(**built_in, extra=extra)
        assert isinstance(base, self.row_type)
        return replace(base, **built_in, extra=extra)

    def to_record(self, row: Row) -> dict[str, Any]:
        """The row as JSON holds it."""
        return dict(zip(self.field_names, self.field_values(row), strict=True))

    def from_record(self, record: Mapping[str, Any]) -> R:
        values = _with_tuples(record)
        values["extra"] = extra_from_json(values["extra"])
        return self.row_type(**values)

    @cached_property
    def field_names(self) -> tuple[str, ...]:
        return tuple(each.name for each in fields(self.row_type))

    @cached_property
    def field_values(self) -> Callable[[Row], tuple[Any, ...]]:
        """Gives a row's values in the order of `field_names`."""
        return attrgetter(*self.field_names)


# Turns the rows of any own table into records and back, which takes no knowledge of its columns.
OWN_ROWS = Table("", OwnRow, "")


class Definition(Protocol):
    """What a table's rows define."""

    def applied(self, schema: "Schema", rows: Iterable[Any]) -> "Schema":
        """The schema with what these rows add to it."""


def fold_key(*parts: Value) -> Key:
    return tuple([part.lower() if isinstance(part, str) else part for part in parts])


def extra_from_json(cells: Mapping[str, Any]) -> dict[str, Any]:
    return {name: cell if type(cell) is str else _from_json(cell) for name, cell in cells.items()}


def _from_json(value: Any) -> Any:
    # PostgreSQL writes the decimal 1e22 out in full, where it looks whole. No whole number is that large.
    if type(value) is int:
        return value if -LARGEST_EXACT_WHOLE <= value <= LARGEST_EXACT_WHOLE else float(value)
    return tuple(map(_from_json, value)) if type(value) is list else value


def _with_tuples(record: Mapping[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if type(value) is list else value for name, value in record.items()}
