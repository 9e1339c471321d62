"""A currency or an item, as a price or a reward names it."""

from collections.abc import Mapping
from typing import Any

from economy.flows.goods import ITEM
from economy.flows.goods import Good as Good
from economy.modules.currencies.tables import CURRENCIES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.text.amounts import amount as shown_amount
from economy.text.messages import Message, Wording, joined, listing


def good_of(row: Row, prefix: str = "") -> Good:
    """What the row's columns PREFIXcurrency and PREFIXitem name. Exactly one of them is filled."""
    currency: str | None = getattr(row, f"{prefix}currency")
    return Good(ITEM, getattr(row, f"{prefix}item")) if currency is None else Good(CURRENCIES.name, currency)


def given_by(row: Row) -> Good | None:
    """The same for a row that may leave both empty, as a blank in a loot table does."""
    good = good_of(row)
    return good if good.id else None


def paid_in(row: Row) -> Good:
    return good_of(row, "price_")


def price_good(row: Any) -> Good | None:
    """For a row with a `price`. None when it is free."""
    return paid_in(row) if row.price else None


def amount_text(snapshot: Snapshot, good: Good | None, amount: int | None) -> Message:
    if good is None or not amount:
        return Message("nothing")
    return Message("{amount} {good}", amount=shown_amount(amount), good=good.name(snapshot))


def price_text(snapshot: Snapshot, row: Any) -> Message:
    return amount_text(snapshot, price_good(row), row.price)


def amounts_text(snapshot: Snapshot, amounts: Mapping[Good, int]) -> Wording:
    return listing((joined(good.name(snapshot), shown_amount(amount)) for good, amount in amounts.items()), most=3)
