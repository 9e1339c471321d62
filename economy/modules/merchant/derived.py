"""What stands beside the merchant's grids."""

from collections import Counter

from economy.modules.currencies.goods import amounts_text, good_of, paid_in
from economy.modules.merchant.offers import USUAL_DAYS, buying_out, most_purchases, shelves_of
from economy.modules.merchant.tables import MERCHANT_CATEGORIES, MERCHANT_OFFERS
from economy.tables.charts import Chart, Series
from economy.tables.derived import Figures, Grid, derived
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural
from economy.text.names import name_of

_MOST_BARS = 30
_MOST_COLOURS = 6


@derived(Message("Gives"), decimals=None)
def offer_names(snapshot: Snapshot) -> Figures:
    return {offer.uid: good_of(offer).name(snapshot) for offer in snapshot[MERCHANT_OFFERS]}


@derived(Message("Unit price"), decimals=3)
def unit_prices(snapshot: Snapshot) -> Figures:
    return {offer.uid: offer.price / offer.amount for offer in snapshot[MERCHANT_OFFERS]}


@derived(Message("Most in 30 days"))
def most_received(snapshot: Snapshot) -> Figures:
    offers = snapshot[MERCHANT_OFFERS]
    return {offer.uid: count * offer.amount for offer in offers if (count := most_purchases(offer, USUAL_DAYS))}


@derived(Message("Buying out for 30 days"))
def most_paid(snapshot: Snapshot) -> Figures:
    offers = snapshot[MERCHANT_OFFERS]
    return {offer.uid: count * offer.price for offer in offers if (count := most_purchases(offer, USUAL_DAYS))}


@derived(Message("Number of offers"))
def offer_counts(snapshot: Snapshot) -> Figures:
    return {category.uid: len(offers) for category, offers in shelves_of(snapshot)}


@derived(Message("Buying out for 30 days"), decimals=None)
def category_costs(snapshot: Snapshot) -> Figures:
    shelves = shelves_of(snapshot)
    return {category.uid: amounts_text(snapshot, buying_out(offers, USUAL_DAYS)[0]) for category, offers in shelves}


def spending_chart(snapshot: Snapshot, days: int = USUAL_DAYS) -> Chart:
    costs = [(category, buying_out(offers, days)[0]) for category, offers in shelves_of(snapshot)]
    total = buying_out(snapshot[MERCHANT_OFFERS], days)[0]
    used = Counter(paid_in(offer) for offer in snapshot[MERCHANT_OFFERS])
    goods = [good for good, _ in used.most_common() if total[good]][:_MOST_COLOURS]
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
