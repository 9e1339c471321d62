"""What stands beside the merchant's grids."""

from collections import Counter
from heapq import nsmallest

from economy.modules.currencies.goods import Good, amounts_text, good_of, paid_in
from economy.modules.merchant.offers import USUAL_DAYS, buying_out, categories_of, most_purchases, offers_in
from economy.modules.merchant.tables import MERCHANT_CATEGORIES, MERCHANT_OFFERS, MerchantCategory, MerchantOffer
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
    return good_of(offer).name(snapshot)


@derived_by_row(MERCHANT_OFFERS, Message("Unit price"), decimals=3)
def unit_prices(snapshot: Snapshot, offer: MerchantOffer) -> Figure:
    return offer.price / offer.amount


@derived_by_row(MERCHANT_OFFERS, Message("Most in 30 days"))
def most_received(snapshot: Snapshot, offer: MerchantOffer) -> Figure:
    return count * offer.amount if (count := most_purchases(offer, USUAL_DAYS)) else None


@derived_by_row(MERCHANT_OFFERS, Message("Buying out for 30 days"))
def most_paid(snapshot: Snapshot, offer: MerchantOffer) -> Figure:
    return count * offer.price if (count := most_purchases(offer, USUAL_DAYS)) else None


@derived_by_row(MERCHANT_CATEGORIES, Message("Number of offers"))
def offer_counts(snapshot: Snapshot, category: MerchantCategory) -> Figure:
    return len(offers_in(snapshot, category))


@derived_by_row(MERCHANT_CATEGORIES, Message("Buying out for 30 days"), decimals=None)
def category_costs(snapshot: Snapshot, category: MerchantCategory) -> Figure:
    return amounts_text(snapshot, buying_out(offers_in(snapshot, category), USUAL_DAYS)[0])


def _spending(snapshot: Snapshot, category: MerchantCategory, days: int) -> Counter[Good]:
    return buying_out(offers_in(snapshot, category), days)[0]


@grouped(MERCHANT_OFFERS)
def _offers_by_price_good(snapshot: Snapshot, offer: MerchantOffer) -> list[Good]:
    return [paid_in(offer)]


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
    Grid(MERCHANT_OFFERS, (offer_names, unit_prices, most_received, most_paid), (spending_chart,), order_by="position"),
)
