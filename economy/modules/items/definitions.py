"""The tables in which a team adds columns, categories and rarities to the items."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from economy.modules.items.choices import CATEGORIES, RARITIES
from economy.modules.items.tables import ITEMS
from economy.tables.columns import choice, tag
from economy.tables.defined_columns import ColumnsOf
from economy.tables.definitions import ChoicesOf, CustomColumn
from economy.tables.table import Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message
from economy.text.spellings import loosely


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


CUSTOM_COLUMNS = Table(
    "custom_columns",
    CustomColumn,
    Message("Custom columns"),
    about=Message("Your game's own item fields, such as attack or icon."),
    defines=ColumnsOf(ITEMS.name),
)
CUSTOM_CATEGORIES = Table(
    "custom_categories",
    CustomCategory,
    Message("Custom categories"),
    about=Message("Your game's own item categories. Each counts as a built-in one."),
    defines=ChoicesOf(ITEMS.name, "category"),
)
CUSTOM_RARITIES = Table(
    "custom_rarities",
    CustomRarity,
    Message("Custom rarities"),
    about=Message("Your game's own rarities. Each counts as a built-in one."),
    defines=ChoicesOf(ITEMS.name, "rarity"),
)
