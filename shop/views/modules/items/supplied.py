"""A supplying row and its item, each on the other's page."""

from economy.modules.items.sources import ITEM_SOURCES
from economy.modules.items.supplying import item_of, supplier_of
from economy.modules.items.tables import ITEMS
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from shop.pages import Tie
from shop.views.base import Context
from shop.views.rows.users import users_around


def counterpart(snapshot: Snapshot, table: Table[Row], row: Row) -> Context:
    items = snapshot.tables[ITEMS.name]
    if table is items:
        return {"supplier": supplier_of(snapshot, table.key_text(row))}
    if item := item_of(snapshot, table, row):
        users = users_around(snapshot, items, item)
        return {"item": item, "items": items, "item_users": [*users.children, *users.others]}
    return {}


def ties(snapshot: Snapshot) -> list[Tie]:
    return [Tie(ITEMS.name, "id", source.table) for source in snapshot[ITEM_SOURCES]]
