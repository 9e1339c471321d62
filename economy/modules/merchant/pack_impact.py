"""Offers for real money: their products, prices and value."""

from collections.abc import Iterator
from fractions import Fraction

from economy.checks.before_and_after import changed_pairs
from economy.modules.merchant.money import money_text
from economy.modules.merchant.packs import base_pack, packs_of, usual_value
from economy.modules.merchant.tables import MERCHANT_PRODUCT_PRICES, MERCHANT_PRODUCTS, MerchantProductPrice
from economy.modules.merchant.wording import exact_figure
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message


def packs(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in changed_pairs(before, after, MERCHANT_PRODUCTS):
        if old and new and old.product_id != new.product_id:
            yield Message(
                "The product ID of {offer} is “{now}”, was “{was}”.",
                offer=new.offer,
                now=new.product_id,
                was=old.product_id,
            )
    for was, now in changed_pairs(before, after, MERCHANT_PRODUCT_PRICES):
        yield from _price(after, was, now)
    yield from _values(before, after)


def _price(after: Snapshot, old: MerchantProductPrice | None, new: MerchantProductPrice | None) -> Iterator[Message]:
    was, now = (row and money_text(row.money, row.price) for row in (old, new))
    if old and new and was != now:
        yield Message("In the stores {offer} costs {now}, was {was}.", offer=new.offer, now=now, was=was)
    elif new and not old:
        yield Message("In the stores {offer} costs {now}.", offer=new.offer, now=now)
    elif old and not new and after[MERCHANT_PRODUCTS].find(old.offer):
        yield Message("{offer} has no price in {money}.", offer=old.offer, money=old.money)


def _values(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    """They also move with the prices of what a pack holds."""
    old_base, new_base = base_pack(before), base_pack(after)
    if old_base and new_base and old_base.pack.offer.id != new_base.pack.offer.id:
        yield Message("The base pack is {now}, was {was}.", now=new_base.pack.offer.id, was=old_base.pack.offer.id)
    earlier = {pack.offer.id: _percent(usual_value(before, pack)) for pack in packs_of(before)}
    for pack in packs_of(after):
        was, now = earlier.get(pack.offer.id), _percent(usual_value(after, pack))
        if was and now and was != now:
            yield Message(
                "For the money, {offer} gives {now}% of what the base pack gives, was {was}%.",
                offer=pack.offer.id,
                now=now,
                was=was,
            )
        elif now and not was:
            yield Message(
                "For the money, {offer} gives {now}% of what the base pack gives.", offer=pack.offer.id, now=now
            )


def _percent(value: Fraction | None) -> str | None:
    return None if value is None else exact_figure(round(100 * value))
