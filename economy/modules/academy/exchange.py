"""The design forbids exchanging Ochl for gold, yet gear bought in the circle sells in the hub. At what rate?"""

from dataclasses import dataclass
from fractions import Fraction
from math import inf

from economy.flows import Amount, Flow, Kind
from economy.flows.network import steps_of
from economy.flows.wording import Figure
from economy.modules.academy.flows import CIRCLE, SALES
from economy.modules.items.tables import ITEMS, Item
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording


@dataclass(frozen=True)
class Exchange:
    """An item where it is cheapest."""

    item: Item
    ochl: Amount
    gold: Amount

    @property
    def rate(self) -> Fraction | float:
        """Gold per Ochl."""
        return Fraction(self.gold, self.ochl) if self.ochl else inf

    @property
    def rate_text(self) -> Wording:
        return str(Figure(Fraction(self.gold, self.ochl))) if self.ochl else Message("unlimited")


def steps_of_kind(snapshot: Snapshot, kind: Kind) -> dict[str, Flow]:
    """By the uid of their rows."""
    return {step.cell.uid: step for step in steps_of(snapshot).flows.values() if step.kind is kind}


@cached
def best_exchanges(snapshot: Snapshot) -> list[Exchange]:
    """Best first."""
    bought, sold, items = steps_of_kind(snapshot, CIRCLE), steps_of_kind(snapshot, SALES), snapshot[ITEMS].by_uid
    found = [
        Exchange(items[uid], sum(bought[uid].pay.values()), sum(sold[uid].get.values()))
        for uid in bought.keys() & sold.keys()
    ]
    return sorted(found, key=lambda exchange: (-exchange.rate, exchange.item.id.lower()))
