"""A team's own additions and choices, kept as rows so that they have history and can be undone."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from economy.columns import (
    LARGEST_WHOLE,
    Choice,
    Column,
    Kind,
    Value,
    choice,
    decimal,
    identifier,
    squash,
    tag,
    text,
    words,
    yes_no,
)
from economy.messages import Message, excerpt
from economy.modules import ALWAYS, MODULES
from economy.schema.choices import CATEGORIES, RARITIES
from economy.schema.shop import ITEMS, Item
from economy.spellings import loosely
from economy.tables import PROVENANCE, Row, Table

COLUMN_TYPES = (
    Choice(Kind.WHOLE.value, Message("Whole number"), ("정수", "whole number")),
    Choice(Kind.DECIMAL.value, Message("Decimal"), ("소수",)),
    Choice(Kind.TEXT.value, Message("Text"), ("텍스트",)),
    Choice(Kind.YES_NO.value, Message("Yes/no"), ("예/아니오", "yes/no")),
    Choice(Kind.CHOICE.value, Message("Choice"), ("선택",)),
    Choice(Kind.LIST.value, Message("List"), ("목록",)),
    Choice(Kind.REFERENCE.value, Message("Item reference"), ("아이템 참조", "item reference")),
)
# With the built-in ones, the items must still fit in a file that can be imported.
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
        if squash(self.name) in {*RESERVED_NAMES, *(squash(column.name) for column in ITEMS.columns)}:
            yield "name", Message("“{name}” is taken by a built-in column.", name=self.name)
        if self.type == Kind.CHOICE and not self.choices:
            yield "choices", Message("A choice column needs its choices.")
        if repeated := [word for word, times in Counter(self.choices).items() if times > 1]:
            yield "choices", Message("The choice “{word}” stands twice.", word=excerpt(repeated[0]))
        if self.minimum is not None and self.maximum is not None and self.minimum > self.maximum:
            yield "maximum", Message("The maximum is below the minimum.")

    def as_column(self) -> Column:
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
            refers_to=ITEMS.name if kind is Kind.REFERENCE else None,
            custom=True,
        )


def _taken_word(name: str, built_in: tuple[Choice, ...]) -> Iterator[tuple[str, Message]]:
    if any(loosely(name) == loosely(word) for each in built_in for word in (each.value, *each.aliases)):
        yield "name", Message("“{name}” is built in already.", name=name)


@dataclass(frozen=True, slots=True, kw_only=True)
class CustomCategory(Row):
    name: Annotated[str, tag(Message("Name"))]
    counts_as: Annotated[str, choice(Message("Counts as"), CATEGORIES, Message("What the rules take it for."))]

    def problems(self) -> Iterator[tuple[str, Message]]:
        return _taken_word(self.name, CATEGORIES)


@dataclass(frozen=True, slots=True, kw_only=True)
class CustomRarity(Row):
    name: Annotated[str, tag(Message("Name"))]
    counts_as: Annotated[str, choice(Message("Counts as"), RARITIES, Message("What the rules take it for."))]

    def problems(self) -> Iterator[tuple[str, Message]]:
        return _taken_word(self.name, RARITIES)


@dataclass(frozen=True, slots=True, kw_only=True)
class AcceptedWarning(Row):
    finding: Annotated[str, text(Message("Finding"), key=True)]
    reason: Annotated[str, text(Message("Reason"), prose=True)]
    fingerprint: Annotated[
        str, text(Message("Fingerprint"), Message("Of the values accepted. The warning returns when they change."))
    ]


@dataclass(frozen=True, slots=True, kw_only=True)
class ModuleSwitch(Row):
    module: Annotated[
        str, choice(Message("Module"), tuple(Choice(m.name, m.title, m.aliases) for m in MODULES.values()), key=True)
    ]
    on: Annotated[bool, yes_no(Message("On"))] = True


CUSTOM_COLUMNS = Table(
    "custom_columns",
    CustomColumn,
    Message("Custom columns"),
    about=Message("Your game's own item fields, such as attack or icon."),
    module=ITEMS.module,
)
CUSTOM_CATEGORIES = Table(
    "custom_categories",
    CustomCategory,
    Message("Custom categories"),
    about=Message("Your game's own item categories. Each counts as a built-in one."),
    module=ITEMS.module,
)
CUSTOM_RARITIES = Table(
    "custom_rarities",
    CustomRarity,
    Message("Custom rarities"),
    about=Message("Your game's own rarities. Each counts as a built-in one."),
    module=ITEMS.module,
)
ACCEPTED_WARNINGS = Table(
    "accepted_warnings",
    AcceptedWarning,
    Message("Accepted warnings"),
    about=Message("Warnings that the team has decided to live with. Delete a row to reopen its warning."),
    module=ALWAYS,
)
MODULE_SWITCHES = Table(
    "modules",
    ModuleSwitch,
    Message("Module switches"),
    about=Message("Without a row here, the shop is on and every other module is off."),
    module=ALWAYS,
)

# The item column whose choices each table adds to.
ADDED_CHOICES: dict[str, Table[CustomCategory | CustomRarity]] = {
    "category": CUSTOM_CATEGORIES,
    "rarity": CUSTOM_RARITIES,
}
SHAPING_TABLES = (CUSTOM_COLUMNS.name, CUSTOM_CATEGORIES.name, CUSTOM_RARITIES.name)
TABLES: tuple[Table[Row], ...] = (
    CUSTOM_COLUMNS,
    CUSTOM_CATEGORIES,
    CUSTOM_RARITIES,
    ACCEPTED_WARNINGS,
    MODULE_SWITCHES,
)


def customised_items(custom_columns: Iterable[CustomColumn], added_choices: dict[str, list[str]]) -> Table[Item]:
    """The items table with a team's columns, which stand before source and note, and its choices."""
    built_in = [
        replace(column, choices=(*column.choices, *(Choice(word, word) for word in added_choices[column.name])))
        if column.name in added_choices
        else column
        for column in ITEMS.columns
    ]
    columns = [*built_in, *(row.as_column() for row in custom_columns)]
    return ITEMS.with_columns(tuple(sorted(columns, key=lambda column: column.name in PROVENANCE)))
