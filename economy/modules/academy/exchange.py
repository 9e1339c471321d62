"""The design forbids exchanging Ochl for gold, yet gear bought in the circle sells in the hub. At what rate?"""

from dataclasses import dataclass
from fractions import Fraction
from math import inf

import numpy as np

from economy.modules.academy.catalog import sell_gold
from economy.modules.academy.circle.tower import odds_map
from economy.modules.academy.circle.weights import weigher_of
from economy.modules.academy.tables import Biome
from economy.modules.items.tables import Item
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording


@dataclass(frozen=True)
class Exchange:
    """An item where it is cheapest: the first floor that offers it, in the biome where it weighs most."""

    item: Item
    floor: int
    biome: Biome
    ochl: int
    gold: int

    @property
    def rate(self) -> Fraction | float:
        """Gold per Ochl."""
        return Fraction(self.gold, self.ochl) if self.ochl else inf

    @property
    def rate_text(self) -> Wording:
        if not self.ochl:
            return Message("unlimited")
        return f"{float(self.rate):,.2f}" if self.rate >= 0.1 else f"{float(self.rate):.2g}"


@cached
def best_exchanges(snapshot: Snapshot) -> list[Exchange]:
    """Best first. Raises NoOdds for a game with too many pools to walk."""
    weigher = weigher_of(snapshot)
    unseen = np.array([bool(sell_gold(snapshot, item)) for item in weigher.items], np.bool)
    found = []
    # An arcane shop only multiplies these weights, so it offers nothing more. Prices never fall with the floor.
    for floors, cells in odds_map(snapshot):
        if not cells or not unseen.any():
            break
        shares = np.array([cell.weights / (cell.weights.sum() or 1) for cell in cells])
        for place in np.flatnonzero(unseen & shares.any(axis=0)).tolist():
            item, unseen[place] = weigher.items[place], False
            if (price := weigher.circle.price(item, floors.start)) is not None:
                biome = cells[int(shares[:, place].argmax())].biome
                found.append(Exchange(item, floors.start, biome, price, sell_gold(snapshot, item) or 0))
    return sorted(found, key=lambda exchange: -exchange.rate)
