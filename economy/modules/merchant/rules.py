"""Rules on the merchant."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from economy.checks import Finding, Place, Rules, SavedIds, Severity, delete_row, set_cell
from economy.modules.currencies.goods import Good, good_of, paid_in
from economy.modules.currencies.maximums import overflowing_rewards, unpayable_prices
from economy.modules.merchant.loops import profit_loops
from economy.modules.merchant.offers import shelves_of
from economy.modules.merchant.tables import MERCHANT_CATEGORIES, MERCHANT_OFFERS, MerchantOffer
from economy.modules.merchant.wording import exact_figure, loop_effect, loop_problem
from economy.tables.accepted_warnings import WarningTitles
from economy.tables.snapshot import Snapshot
from economy.tables.values import LARGEST_WHOLE
from economy.text.messages import Message
from economy.text.names import mention


def profitable_loops(snapshot: Snapshot) -> Iterator[Finding]:
    for loop in profit_loops(snapshot):
        offer, fair_price = loop.first, ceil(loop.first.price * loop.ratio)
        mend = None
        if fair_price <= LARGEST_WHOLE:
            label = Message("Raise the price to {price:,}", price=fair_price)
            mend = set_cell(label, MERCHANT_OFFERS, offer, "price", fair_price)
        yield Finding(
            "merchant-profit-loop",
            Severity.WARNING if offer.limit else Severity.ERROR,
            Place(MERCHANT_OFFERS, offer, "price"),
            loop_problem(snapshot, loop),
            loop_effect(snapshot, loop),
            Message(
                "Raise the price of {offer} to at least {price}, or let an offer in the loop give less.",
                offer=offer.id,
                price=exact_figure(fair_price),
            ),
            evidence=tuple((each.id, each.amount, each.price, each.limit, each.reset) for each in loop.offers),
            mend=mend,
        )


def endless_gifts(snapshot: Snapshot) -> Iterator[Finding]:
    for offer in snapshot[MERCHANT_OFFERS]:
        if not offer.price and not offer.limit:
            yield Finding(
                "merchant-endless-gift",
                Severity.ERROR,
                Place(MERCHANT_OFFERS, offer, "limit"),
                Message("{offer} is free and has no purchase limit.", offer=offer.id),
                Message("Players could take endless {good}.", good=good_of(offer).name(snapshot)),
                Message("Give it a price or a limit."),
                mend=set_cell(Message("Limit it to 1"), MERCHANT_OFFERS, offer, "limit", 1),
            )


def worse_bundles(snapshot: Snapshot) -> Iterator[Finding]:
    alike: dict[tuple[Good, Good], list[MerchantOffer]] = defaultdict(list)
    for offer in snapshot[MERCHANT_OFFERS]:
        alike[good_of(offer), paid_in(offer)].append(offer)
    for offers in (offers for offers in alike.values() if len(offers) > 1):
        best = None
        for offer in sorted(offers, key=lambda offer: (offer.amount, offer.price)):
            if best and _unit_price(offer) > _unit_price(best):
                yield Finding(
                    "merchant-worse-bundle",
                    Severity.WARNING,
                    Place(MERCHANT_OFFERS, offer, "price"),
                    Message(
                        "{offer} costs {price} a unit, but {other}, which is no larger and has no limit, costs {less}.",
                        offer=offer.id,
                        price=exact_figure(_unit_price(offer)),
                        other=best.id,
                        less=exact_figure(_unit_price(best)),
                    ),
                    Message("Players who buy it get less for their money."),
                    Message("Lower its price, or limit the other offer."),
                    evidence=(offer.amount, offer.price, best.amount, best.price),
                )
            elif not offer.limit and offer.price:
                best = offer


def _unit_price(offer: MerchantOffer) -> Fraction:
    return Fraction(offer.price, offer.amount)


def empty_categories(snapshot: Snapshot) -> Iterator[Finding]:
    for category, offers in shelves_of(snapshot):
        if not offers:
            yield Finding(
                "merchant-empty-category",
                Severity.WARNING,
                Place(MERCHANT_CATEGORIES, category, "id"),
                Message("The category {category} has no offer.", category=mention(category)),
                Message("Players would open an empty tab."),
                Message("Add an offer, or delete the category."),
                mend=delete_row(Message("Delete the category"), MERCHANT_CATEGORIES, category),
            )


RULES = Rules(
    (
        profitable_loops,
        endless_gifts,
        worse_bundles,
        empty_categories,
        unpayable_prices(MERCHANT_OFFERS),
        overflowing_rewards(MERCHANT_OFFERS),
    ),
    (SavedIds(MERCHANT_OFFERS, lambda row: row.limit is not None and row.reset == "never"),),
)
WARNING_TITLES = WarningTitles(
    {
        "merchant-empty-category": Message("The category has no offer."),
        "merchant-profit-loop": Message("A loop of trades makes a profit."),
        "merchant-worse-bundle": Message("The offer costs more a unit than one that is no larger."),
    }
)
