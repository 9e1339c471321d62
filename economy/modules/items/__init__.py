"""Item definitions, which other modules refer to."""

from economy.changes.computed_rows import ComputedRows
from economy.checks import Rules, SavedIds
from economy.checks.impact import Impact
from economy.export.constants import FirstVersion
from economy.modules.items.definitions import CUSTOM_CATEGORIES, CUSTOM_COLUMNS, CUSTOM_RARITIES
from economy.modules.items.faces import item_face
from economy.modules.items.impact import catalogue
from economy.modules.items.sources import ITEM_SOURCES
from economy.modules.items.supplying import supplied_items
from economy.modules.items.tables import ITEMS
from economy.tables.faces import Faces
from economy.tables.module import Module
from economy.text.messages import Message

_OWNED = SavedIds(
    ITEMS,
    effect=Message("Players who own it would hold an item that the game does not know."),
    advice=Message("Keep the id and take the item out of the shops instead, or migrate the saves first."),
    bring_back=Message("Bring the item back"),
)
MODULE = Module(
    "items",
    Message("Items"),
    Message("Item definitions, with columns of your own."),
    tables=(ITEMS, CUSTOM_COLUMNS, CUSTOM_CATEGORIES, CUSTOM_RARITIES, ITEM_SOURCES),
    parts=(
        ComputedRows(supplied_items),
        Faces(ITEMS.name, item_face),
        Rules(saved_ids=(_OWNED,)),
        Impact({Message("Items"): catalogue}, rank=1),
        FirstVersion((ITEMS, CUSTOM_COLUMNS, CUSTOM_CATEGORIES, CUSTOM_RARITIES)),
    ),
    aliases=("아이템",),
)
