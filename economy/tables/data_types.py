"""The tree of types in which exported data is described. It knows no language: each export target walks it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from economy.text.messages import Wording

REQUIRED = object()


@dataclass(frozen=True)
class Text:
    # Text that stands for what JSON lacks: a number of any length, or a moment in ISO 8601.
    # An `amount` is a big number that is a `Number` in data that has only small ones.
    holds: Literal["big", "amount", "datetime"] | None = None


@dataclass(frozen=True)
class Boolean:
    pass


@dataclass(frozen=True)
class Number:
    minimum: float | None = None
    maximum: float | None = None
    whole: bool = True
    # Another release may have it as `Text("amount")`.
    amount: bool = False


@dataclass(frozen=True)
class Exactly:
    value: int


@dataclass(frozen=True)
class OneOf:
    words: tuple[str, ...]


@dataclass(frozen=True)
class Id:
    """Unlike the words of `OneOf`, ids come and go with rows."""

    known: tuple[str, ...]


@dataclass(frozen=True)
class Nullable:
    inner: "DataType"


@dataclass(frozen=True)
class Named:
    """A type that a language declares once, and uses by its name."""

    name: str
    inner: "DataType"


@dataclass(frozen=True)
class ListOf:
    entry: "DataType"


@dataclass(frozen=True)
class Lookup:
    key: "DataType"
    value: "DataType"


@dataclass(frozen=True)
class Field:
    type: "DataType"
    # What an older release that lacks the field is read as having.
    default: object = REQUIRED
    # A team's own: it may come, go or change its type while a server runs.
    custom: bool = False
    # For a doc comment, where no column stands behind the field.
    about: Wording = ""
    # The runtime's code names it, but the client's data lacks it, so the game's code must not see it.
    withheld: bool = False


@dataclass(frozen=True)
class Record:
    fields: Mapping[str, Field]


# A closed set, so that mypy names every writer that lacks a case for a new one.
DataType = Text | Boolean | Number | Exactly | OneOf | Id | Nullable | Named | ListOf | Lookup | Record


def named_types(data_type: DataType) -> Iterator[Named]:
    """Each after those that it uses, and as often as it is used."""
    match data_type:
        case Named(_, inner):
            yield from named_types(inner)
            yield data_type
        case Nullable(inner) | ListOf(inner):
            yield from named_types(inner)
        case Lookup(key, value):
            yield from named_types(key)
            yield from named_types(value)
        case Record(fields):
            for field in fields.values():
                yield from named_types(field.type)
