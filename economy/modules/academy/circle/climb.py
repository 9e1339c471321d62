"""The chance of meeting something at least once on the way up the tower."""

from collections.abc import Sequence
from dataclasses import dataclass

from economy.modules.academy.circle.cell import CellOdds, chance_within
from economy.modules.academy.circle.draw_odds import NEARLY_CERTAIN
from economy.modules.academy.circle.offers import circle_of
from economy.modules.academy.circle.subjects import Subject
from economy.modules.academy.circle.tower import require_bearable, spans_within
from economy.modules.academy.circle.weights import NoOdds
from economy.modules.academy.tables import BIOMES, Biome, setting
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message


@dataclass(frozen=True)
class Leg:
    floors: range
    biome: Biome
    # On each of its floors.
    rerolls: int = 0
    arcane: bool = False


@dataclass(frozen=True)
class Stop:
    floor: int
    leg: Leg
    in_one_shop: float
    with_rerolls: float
    # On this floor or an earlier one.
    so_far: float
    # For a player who uses every reroll up to here.
    ochl_so_far: int


def even_route(snapshot: Snapshot) -> list[Leg]:
    """The whole tower, shared out among the biomes."""
    top = setting(snapshot, "floorCount")
    biomes = list(snapshot[BIOMES])[:top]
    return [
        Leg(range(1 + top * index // len(biomes), 1 + top * (index + 1) // len(biomes)), biome)
        for index, biome in enumerate(biomes)
    ]


def climb(snapshot: Snapshot, subject: Subject, route: Sequence[Leg]) -> list[Stop]:
    """A stop for each floor, from the lowest. Every shop and reroll is drawn independently."""
    circle, visited = circle_of(snapshot), set[int]()
    for leg in route:
        # The same seed gives the same shop there again, so it would not be a second chance.
        if twice := visited.intersection(leg.floors):
            raise NoOdds(Message("Floor {floor} is in two legs. A climb passes each floor once.", floor=min(twice)))
        visited.update(leg.floors)
    parts = [(leg, span) for leg in route for span in spans_within(snapshot, leg.floors)]
    require_bearable(snapshot, len(parts))
    stops, so_far, ochl = [], 0.0, 0
    for leg, span in sorted(parts, key=lambda part: part[1].start):
        chance = CellOdds(snapshot, span.start, leg.biome, leg.arcane).chance_of_any(subject)
        here = chance_within(chance, leg.rerolls)
        for floor in span:
            so_far = 1.0 if max(so_far, here) >= 1 else min(so_far + (1 - so_far) * here, NEARLY_CERTAIN)
            ochl += circle.rerolls_cost(leg.rerolls)
            stops.append(Stop(floor, leg, chance, here, so_far, ochl))
    return stops
