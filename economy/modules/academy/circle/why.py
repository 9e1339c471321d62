"""Why an item weighs what it does on one floor and biome, or why it is left out."""

from collections.abc import Iterator
from dataclasses import dataclass

from economy.checks import Place
from economy.modules.academy.catalog import catalog_of
from economy.modules.academy.circle.offers import circle_terms, last_floor
from economy.modules.academy.tables import BIOME_WEIGHTS, BIOMES, FLOOR_WEIGHTS, TIERS, Biome
from economy.modules.items.tables import ITEMS, Item
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import name_of


@dataclass(frozen=True)
class Factor:
    label: Message
    source: Place
    value: int
    is_percent: bool = False


@dataclass(frozen=True)
class Obstacle:
    reason: Message
    source: Place


def factors_of(snapshot: Snapshot, item: Item, floor: int, biome: Biome, arcane: bool) -> Iterator[Factor]:
    """In the order in which they are multiplied. The item's own weight is first."""
    circle, tags = circle_terms(snapshot), catalog_of(snapshot).biome_tags(item)
    yield Factor(Message("The item's own weight"), Place(ITEMS, item, "weight"), item.weight)
    if band_row := circle.band(floor).get(item.tier):
        label = Message("Tier {tier} in the band from floor {floor}", tier=item.tier, floor=band_row.from_floor)
    else:
        label = Message("Tier {tier} has no floor weight on floor {floor}", tier=item.tier, floor=floor)
    yield Factor(label, Place(FLOOR_WEIGHTS, band_row, "weight"), band_row.weight if band_row else 0)
    for row in circle.biome_rows(biome):
        if row.tag.lower() in tags:
            label = Message("“{tag}” in the biome {biome}", tag=row.tag, biome=name_of(biome))
            yield Factor(label, Place(BIOME_WEIGHTS, row, "percent"), row.percent, is_percent=True)
    if arcane:
        source = Place(TIERS, snapshot[TIERS].find(item.tier), "arcane_percent")
        yield Factor(Message("Tier {tier} with arcane", tier=item.tier), source, circle.arcane_percent(item.tier), True)


def running_weights(factors: list[Factor]) -> list[float]:
    """The weight after each factor."""
    weights = [1.0]
    for factor in factors:
        weights.append(weights[-1] * factor.value / (100 if factor.is_percent else 1))
    return weights[1:]


def obstacles_to(snapshot: Snapshot, item: Item, floor: int, biome: Biome, arcane: bool) -> Iterator[Obstacle]:
    """Every reason why the item is not in this pool."""
    if forbidden := catalog_of(snapshot).why_forbidden(item):
        yield Obstacle(Message("The circle never sells it: {why}.", why=forbidden), Place(ITEMS, item, "category"))
    if not item.shop_pool:
        yield Obstacle(Message("Shop pool is turned off for it."), Place(ITEMS, item, "shop_pool"))
    if floor < item.min_floor:
        yield Obstacle(Message("Its first floor is {floor}.", floor=item.min_floor), Place(ITEMS, item, "min_floor"))
    if floor > last_floor(item):
        yield Obstacle(Message("Its last floor is {floor}.", floor=item.max_floor), Place(ITEMS, item, "max_floor"))
    for factor in factors_of(snapshot, item, floor, biome, arcane):
        if not factor.value:
            yield Obstacle(Message("{factor}: this makes its weight 0.", factor=factor.label), factor.source)


def place_that_offers(snapshot: Snapshot, item: Item, floor: int, biome: Biome) -> tuple[int, Biome] | None:
    """This floor and biome if they can offer the item; else the nearest floor, and the first biome, that can."""
    circle, tags = circle_terms(snapshot), catalog_of(snapshot).biome_tags(item)
    first, last = circle.floor_limits(item)
    floors = [each for each in range(first, last + 1) if (row := circle.band(each).get(item.tier)) and row.weight]
    for place in (biome, *snapshot[BIOMES]):
        if floors and all(row.percent for row in circle.biome_rows(place) if row.tag.lower() in tags):
            return min(floors, key=lambda each: abs(each - floor)), place
    return None
