"""One floor and biome in two snapshots, side by side."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from economy.modules.academy.circle.cell import CellOdds
from economy.modules.academy.circle.subjects import Subject, find_group
from economy.modules.academy.circle.weights import weigher_of
from economy.modules.academy.tables import Biome
from economy.modules.items.tables import Item
from economy.tables.snapshot import Snapshot
from economy.text.messages import Wording


@dataclass(frozen=True)
class Shift:
    about: Item | Wording
    before: float
    after: float

    @property
    def change(self) -> float:
        return self.after - self.before


class Comparison:
    def __init__(self, before: Snapshot, after: Snapshot, floor: int, biome: Biome, arcane: bool) -> None:
        """`biome` is the later snapshot's. Raises NoSuchShop if the earlier one has none with its id."""
        self._earlier, self._later = before, after
        self.before = CellOdds(before, floor, weigher_of(before).circle.find_biome(biome.id), arcane)
        self.after = CellOdds(after, floor, biome, arcane)

    def of_item(self, item: Item) -> Shift:
        return Shift(item, self.before.chance_of_item(item), self.after.chance_of_item(item))

    def of_group(self, group: Subject) -> Shift:
        """The chance of at least one. `group` is the later snapshot's."""
        earlier = find_group(self._earlier, group.key)
        return Shift(group.label, self.before.chance_of_any(earlier) if earlier else 0, self.after.chance_of_any(group))

    @cached_property
    def items(self) -> list[Item]:
        """The later snapshot's items that are in either pool, the likeliest before the change first."""
        places = weigher_of(self._earlier).place_of
        items = weigher_of(self._later).items
        earlier = np.append(self.before.chances, 0)[[places.get(item.uid, -1) for item in items]]
        present = np.flatnonzero((earlier > 0) | (self.after.weights > 0))
        return [items[place] for place in present[np.argsort(-earlier[present], kind="stable")].tolist()]
