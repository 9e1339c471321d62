"""What a column is: its type, limits and default."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from economy.text.messages import Wording
from economy.text.numbers import Unit
from economy.text.spellings import Spellings

if TYPE_CHECKING:
    from economy.tables.table import Row

Value = int | float | str | bool | tuple[str, ...] | None

LARGEST_WHOLE = 2**31 - 1
LONGEST_NAME = 200
LONGEST_TEXT = 10_000


class Kind(StrEnum):
    WHOLE = "whole"
    DECIMAL = "decimal"
    TEXT = "text"
    YES_NO = "yes_no"
    CHOICE = "choice"
    LIST = "list"
    REFERENCE = "reference"


@dataclass(frozen=True)
class Choice:
    value: str
    label: Wording
    # Read as this choice in any language, so that a file means the same on every machine.
    aliases: tuple[str, ...] = ()


def squash(word: str) -> str:
    """`Shop Pool`, `shop_pool` and `shopPool` are one name. Not for values, in which a sign counts."""
    return "".join(word.lower().replace("_", " ").replace("-", " ").split())


@dataclass(frozen=True)
class Column:
    kind: Kind
    label: Wording
    help: Wording = ""
    key: bool = False
    minimum: float | None = None
    maximum: float | None = None
    unit: Unit | None = None
    choices: tuple[Choice, ...] = ()
    # A file may bring new words, which then become choices.
    open_choices: bool = False
    # A list of labels, in which each counts once. Any other list keeps its repeats.
    distinct: bool = False
    refers_to: str | None = None
    # Text that must be spelt like an id, or that must be able to stand in a list.
    spelling: Literal["id", "tag"] | None = None
    prose: bool = False
    # Left empty, a new row goes last and an old one keeps its place.
    is_position: bool = False
    custom: bool = False
    # These three come from the row type's field.
    name: str = ""
    required: bool = True
    default: Value = None

    def of(self, row: "Row") -> Value:
        if self.custom:
            return row.extra.get(self.name, self.default)
        value: Value = getattr(row, self.name)
        return value

    @cached_property
    def numeric(self) -> bool:
        return self.kind in (Kind.WHOLE, Kind.DECIMAL)

    @cached_property
    def choice_by_word(self) -> Spellings:
        aliases = {alias: choice.value for choice in self.choices for alias in choice.aliases}
        return Spellings(aliases | {choice.value: choice.value for choice in self.choices})

    def choice_label(self, value: Value) -> Wording:
        return next((choice.label for choice in self.choices if choice.value == value), str(value or ""))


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
    return Column(
        Kind.WHOLE, label, help, key, minimum, LARGEST_WHOLE, unit, refers_to=refers_to, is_position=is_position
    )


def decimal(label: Wording, help: Wording = "") -> Column:
    return Column(Kind.DECIMAL, label, help)


def between(low: float | None, high: float | None, column: Column) -> Column:
    return replace(column, minimum=low, maximum=high)


def text(label: Wording, help: Wording = "", *, key: bool = False, prose: bool = False) -> Column:
    return Column(Kind.TEXT, label, help, key, prose=prose)


def identifier(label: Wording, help: Wording = "") -> Column:
    return Column(Kind.TEXT, label, help, key=True, spelling="id")


def tag(label: Wording, help: Wording = "") -> Column:
    return Column(Kind.TEXT, label, help, key=True, spelling="tag")


def yes_no(label: Wording, help: Wording = "") -> Column:
    return Column(Kind.YES_NO, label, help)


def choice(label: Wording, choices: tuple[Choice, ...], help: Wording = "", *, key: bool = False) -> Column:
    return Column(Kind.CHOICE, label, help, key, choices=choices)


def words(label: Wording, help: Wording = "", *, distinct: bool = True) -> Column:
    return Column(Kind.LIST, label, help, distinct=distinct)


def reference(label: Wording, table: str, help: Wording = "", *, key: bool = False) -> Column:
    return Column(Kind.REFERENCE, label, help, key, refers_to=table)
