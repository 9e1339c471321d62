"""What a button promises: the goods and their price. A move is made only on the terms that its button showed."""

from dataclasses import dataclass
from hashlib import sha256

from economy.modules.academy import hub as transactions
from economy.modules.academy.circle.offers import Offer, circle_of
from economy.modules.academy.hub import Hub, Packed, Refusal, Stack, Visit
from economy.modules.academy.tables import CarriagePass, LadderStep
from economy.modules.items.tables import ITEMS
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import name_of


@dataclass(frozen=True)
class Terms:
    facts: tuple[object, ...]
    # For someone who saw other terms.
    told: Message

    def __str__(self) -> str:
        """What the button carries. It is the same in every language."""
        return sha256(repr(self.facts).encode()).hexdigest()[:12]


def of_basic(snapshot: Snapshot, item_id: str, price: int) -> Terms:
    name = name_in(snapshot, ITEMS, item_id)
    return Terms((item_id, price), Message("{item} now costs {price:,} gold.", item=name, price=price))


def of_slot(snapshot: Snapshot, held: Stack | Packed) -> Terms:
    return Terms((held.id,), Message("That slot now holds {item}.", item=name_in(snapshot, ITEMS, held.id)))


def of_sale(snapshot: Snapshot, stack: Stack) -> Terms:
    if isinstance(gold := transactions.unit_gold(snapshot, stack), Refusal):
        return Terms((stack.id,), gold.message)
    name = name_in(snapshot, ITEMS, stack.id)
    return Terms((stack.id, gold), Message("That slot now holds {item}, at {gold:,} gold each.", item=name, gold=gold))


def of_bulk_sale(snapshot: Snapshot, hub: Hub, up_to: int, with_gear: bool) -> Terms:
    sale = transactions.quote_bulk_sale(snapshot, hub, up_to, with_gear)
    goods = [hub.warehouse[row] for row in sale.rows]
    return Terms((goods, sale.gold), Message("The bulk sale now brings {gold:,} gold.", gold=sale.gold))


def of_step(row: LadderStep) -> Terms:
    told = Message(
        "The next step is now {step}, which costs {cost:,} Ochl and holds {capacity:,}.",
        step=row.step,
        cost=row.cost,
        capacity=row.capacity,
    )
    return Terms((row.step, row.cost, row.capacity), told)


def of_pass(row: CarriagePass) -> Terms:
    return Terms((row.hours, row.price), Message("That pass now costs {price:,} Ochl.", price=row.price))


def of_offer(offer: Offer) -> Terms:
    name = name_of(offer.item)
    if offer.price is None:
        return Terms((offer.item.id,), Message("{item} has no price in the circle.", item=name))
    told = Message("That offer is now {item}, for {price:,} Ochl.", item=name, price=offer.price)
    return Terms((offer.item.id, offer.price), told)


def of_reroll(snapshot: Snapshot, visit: Visit) -> Terms:
    cost = circle_of(snapshot).reroll_cost(visit.reroll)
    return Terms((cost,), Message("A reroll now costs {cost:,} Ochl.", cost=cost))
