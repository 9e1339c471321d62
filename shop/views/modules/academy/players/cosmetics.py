"""The hub's cosmetics panel: its cards, and a purchase."""

from dataclasses import dataclass, replace
from itertools import islice

from economy.flows import Amounts, Flow, Good
from economy.modules.academy.hub import Refusal
from economy.modules.academy.hub.cosmetics import buy_cosmetic, cosmetic_offers, is_for_money, period_of
from economy.tables.snapshot import Snapshot
from economy.text.amounts import amount
from economy.text.messages import Message, Wording, excerpt, joined, listing
from shop.views.modules.academy.players.playthrough import Playthrough
from shop.views.modules.academy.players.terms import Terms
from shop.views.modules.academy.players.turn import Played, Turn
from shop.views.wares import Price, Ware, bundle_of

MOST_CARDS = 24


@dataclass(frozen=True)
class Card:
    offer: Flow
    cosmetic: Good
    name: Wording
    left: int | None
    why_not: Refusal | None
    terms: Terms


def cards(snapshot: Snapshot, playthrough: Playthrough) -> list[Card]:
    return [_card(snapshot, playthrough, *each) for each in islice(cosmetic_offers(snapshot).values(), MOST_CARDS)]


def cosmetic_ware(snapshot: Snapshot, card: Card) -> Ware:
    def pricing(game: Snapshot) -> Price | None:
        found = cosmetic_offers(game).get(card.offer.key)
        return {good: int(count) for good, count in found[1].pay.items()} if found else None

    gives = {card.cosmetic: 0} | {good: int(count) for good, count in card.offer.get.items()}
    ware = bundle_of(snapshot, gives)
    return ware if is_for_money(card.offer) and not card.offer.pay else ware.priced(snapshot, pricing)


def bought_cosmetic(turn: Turn) -> Played:
    snapshot, playthrough = turn.snapshot, turn.playthrough
    if (found := cosmetic_offers(snapshot).get(key := turn.text("offer"))) is None:
        raise Refusal("not-on-sale", Message("The cosmetics panel has no offer “{offer}”.", offer=excerpt(key)))
    card = _card(snapshot, playthrough, *found)
    turn.require_seen(card.terms)
    bought = _bought(playthrough, card.offer)
    hub = buy_cosmetic(snapshot, turn.hub, card.offer, bought)
    if card.offer.limit is not None:
        counts = {**playthrough.bought, key: [period_of(card.offer, playthrough.now), bought + 1]}
        playthrough = replace(playthrough, bought=counts)
    notice = Message("Bought: {item}.", item=card.name)
    if card.offer.mean is not None:
        notice = Message("{notice} Its loot is not rolled here.", notice=notice)
    # Paying with items may have moved the warehouse's rows.
    return replace(playthrough, hub=hub, slot=None), notice


def _bought(playthrough: Playthrough, offer: Flow) -> int:
    period, count = playthrough.bought.get(offer.key, (0, 0))
    return count if period == period_of(offer, playthrough.now) else 0


def _card(snapshot: Snapshot, playthrough: Playthrough, cosmetic: Good, offer: Flow) -> Card:
    bought, name, why_not = _bought(playthrough, offer), cosmetic.name(snapshot), None
    try:
        buy_cosmetic(snapshot, playthrough.hub, offer, bought)
    except Refusal as refusal:
        why_not = refusal
    price = _listed(snapshot, offer.pay) or (Message("Sold for money") if is_for_money(offer) else Message("Free"))
    terms = Terms(
        (offer.pay, offer.get, is_for_money(offer)), Message("{item} now costs: {price}.", item=name, price=price)
    )
    left = None if offer.limit is None else max(offer.limit - bought, 0)
    return Card(offer, cosmetic, name, left, why_not, terms)


def _listed(snapshot: Snapshot, amounts: Amounts) -> Wording:
    return listing((joined(amount(int(count)), good.name(snapshot)) for good, count in amounts.items()), most=3)
