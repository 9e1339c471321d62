"""What stands beside the merchant's grids."""

from collections import Counter
from heapq import nsmallest

from economy.modules.currencies.goods import Good, amounts_text, given_by
from economy.modules.merchant.offers import USUAL_DAYS, buying_out, categories_of, most_purchases, offers_in
from economy.modules.merchant.packs import pack_by_uid, value_for_money
from economy.modules.merchant.tables import (
    MERCHANT_CATEGORIES,
    MERCHANT_OFFERS,
    MERCHANT_PRODUCT_PRICES,
    MERCHANT_PRODUCTS,
    OFFER_LINES,
    MerchantCategory,
    MerchantOffer,
    MerchantProduct,
    MerchantProductPrice,
    OfferLine,
)
from economy.modules.merchant.terms import terms_of
from economy.modules.merchant.terms_text import given_text, taken_text, trade_text, worth_text
from economy.tables.charts import Chart, Series
from economy.tables.derived import Figure, Grid, derived_by_row
from economy.tables.row_caching import PerRow, grouped
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural
from economy.text.names import name_of

_MOST_BARS = 30
_MOST_COLOURS = 6


@derived_by_row(MERCHANT_OFFERS, Message("Gives"), decimals=None)
def offer_names(snapshot: Snapshot, offer: MerchantOffer) -> Figure:
    terms, own = terms_of(snapshot, offer), given_by(offer)
    return (
        own.name(snapshot)
        if own and terms.get == {own: offer.amount} and not terms.rolls
        else given_text(snapshot, terms)
    )


@derived_by_row(MERCHANT_OFFERS, Message("Takes in all"), decimals=None)
def whole_prices(snapshot: Snapshot, offer: MerchantOffer) -> Figure:
    """Only where its own price does not say it."""
    terms = terms_of(snapshot, offer)
    return taken_text(snapshot, terms) if terms.for_money or sum(terms.pay.values()) != offer.price else None


@derived_by_row(MERCHANT_OFFERS, Message("Unit price"), decimals=3)
def unit_prices(snapshot: Snapshot, offer: MerchantOffer) -> Figure:
    terms = terms_of(snapshot, offer)
    return sum(terms.pay.values()) / sum(terms.get.values()) if terms.is_plain else None


@derived_by_row(MERCHANT_OFFERS, Message("Most in 30 days"))
def most_received(snapshot: Snapshot, offer: MerchantOffer) -> Figure:
    count, terms = most_purchases(offer, USUAL_DAYS), terms_of(snapshot, offer)
    return count * sum(terms.get.values()) if count and len(terms.get) == 1 and not terms.rolls else None


@derived_by_row(MERCHANT_OFFERS, Message("Buying out for 30 days"))
def most_paid(snapshot: Snapshot, offer: MerchantOffer) -> Figure:
    count, terms = most_purchases(offer, USUAL_DAYS), terms_of(snapshot, offer)
    return count * sum(terms.pay.values()) if count and len(terms.pay) <= 1 and not terms.for_money else None


@derived_by_row(OFFER_LINES, Message("The whole offer"), decimals=None)
def whole_offers(snapshot: Snapshot, line: OfferLine) -> Figure:
    offer = snapshot[MERCHANT_OFFERS].find(line.offer)
    return trade_text(snapshot, terms_of(snapshot, offer)) if offer else None


@derived_by_row(MERCHANT_PRODUCTS, Message("Gives"), decimals=None)
def pack_contents(snapshot: Snapshot, product: MerchantProduct) -> Figure:
    return given_text(snapshot, pack.terms) if (pack := pack_by_uid(snapshot).get(product.uid)) else None


@derived_by_row(MERCHANT_PRODUCTS, Message("Worth"), decimals=None)
def pack_worths(snapshot: Snapshot, product: MerchantProduct) -> Figure:
    return worth_text(snapshot, pack) if (pack := pack_by_uid(snapshot).get(product.uid)) else None


@derived_by_row(MERCHANT_PRODUCT_PRICES, Message("Against the base pack"), suffix="%")
def pack_values(snapshot: Snapshot, row: MerchantProductPrice) -> Figure:
    product = snapshot[MERCHANT_PRODUCTS].find(row.offer)
    pack = pack_by_uid(snapshot).get(product.uid) if product else None
    return round(100 * value) if pack and (value := value_for_money(snapshot, pack, row.money)) else None


@derived_by_row(MERCHANT_CATEGORIES, Message("Number of offers"))
def offer_counts(snapshot: Snapshot, category: MerchantCategory) -> Figure:
    return len(offers_in(snapshot, category))


@derived_by_row(MERCHANT_CATEGORIES, Message("Buying out for 30 days"), decimals=None)
def category_costs(snapshot: Snapshot, category: MerchantCategory) -> Figure:
    return amounts_text(snapshot, buying_out(snapshot, offers_in(snapshot, category), USUAL_DAYS)[0])


def _spending(snapshot: Snapshot, category: MerchantCategory, days: int) -> Counter[Good]:
    return buying_out(snapshot, offers_in(snapshot, category), days)[0]


@grouped(MERCHANT_OFFERS)
def _offers_by_price_good(snapshot: Snapshot, offer: MerchantOffer) -> list[Good]:
    return list(terms_of(snapshot, offer).pay)


def spending_chart(snapshot: Snapshot, days: int = USUAL_DAYS) -> Chart:
    spent = PerRow(MERCHANT_CATEGORIES.name, _spending, (days,))(snapshot)
    costs = [(category, spent[category.uid]) for category in categories_of(snapshot)]
    total: Counter[Good] = Counter()
    for _, paid in costs:
        total.update(paid)
    priced_in = _offers_by_price_good(snapshot)
    goods = nsmallest(_MOST_COLOURS, total, key=lambda good: (-len(priced_in[good]), good))
    return Chart(
        Message("Where each currency goes"),
        "",
        "%",
        [name_of(category) for category, _ in costs[:_MOST_BARS]],
        [
            Series(
                good.name(snapshot),
                [round(100 * paid[good] / total[good], 1) for _, paid in costs[:_MOST_BARS]],
                "bar",
            )
            for good in goods
        ],
        caption=Plural(
            "Each category's share, for a player who buys every limited offer for {count:,} day.",
            "Each category's share, for a player who buys every limited offer for {count:,} days.",
            count=days,
        ),
    )


GRIDS = (
    Grid(MERCHANT_CATEGORIES, (offer_counts, category_costs), (spending_chart,), order_by="position"),
    Grid(
        MERCHANT_OFFERS,
        (offer_names, unit_prices, most_received, most_paid, whole_prices),
        (spending_chart,),
        order_by="position",
        shown_after=(("price", "amount"), ("category", "reset")),
    ),
    Grid(OFFER_LINES, (whole_offers,)),
    Grid(MERCHANT_PRODUCTS, (pack_contents, pack_worths)),
    Grid(MERCHANT_PRODUCT_PRICES, (pack_values,)),
)
