"""The merchant: offers by category, their further lines, and the products that stores sell for money."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from economy.modules.currencies.tables import currency_column, currency_or_item_problems, item_column
from economy.modules.merchant.money import DECIMALS, MONEY_CHOICES, can_be_paid
from economy.tables.columns import (
    between,
    choice,
    decimal,
    identifier,
    reference,
    text,
    whole,
    whole_amount,
    yes_no,
)
from economy.tables.table import NamedRow, Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message

RESETS = (
    Choice("never", Message("Never resets"), ("초기화 없음", "계정당", "never resets")),
    Choice("daily", Message("Daily"), ("매일", "일일")),
    Choice("weekly", Message("Weekly"), ("매주", "주간")),
    Choice("monthly", Message("Monthly"), ("매월", "월간")),
)
SIDES = (
    Choice("get", Message("Gets"), ("획득", "지급", "보상", "gets")),
    Choice("pay", Message("Pays"), ("지불", "소모", "비용", "pays")),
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
    amount: Annotated[int, whole_amount(Message("Amount"), minimum=1)] = 1
    price_currency: Annotated[str | None, currency_column(Message("Price currency"))] = None
    price_item: Annotated[str | None, item_column(Message("Price item"))] = None
    price: Annotated[
        int, whole_amount(Message("Price"), Message("0 if it is free, or paid for only by its lines or with money."))
    ]
    limit: Annotated[
        int | None, whole(Message("Purchase limit"), Message("For each player. Empty means no limit."), minimum=1)
    ] = None
    reset: Annotated[str, choice(Message("Limit resets"), RESETS)] = "never"
    position: Annotated[int, _POSITION] = 0

    def problems(self) -> Iterator[tuple[str, Message]]:
        """Its lines may be all that it gives or takes."""
        if self.currency or self.item or self.amount != 1:
            yield from currency_or_item_problems(self)
        if self.price_currency or self.price_item or self.price:
            yield from currency_or_item_problems(self, "price_")


@dataclass(frozen=True, slots=True, kw_only=True)
class OfferLine(Row):
    offer: Annotated[str, reference(Message("Offer"), "merchant_offers", key=True)]
    side: Annotated[str, choice(Message("Side"), SIDES, Message("Whether the player gets it or pays it."), key=True)]
    slot: Annotated[int, whole(Message("Slot"), Message("Its number on that side of the offer."), key=True)]
    currency: Annotated[str | None, currency_column()] = None
    item: Annotated[str | None, item_column()] = None
    loot_table: Annotated[
        str | None, reference(Message("Loot table"), "loot_tables", Message("Rolled, in place of a currency or item."))
    ] = None
    amount: Annotated[
        int, whole_amount(Message("Amount"), Message("For a loot table, how many times it is rolled."), minimum=1)
    ] = 1

    def problems(self) -> Iterator[tuple[str, Message]]:
        if self.loot_table is None:
            yield from currency_or_item_problems(self)
        elif self.currency or self.item:
            yield "loot_table", Message("A line names only one of a currency, an item and a loot table.")
        elif self.side == "pay":
            yield "loot_table", Message("A player cannot pay with a roll of a loot table.")


@dataclass(frozen=True, slots=True, kw_only=True)
class MerchantProduct(Row):
    offer: Annotated[str, reference(Message("Offer"), "merchant_offers", key=True)]
    product_id: Annotated[str, text(Message("Product ID"), Message("As the stores know it, such as gems.small."))]
    base_pack: Annotated[
        bool, yes_no(Message("Base pack"), Message("Other packs are measured by it. With none, the cheapest is."))
    ] = False


@dataclass(frozen=True, slots=True, kw_only=True)
class MerchantProductPrice(Row):
    offer: Annotated[str, reference(Message("Offer"), "merchant_products", key=True)]
    money: Annotated[
        str, choice(Message("Country's currency"), MONEY_CHOICES, Message("Its code, such as KRW or USD."), key=True)
    ]
    price: Annotated[float, between(0.001, 10**12, decimal(Message("Price")))]

    def problems(self) -> Iterator[tuple[str, Message]]:
        if can_be_paid(self.money, self.price):
            return
        if decimals := DECIMALS[self.money]:
            yield "price", Message("A price in {money} has at most {most} decimals.", money=self.money, most=decimals)
        else:
            yield "price", Message("A price in {money} has no decimals.", money=self.money)

    def smallest_amount(self, column: str) -> Fraction | None:
        return Fraction(1, 10 ** DECIMALS[self.money]) if column == "price" else None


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
OFFER_LINES = Table(
    "offer_lines",
    OfferLine,
    Message("Offer lines"),
    "OFFER_LINES",
    Message("What else an offer gives or takes. Each line adds to the offer's own reward or price."),
    line_number="slot",
)
MERCHANT_PRODUCTS = Table(
    "merchant_products",
    MerchantProduct,
    Message("Store products"),
    "MERCHANT_PRODUCTS",
    Message("The offers that a store sells for real money."),
)
MERCHANT_PRODUCT_PRICES = Table(
    "merchant_product_prices",
    MerchantProductPrice,
    Message("Store prices"),
    "MERCHANT_PRODUCT_PRICES",
    Message("What each store product costs in each country's currency."),
)
