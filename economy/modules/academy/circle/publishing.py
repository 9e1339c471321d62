"""The odds as a table for players. Neighbouring floors with the same odds are folded together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from economy.modules.academy.circle.cell import CellOdds
from economy.modules.academy.circle.tower import require_bearable, spans_within
from economy.modules.academy.tables import BIOMES, Biome
from economy.tables.snapshot import Snapshot
from economy.text.chances import five_digits


@dataclass(frozen=True)
class Section:
    floors: range
    cell: CellOdds

    def percentages(self) -> Iterator[tuple[int, str]]:
        """Each offered item's place in `cell.circle.items` and its chance as it is published, likeliest first."""
        places = self.cell.ranked()
        # Many items share a chance, and wording one is the slow part.
        chances, which = np.unique(self.cell.chances[places], return_inverse=True)
        worded = np.array([five_digits(chance) for chance in chances.tolist()], object)
        return zip(places.tolist(), worded[which].tolist(), strict=True)


def sections_of(snapshot: Snapshot, floors: range | None = None, biome: Biome | None = None) -> list[Section]:
    """By biome, then ordinary before arcane, then by floor."""
    spans, biomes = spans_within(snapshot, floors), [biome] if biome else list(snapshot[BIOMES])
    require_bearable(snapshot, 2 * len(spans) * len(biomes))
    return [
        section for each in biomes for arcane in (False, True) for section in _folded(snapshot, spans, each, arcane)
    ]


def _folded(snapshot: Snapshot, spans: Sequence[range], biome: Biome, arcane: bool) -> Iterator[Section]:
    run = None
    for span in spans:
        cell = CellOdds(snapshot, span.start, biome, arcane)
        # Chances, not weights: a band that doubles every weight changes nothing for players.
        if run and np.allclose(run.cell.chances, cell.chances, rtol=1e-10, atol=0):
            run = Section(range(run.floors.start, span.stop), run.cell)
            continue
        if run:
            yield run
        run = Section(span, cell)
    if run:
        yield run
