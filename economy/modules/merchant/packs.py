"""Offers for real money: what each is worth, against the base pack."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import inf

from economy.modules.currencies.goods import Good
from economy.modules.merchant.contents import Worth, net_worth
from economy.modules.merchant.money import exact_price
from economy.modules.merchant.tables import (
    MERCHANT_OFFERS,
    MERCHANT_PRODUCT_PRICES,
    MERCHANT_PRODUCTS,
    MerchantOffer,
    MerchantProduct,
)
from economy.modules.merchant.terms import Terms, money_prices_of, terms_of
from economy.tables.caching import cached
from economy.tables.row_caching import per_row
from economy.tables.snapshot import Snapshot


@dataclass(frozen=True)
class Pack:
    offer: MerchantOffer
    product: MerchantProduct
    terms: Terms
    # By the code of a country's currency.
    prices: Mapping[str, Fraction]

    @property
    def only_good(self) -> Good | None:
        """If that is all that changes hands besides the money."""
        terms = self.terms
        return next(iter(terms.get)) if len(terms.get) == 1 and not (terms.pay or terms.rolls) else None


@dataclass(frozen=True)
class BasePack:
    pack: Pack
    # What it gives, in which the other packs are counted.
    unit: Good

    def rate(self, money: str) -> Fraction | None:
        """How much of the unit one of that money buys."""
        return self.pack.terms.get[self.unit] / price if (price := self.pack.prices.get(money)) else None


@per_row(MERCHANT_PRODUCTS)
def pack_by_uid(snapshot: Snapshot, product: MerchantProduct) -> Pack | None:
    """By the uid of its product."""
    if not (offer := snapshot[MERCHANT_OFFERS].find(product.offer)):
        return None
    prices = {row.money: exact_price(row.price) for row in money_prices_of(snapshot, offer)}
    return Pack(offer, product, terms_of(snapshot, offer), prices)


@cached
def packs_of(snapshot: Snapshot) -> list[Pack]:
    """The cheapest first, in the first of `monies_of`."""
    money = next(iter(monies_of(snapshot)), "")
    return sorted(pack_by_uid.in_order(snapshot), key=lambda pack: pack.prices.get(money, inf))


@cached
def monies_of(snapshot: Snapshot) -> list[str]:
    """The countries' currencies in use, the one with most prices first."""
    counts = Counter(row.money for row in snapshot[MERCHANT_PRODUCT_PRICES])
    return sorted(counts, key=lambda money: (-counts[money], money != "USD", money))


@cached
def base_pack(snapshot: Snapshot) -> BasePack | None:
    """The marked one. Else the cheapest without a limit, among the packs of the good that most packs are of."""
    fit = [BasePack(pack, good) for pack in packs_of(snapshot) if pack.prices and (good := pack.only_good)]
    sold = Counter(each.unit for each in fit)
    return min(
        fit,
        key=lambda each: (not each.pack.product.base_pack, bool(each.pack.offer.limit), -sold[each.unit]),
        default=None,
    )


def pack_worth(snapshot: Snapshot, pack: Pack) -> Worth | None:
    """In the base pack's unit."""
    return net_worth(snapshot, pack.terms, base.unit) if (base := base_pack(snapshot)) else None


def value_for_money(snapshot: Snapshot, pack: Pack, money: str) -> Fraction | None:
    """1 is as much for the money as the base pack gives. What has no known worth counts as nothing."""
    base, worth, price = base_pack(snapshot), pack_worth(snapshot, pack), pack.prices.get(money)
    rate = base.rate(money) if base else None
    return worth.amount / price / rate if worth and worth.amount > 0 and price and rate else None


def usual_value(snapshot: Snapshot, pack: Pack) -> Fraction | None:
    """In the first of `monies_of` in which it has one."""
    return next(filter(None, (value_for_money(snapshot, pack, money) for money in monies_of(snapshot))), None)
