"""The table in which a team says which of its own tables supply items, and from which columns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from economy.modules.items.choices import CATEGORIES
from economy.tables.columns import choice, reference, text
from economy.tables.own_tables import OWN_TABLES
from economy.tables.schema import Schema
from economy.tables.table import Row, Table
from economy.text.messages import Message

# By the items' column, the field that names the column which fills it.
MAPPED = {"id": "id_column", "name": "name_column", "tier": "tier_column", "category": "category_column"}
_OTHER_HELP = Message("For a row whose category is empty, or is not one that items have.")


@dataclass(frozen=True, slots=True, kw_only=True)
class ItemSource(Row):
    table: Annotated[str, reference(Message("Table"), OWN_TABLES.name, key=True)]
    id_column: Annotated[str, text(Message("Column of ids"))]
    name_column: Annotated[str, text(Message("Column of names"))] = ""
    tier_column: Annotated[str, text(Message("Column of tiers"))] = ""
    category_column: Annotated[str, text(Message("Column of categories"))] = ""
    other_category: Annotated[str, choice(Message("Category otherwise"), CATEGORIES, _OTHER_HELP)] = "utility"


class _Supply:
    """It adds no table or column. As a definition it follows its table's renames, and goes along in the export."""

    def applied(self, schema: Schema, rows: Iterable[ItemSource]) -> Schema:
        return schema

    def named_in(self, row: ItemSource) -> tuple[str, set[str]]:
        return row.table, {name for field in MAPPED.values() if (name := getattr(row, field))}


ITEM_SOURCES = Table(
    "item_sources",
    ItemSource,
    Message("Item sources"),
    about=Message("Own tables whose rows are items too, so that prices, loot and offers can name them."),
    defines=_Supply(),
)
