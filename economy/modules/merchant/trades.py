"""Which goods turn into which, whatever the amounts. A change of price or limit leaves all of this as it is."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from economy.maths.graphs import finishing_order, strong_components
from economy.modules.currencies.goods import Good, given_by, good_of, paid_in
from economy.modules.merchant.tables import MERCHANT_OFFERS, MerchantOffer
from economy.modules.merchant.terms import lines_of, product_of
from economy.tables.caching import cached
from economy.tables.row_caching import per_row
from economy.tables.snapshot import Snapshot


class _Trade(NamedTuple):
    key: str
    uid: str
    paid: Good
    given: Good


@dataclass(frozen=True)
class Rings:
    """The offers from which some way leads back to what they cost."""

    # Every good. In this order one sweep goes all the way round a ring.
    order: list[Good]
    # What each is paid in, by uid and in the order of the ids.
    paid_by_uid: Mapping[str, Good]
    uids_by_paid: Mapping[Good, list[str]]


@per_row(MERCHANT_OFFERS)
def _trades(snapshot: Snapshot, offer: MerchantOffer) -> _Trade | None:
    if not offer.price or not given_by(offer) or lines_of(snapshot, offer) or product_of(snapshot, offer):
        return None
    return _Trade(offer.id.lower(), offer.uid, paid_in(offer), good_of(offer))


@cached
def rings_of(snapshot: Snapshot) -> Rings:
    trades = sorted(_trades(snapshot).values())
    onward, uids = defaultdict(list), defaultdict(list)
    for trade in trades:
        onward[trade.paid].append(trade.given)
    component = strong_components(onward)
    looping = {trade.uid: trade.paid for trade in trades if component[trade.paid] == component[trade.given]}
    for uid, paid in looping.items():
        uids[paid].append(uid)
    return Rings(finishing_order(onward)[::-1], looping, dict(uids))
