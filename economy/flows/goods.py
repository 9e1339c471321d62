"""A currency or an item: the things that flow."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.text.messages import Message, Wording

# The two tables that hold goods. A game may do without either.
CURRENCY, ITEM = "currencies", "items"


@dataclass(frozen=True)
class OwnCurrencies:
    """A module's part: the currencies that it has without a row. A row of the same id is the same currency."""

    names: Mapping[str, Message]
    # The kinds of flow, by name, whose prices must then fit under that row's maximum.
    priced: tuple[str, ...] = ()


class Good(NamedTuple):
    # CURRENCY or ITEM.
    table: str
    id: str

    @property
    def is_currency(self) -> bool:
        return self.table == CURRENCY

    def row(self, snapshot: Snapshot) -> Row | None:
        return snapshot.rows(self.table).find(self.id)

    def name(self, snapshot: Snapshot) -> Wording:
        if self.is_currency and self.row(snapshot) is None:
            return own_currencies(snapshot).get(self.id, self.id)
        return name_in(snapshot, snapshot.tables[self.table], self.id)


def own_currencies(snapshot: Snapshot) -> dict[str, Message]:
    return {key: name for part in snapshot.declared.parts(OwnCurrencies) for key, name in part.names.items()}


def currency_called(snapshot: Snapshot, currency_id: str) -> Good:
    """Spelt as its row spells it, if it has one, since ids match in any case."""
    row = snapshot.rows(CURRENCY).find(currency_id)
    return Good(CURRENCY, snapshot.tables[CURRENCY].key_text(row) if row else currency_id)
