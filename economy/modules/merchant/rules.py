"""Rules on the merchant."""

from collections.abc import Iterator
from fractions import Fraction

from economy.checks import Finding, Place, Rules, SavedIds, Severity, delete_row, row_rule, set_cell
from economy.modules.currencies.goods import Good, given_by, good_of, paid_in
from economy.modules.merchant import line_rules, pack_rules
from economy.modules.merchant.offers import offers_in
from economy.modules.merchant.tables import MERCHANT_CATEGORIES, MERCHANT_OFFERS, MerchantCategory, MerchantOffer
from economy.modules.merchant.terms import is_simple, terms_of
from economy.modules.merchant.terms_text import loot_name
from economy.modules.merchant.wording import exact_figure
from economy.tables.row_caching import grouped
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, listing
from economy.text.names import mention


@row_rule(MERCHANT_OFFERS)
def endless_gifts(snapshot: Snapshot, offer: MerchantOffer) -> Iterator[Finding]:
    if not offer.price and not offer.limit and (terms := terms_of(snapshot, offer)).is_free:
        given = [*(good.name(snapshot) for good in terms.get), *(loot_name(snapshot, each) for each in terms.rolls)]
        if not given:
            return
        yield Finding(
            "merchant-endless-gift",
            Severity.ERROR,
            Place(MERCHANT_OFFERS, offer, "limit"),
            Message("{offer} is free and has no purchase limit.", offer=offer.id),
            Message("Players could take endless {good}.", good=listing(given)),
            Message("Give it a price or a limit."),
            evidence=(offer.currency, offer.item, offer.amount),
            mend=set_cell(Message("Limit it to 1"), MERCHANT_OFFERS, offer, "limit", 1),
        )


@grouped(MERCHANT_OFFERS)
def _alike(snapshot: Snapshot, offer: MerchantOffer) -> list[tuple[Good, Good]]:
    return [(good_of(offer), paid_in(offer))] if given_by(offer) and is_simple(snapshot, offer) else []


@row_rule(MERCHANT_OFFERS)
def worse_bundles(snapshot: Snapshot, first: MerchantOffer) -> Iterator[Finding]:
    """Among the offers that give the same for the same. The first of them checks them all."""
    offers = _alike(snapshot).get((good_of(first), paid_in(first)))
    if offers and len(offers) > 1 and offers.uids[0] == first.uid:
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


@row_rule(MERCHANT_CATEGORIES)
def empty_categories(snapshot: Snapshot, category: MerchantCategory) -> Iterator[Finding]:
    if not offers_in(snapshot, category):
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
        endless_gifts,
        worse_bundles,
        empty_categories,
        line_rules.empty_offers,
        line_rules.above_maximums,
        pack_rules.shared_product_ids,
        pack_rules.missing_prices,
        pack_rules.unfit_base_packs,
        pack_rules.worse_packs,
    ),
    (SavedIds(MERCHANT_OFFERS, lambda row: row.limit is not None and row.reset == "never"),),
    (pack_rules.lost_products,),
)
