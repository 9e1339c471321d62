"""What a column is, and how a row type declares one."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from economy.tables import column_types as types
from economy.tables.values import LARGEST_WHOLE, Choice, Value
from economy.text.messages import Message, Wording
from economy.text.numbers import BadValue, DecimalMark, Unit

if TYPE_CHECKING:
    from economy.tables.definitions import ColumnDefinition
    from economy.tables.table import Row


def squash(word: str) -> str:
    """`Shop Pool`, `shop_pool` and `shopPool` are one name. Not for values, in which a sign counts."""
    return "".join(word.lower().replace("_", " ").replace("-", " ").split())


@dataclass(frozen=True)
class Column:
    type: types.ColumnType
    label: Wording
    help: Wording = ""
    key: bool = False
    prose: bool = False
    # Left empty, a new row goes last and an old one keeps its place.
    is_position: bool = False
    custom: bool = False
    # An earlier column that this one is a note on. A new value there empties the note. A merge keeps the pair.
    describes: str = ""
    # These three come from the row type's field.
    name: str = ""
    required: bool = True
    default: Value = None
    unique: bool = False
    # A reference that points nowhere is then no reason to refuse an edit.
    may_dangle: bool = False
    designers_only: bool = False
    # In the client's view it is for designers only too.
    server_only: bool = False
    # For a team's column, the row that defines it.
    definition: "ColumnDefinition | None" = field(default=None, compare=False)

    def of(self, row: "Row") -> Value:
        if self.custom:
            return row.extra.get(self.name, self.blank)
        value: Value = getattr(row, self.name)
        return value

    def entries(self, row: "Row") -> tuple[Any, ...]:
        """With `refers_to`, the keys that the cell names."""
        return self.type.entries(self.of(row))

    @cached_property
    def blank(self) -> Value:
        """What a team's column holds where `Row.extra` leaves it out."""
        return self.type.empty

    @cached_property
    def refers_to(self) -> str | None:
        return self.type.refers_to

    @cached_property
    def numeric(self) -> bool:
        return self.type.numeric

    @property
    def choices(self) -> tuple[Choice, ...]:
        return self.type.choices

    def choice_label(self, value: Value) -> Wording:
        return self.type.worded(value)


def read_value(column: Column, raw: object, mark: DecimalMark = ".") -> Value:
    """What was typed, pasted or imported, as this column's value. Raises BadValue, naming the cause."""
    if not column.type.is_empty(raw) and (value := column.type.parse(raw, mark)) is not None:
        return value
    if column.required:
        raise BadValue(Message("{column} needs a value.", column=column.label))
    return column.default


def whole(
    label: Wording,
    help: Wording = "",
    *,
    key: bool = False,
    minimum: int = 0,
    unit: Unit | None = None,
    refers_to: str | None = None,
    is_position: bool = False,
) -> Column:
    return Column(types.WholeType(minimum, LARGEST_WHOLE, unit, refers_to), label, help, key, is_position=is_position)


def decimal(label: Wording, help: Wording = "") -> Column:
    return Column(types.DecimalType(), label, help)


def whole_amount(label: Wording, help: Wording = "", *, minimum: int = 0) -> Column:
    """A whole price or amount of any size."""
    return Column(types.AmountType(minimum), label, help)


def decimal_amount(label: Wording, help: Wording = "", *, minimum: float | None = 0) -> Column:
    """Of any size too, and may have a fraction while it has at most 15 digits."""
    return Column(types.DecimalAmountType(minimum), label, help)


def drawing_weight(label: Wording, help: Wording = "") -> Column:
    return Column(types.WeightType(0, LARGEST_WHOLE), label, help)


def between(low: float | None, high: float | None, column: Column) -> Column:
    assert isinstance(column.type, types.NumberType)
    return replace(column, type=replace(column.type, minimum=low, maximum=high))


def text(label: Wording, help: Wording = "", *, key: bool = False, prose: bool = False) -> Column:
    return Column(types.TextType(), label, help, key, prose=prose)


def exact_text(label: Wording, help: Wording = "") -> Column:
    return Column(types.TextType(exact=True), label, help)


def identifier(label: Wording, help: Wording = "") -> Column:
    return Column(types.IdType(), label, help, key=True)


def tag(label: Wording, help: Wording = "") -> Column:
    return Column(types.TagType(), label, help, key=True)


def yes_no(label: Wording, help: Wording = "") -> Column:
    return Column(types.YesNoType(), label, help)


def moment(label: Wording, help: Wording = "") -> Column:
    """The schema gives it the game's time zone."""
    return Column(types.DatetimeType(), label, help)


def choice(label: Wording, choices: tuple[Choice, ...], help: Wording = "", *, key: bool = False) -> Column:
    return Column(types.ChoiceType(choices), label, help, key)


def words(label: Wording, help: Wording = "", *, distinct: bool = True) -> Column:
    return list_of(text(label, help), distinct=distinct)


def list_of(entry: Column, *, distinct: bool = False) -> Column:
    return replace(entry, type=types.ListType(entry.type, distinct))


def reference(label: Wording, table: str, help: Wording = "", *, key: bool = False) -> Column:
    return Column(types.ReferenceType(table), label, help, key)
