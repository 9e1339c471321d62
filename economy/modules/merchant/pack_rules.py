"""Rules on offers for real money."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from economy.checks import Finding, Place, Severity, row_rule, set_cell
from economy.modules.currencies.goods import Good
from economy.modules.merchant.money import money_text
from economy.modules.merchant.packs import Pack, base_pack, monies_of, pack_worth, packs_of
from economy.modules.merchant.tables import MERCHANT_PRODUCT_PRICES, MERCHANT_PRODUCTS, MerchantProduct
from economy.modules.merchant.wording import exact_figure
from economy.tables.row_caching import grouped
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, excerpt, listing


@grouped(MERCHANT_PRODUCTS)
def _by_product_id(snapshot: Snapshot, product: MerchantProduct) -> list[str]:
    return [product.product_id]


@row_rule(MERCHANT_PRODUCTS)
def shared_product_ids(snapshot: Snapshot, product: MerchantProduct) -> Iterator[Finding]:
    first = next(iter(_by_product_id(snapshot)[product.product_id]))
    if first.uid != product.uid:
        yield Finding(
            "merchant-product-id-twice",
            Severity.ERROR,
            Place(MERCHANT_PRODUCTS, product, "product_id"),
            Message(
                "{offer} has the product ID “{product}”, and so has {other}.",
                offer=product.offer,
                product=excerpt(product.product_id),
                other=first.offer,
            ),
            Message("A receipt would not tell which of them a player has paid for."),
            Message("Give each offer a product of its own."),
        )


def missing_prices(snapshot: Snapshot) -> Iterator[Finding]:
    for pack in packs_of(snapshot):
        missing = sorted(money for money in monies_of(snapshot) if money not in pack.prices)
        if missing or not pack.prices:
            yield Finding(
                "merchant-price-missing",
                Severity.WARNING,
                Place(MERCHANT_PRODUCTS, pack.product, "offer"),
                Message("{offer} has no price in {money}.", offer=pack.offer.id, money=listing(missing))
                if pack.prices
                else Message("{offer} is sold for money, but has no store price.", offer=pack.offer.id),
                Message("Without it, the game has no price to show, and the pack's value is not checked."),
                Message("Add the price, or accept this if the pack is not sold there."),
                evidence=tuple(missing),
            )


def unfit_base_packs(snapshot: Snapshot) -> Iterator[Finding]:
    base = base_pack(snapshot)
    for pack in packs_of(snapshot):
        if pack.product.base_pack and pack.prices and (base is None or base.pack.offer.id != pack.offer.id):
            yield Finding(
                "merchant-base-pack-ignored",
                Severity.WARNING,
                Place(MERCHANT_PRODUCTS, pack.product, "base_pack"),
                Message("{offer} is marked as the base pack, but is not used as that.", offer=pack.offer.id),
                Message("Packs are not measured by it."),
                Message("Mark only one pack, which gives one currency or item and takes nothing but money."),
                mend=set_cell(Message("Remove the mark"), MERCHANT_PRODUCTS, pack.product, "base_pack", False),
            )


def worse_packs(snapshot: Snapshot) -> Iterator[Finding]:
    """One for each pack, told in the first currency in which it is worse."""
    worse = defaultdict(list)
    for sized in _comparable(snapshot).values():
        for money in monies_of(snapshot):
            for pack, better, share in _worse_in(sized, money):
                worse[pack.offer.id].append((money, pack, better, share))
    for cases in worse.values():
        money, pack, better, share = cases[0]
        problem = Message(
            "{offer} costs {price}, and gives {percent}% less for the money than {other} at {less}.",
            offer=pack.offer.id,
            price=money_text(money, pack.prices[money]),
            percent=exact_figure(100 * (1 - share)),
            other=better.offer.id,
            less=money_text(money, better.prices[money]),
        )
        if others := listing(case[0] for case in cases[1:]):
            problem = Message("{problem} It is worse value in {money} too.", problem=problem, money=others)
        yield Finding(
            "merchant-worse-pack",
            Severity.WARNING,
            Place(MERCHANT_PRODUCT_PRICES, snapshot[MERCHANT_PRODUCT_PRICES].find(pack.offer.id, money), "price"),
            problem,
            Message("Players who spend more would get less for their money."),
            Message("Let it give more, or lower its price."),
            evidence=tuple((each, other.offer.id, str(part)) for each, _, other, part in cases),
        )


def _comparable(snapshot: Snapshot) -> dict[Good, list[tuple[Pack, Fraction]]]:
    """By what they are counted in. Packs of one good are compared with their like, and mixed ones by their worth."""
    base, sized = base_pack(snapshot), defaultdict(list)
    for pack in packs_of(snapshot):
        if good := pack.only_good:
            sized[good].append((pack, Fraction(pack.terms.get[good])))
        elif base and (worth := pack_worth(snapshot, pack)) and not worth.unknown and worth.amount > 0:
            sized[base.unit].append((pack, worth.amount))
    return sized


def _worse_in(sized: list[tuple[Pack, Fraction]], money: str) -> Iterator[tuple[Pack, Pack, Fraction]]:
    """Only a plain pack that is always to be had makes a dearer one worse: a starter pack is meant to be a bargain."""
    rated = [(pack, size / pack.prices[money]) for pack, size in sized if money in pack.prices]
    best = None
    for pack, rate in sorted(rated, key=lambda each: (each[0].prices[money], -each[1])):
        if best and rate < best[1]:
            yield pack, best[0], rate / best[1]
        elif pack.only_good and not pack.offer.limit:
            best = pack, rate


def lost_products(snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    for was in live[MERCHANT_PRODUCTS]:
        if was.product_id not in _by_product_id(snapshot):
            yield Finding(
                "merchant-product-removed",
                Severity.WARNING,
                Place(MERCHANT_PRODUCTS, snapshot[MERCHANT_PRODUCTS].by_uid.get(was.uid), "product_id", was.offer),
                Message("The product “{product}” is live, but no offer has it now.", product=excerpt(was.product_id)),
                Message("A player who pays for it would get nothing."),
                Message("Take it off sale in the stores first, and let the last receipts come in."),
                evidence=(was.product_id,),
            )
