"""The merchant: offers by category. Each trades a currency or an item for another."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from economy.modules.currencies.tables import currency_column, currency_or_item_problems, item_column
from economy.tables.columns import choice, identifier, reference, whole
from economy.tables.table import NamedRow, Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message

RESETS = (
    Choice("never", Message("Never resets"), ("초기화 없음", "계정당", "never resets")),
    Choice("daily", Message("Daily"), ("매일", "일일")),
    Choice("weekly", Message("Weekly"), ("매주", "주간")),
    Choice("monthly", Message("Monthly"), ("매월", "월간")),
)
_POSITION = whole(Message("Position"), Message("The order on the shelf. Empty means last."), is_position=True)


@dataclass(frozen=True, slots=True, kw_only=True)
class MerchantCategory(NamedRow):
    position: Annotated[int, _POSITION] = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class MerchantOffer(Row):
    id: Annotated[str, identifier(Message("ID"))]
    category: Annotated[str, reference(Message("Category"), "merchant_categories")]
    currency: Annotated[str | None, currency_column()] = None
    item: Annotated[str | None, item_column()] = None
    amount: Annotated[int, whole(Message("Amount"), minimum=1)] = 1
    price_currency: Annotated[str | None, currency_column(Message("Price currency"))] = None
    price_item: Annotated[str | None, item_column(Message("Price item"))] = None
    price: Annotated[int, whole(Message("Price"), Message("Paid in an item, the offer buys that item back."))]
    limit: Annotated[
        int | None, whole(Message("Purchase limit"), Message("For each player. Empty means no limit."), minimum=1)
    ] = None
    reset: Annotated[str, choice(Message("Limit resets"), RESETS)] = "never"
    position: Annotated[int, _POSITION] = 0

    def problems(self) -> Iterator[tuple[str, Message]]:
        yield from currency_or_item_problems(self)
        yield from currency_or_item_problems(self, "price_")


MERCHANT_CATEGORIES = Table(
    "merchant_categories",
    MerchantCategory,
    Message("Merchant categories"),
    "MERCHANT_CATEGORIES",
    Message("The merchant's tabs."),
)
MERCHANT_OFFERS = Table(
    "merchant_offers",
    MerchantOffer,
    Message("Merchant offers"),
    "MERCHANT_OFFERS",
    Message("What the merchant gives, for what price, and how often."),
)
