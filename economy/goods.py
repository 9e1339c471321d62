"""A currency or an item, as a price or a reward names it."""

from typing import NamedTuple

from economy.messages import Wording
from economy.naming import name_in
from economy.schema.currencies import CURRENCIES, Currency
from economy.schema.shop import ITEMS, Item
from economy.snapshot import Snapshot
from economy.tables import Row


class Good(NamedTuple):
    # "currencies" or "items".
    table: str
    id: str

    @property
    def is_currency(self) -> bool:
        return self.table == CURRENCIES.name

    def row(self, snapshot: Snapshot) -> Currency | Item | None:
        return snapshot[CURRENCIES].find(self.id) if self.is_currency else snapshot[ITEMS].find(self.id)

    def name(self, snapshot: Snapshot) -> Wording:
        return name_in(snapshot, snapshot.tables[self.table], self.id)


def good_of(row: Row, prefix: str = "") -> Good:
    """What the row's columns PREFIXcurrency and PREFIXitem name. Exactly one of them is filled."""
    currency: str | None = getattr(row, f"{prefix}currency")
    return Good(ITEMS.name, getattr(row, f"{prefix}item")) if currency is None else Good(CURRENCIES.name, currency)
