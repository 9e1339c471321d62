"""The odds of one floor and biome."""

from dataclasses import dataclass
from functools import cached_property
from math import expm1, isfinite, log1p

import numpy as np

from economy.modules.academy.circle.draw_odds import NEARLY_CERTAIN, Floats, chance_of_any, item_chances
from economy.modules.academy.circle.offers import Circle
from economy.modules.academy.circle.subjects import Subject
from economy.modules.academy.circle.weights import Places, weigher_of
from economy.modules.academy.tables import Biome
from economy.modules.items.tables import Item
from economy.tables.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class ItemOdds:
    item: Item
    weight: float
    # None only in a draft with the error circle-price-missing.
    price: int | None
    # Of being among one shop's offers, from 0 to 1.
    probability: float


class CellOdds:
    """Each figure is worked out when it is first asked for. The arrays follow `Weigher.items`."""

    def __init__(self, snapshot: Snapshot, floor: int, biome: Biome, arcane: bool) -> None:
        self.floor, self.biome, self.arcane = floor, biome, arcane
        self._weigher = weigher_of(snapshot)
        self.circle = self._weigher.circle
        self.weights = self._weigher.weights(floor, biome, arcane)
        self.size = int(np.count_nonzero(self.weights))

    @cached_property
    def chances(self) -> Floats:
        return item_chances(self.weights, self.circle.slots)

    @cached_property
    def items(self) -> list[ItemOdds]:
        """The pool, in the export's order."""
        return self.items_at(np.flatnonzero(self.weights))

    def items_at(self, places: Places) -> list[ItemOdds]:
        items = [self._weigher.items[place] for place in places.tolist()]
        return [
            ItemOdds(item, weight, self.circle.price(item, self.floor), chance)
            for item, weight, chance in zip(
                items, self.weights[places].tolist(), self.chances[places].tolist(), strict=True
            )
        ]

    def ranked(self, among: Subject | None = None, most: int | None = None) -> Places:
        """The pool, or only so much of it, likeliest first."""
        places = np.arange(len(self.weights)) if among is None else np.sort(among.places)
        places = places[self.weights[places] > 0]
        if most and most < len(places):
            places = places[self.weights[places] >= np.partition(self.weights[places], -most)[-most]]
        return places[np.argsort(-self.weights[places], kind="stable")][:most]

    def likeliest(self, most: int, among: Subject | None = None) -> list[ItemOdds]:
        return self.items_at(self.ranked(among, most))

    def chance_of_item(self, item: Item) -> float:
        place = self._weigher.place_of.get(item.uid)
        return 0.0 if place is None else float(self.chances[place])

    def chance_of_any(self, subject: Subject) -> float:
        """That one shop holds at least one of the subject's items."""
        weight = float(self.weights[subject.places].sum())
        return chance_of_any(weight, np.delete(self.weights, subject.places), self.circle.slots)

    def offers_of(self, subject: Subject) -> float:
        """How many of a shop's offers are the subject's, on average."""
        return float(self.chances[subject.places].sum())

    @cached_property
    def _prices(self) -> Floats:
        return self._weigher.prices(self.floor)

    def expected_price(self, subject: Subject | None = None) -> float | None:
        """What all of a shop's offers, or the subject's among them, cost on average. None if one has no price."""
        places = np.arange(len(self.weights)) if subject is None else subject.places
        places = places[self.weights[places] > 0]
        total = float(self.chances[places] @ self._prices[places])
        return total if isfinite(total) else None

    @property
    def is_short(self) -> bool:
        """Players see empty slots."""
        return self.size < self.circle.slots

    @property
    def is_thin(self) -> bool:
        """Two shops in a row must repeat an item."""
        return self.size < 2 * self.circle.slots


def cell_odds(snapshot: Snapshot, floor: int, biome_id: str, arcane: bool = False) -> CellOdds:
    """Raises NoSuchShop for a floor or biome that the game does not have."""
    circle = weigher_of(snapshot).circle
    circle.require_floor(floor)
    return CellOdds(snapshot, floor, circle.find_biome(biome_id), arcane)


def chance_within(chance: float, rerolls: int) -> float:
    """In the first shop or any of `rerolls` more, each of which is drawn afresh."""
    return 1.0 if chance >= 1 else min(-expm1((rerolls + 1) * log1p(-chance)), NEARLY_CERTAIN)


def ochl_to_find(circle: Circle, chance: float) -> float | None:
    """What rerolling until it appears costs on average, without its price. None if it never does."""
    if chance <= 0:
        return None
    # Reroll n + 1 is paid with chance (1 - p)^(n + 1); the two geometric series sum to this.
    misses = (1 - chance) / chance
    cost = circle.reroll_base_cost * misses + circle.reroll_cost_step * misses * misses
    return cost if isfinite(cost) else None


def odds_document(cell: CellOdds) -> dict[str, object]:
    """As the command and the API give it."""
    return {
        "items": [
            {"id": odds.item.id, "weight": odds.weight, "price": odds.price, "probability": odds.probability}
            for odds in cell.items
        ],
        "slots": cell.circle.slots,
        "expected_price": cell.expected_price(),
    }
