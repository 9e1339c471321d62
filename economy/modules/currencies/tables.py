"""What players pay with, and the pair of columns by which a price or a reward names a currency or an item."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from economy.tables.columns import (
    Column,
    choice,
    decimal_amount,
    reference,
)
from economy.tables.table import NamedRow, Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message

OVERFLOWS = (
    Choice("discard", Message("Discard"), ("초과분 소멸", "소멸", "버림", "버리기")),
    Choice("refuse", Message("Refuse"), ("획득 거부", "거부")),
    Choice("mailbox", Message("Mailbox"), ("우편함 보관", "우편함")),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Currency(NamedRow):
    maximum: Annotated[
        float | None,
        decimal_amount(Message("Most held"), Message("The most that a player holds. Empty means no limit."), minimum=1),
    ] = None
    overflow: Annotated[
        str, choice(Message("Above the maximum"), OVERFLOWS, Message("What happens to a gain that does not fit."))
    ] = "discard"


def currency_column(label: Message = Message("Currency")) -> Column:  # noqa: B008
    return reference(label, "currencies", Message("Fill either the currency or the item."))


def item_column(label: Message = Message("Item")) -> Column:  # noqa: B008
    return reference(label, "items", Message("Fill either the currency or the item."))


def currency_or_item_problems(row: Row, prefix: str = "") -> Iterator[tuple[str, Message]]:
    """For the `problems` of a row with the columns PREFIXcurrency and PREFIXitem."""
    currency, item = getattr(row, f"{prefix}currency"), getattr(row, f"{prefix}item")
    if currency is None and item is None:
        yield f"{prefix}currency", Message("Name a currency or an item.")
    elif currency is not None and item is not None:
        yield f"{prefix}item", Message("Name either a currency or an item, not both.")


def optional_price_problems(row: Row, price: int | None) -> Iterator[tuple[str, Message]]:
    """The currency or item may be named first, so that a price can be typed in one cell at a time."""
    if price is not None or all(row.cells()[name] for name in ("price_currency", "price_item")):
        yield from currency_or_item_problems(row, "price_")


CURRENCIES = Table(
    "currencies",
    Currency,
    Message("Currencies"),
    "CURRENCIES",
    Message("What players earn and pay with, how much of it they can hold, and what happens above that."),
)
