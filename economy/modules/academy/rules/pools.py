"""Rules that look at every floor of every biome. They run on each save, so they count instead of building pools."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from economy.changes import Add, Update
from economy.checks import Finding, Mend, Place, Severity
from economy.modules.academy.catalog import catalog_of
from economy.modules.academy.circle.offers import CircleTerms, circle_terms, floors_within
from economy.modules.academy.pool_items import pool_by_tier, pool_by_uid
from economy.modules.academy.tables import BIOMES, FLOOR_WEIGHTS, Biome, setting
from economy.modules.items.tables import ITEMS, Item
from economy.tables.caching import cached
from economy.tables.row_caching import grouped, per_row
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural
from economy.text.names import mention


class _Reach(NamedTuple):
    """All that decides where an item with some weight can appear."""

    tier: int
    first_floor: int
    last_floor: int
    # Its tags that some biome weighs at 0%.
    barred_by: tuple[str, ...]


def _barred_tags(circle: CircleTerms, biome: Biome) -> frozenset[str]:
    return frozenset(row.tag.lower() for row in circle.biome_rows(biome) if row.percent == 0)


@cached
def _barred_anywhere(snapshot: Snapshot) -> frozenset[str]:
    return frozenset(tag for biome in snapshot[BIOMES] for tag in _barred_tags(circle_terms(snapshot), biome))


@cached
def _top_floor(snapshot: Snapshot) -> int:
    return setting(snapshot, "floorCount")


@grouped(ITEMS)
def _items_by_reach(snapshot: Snapshot, item: Item) -> Iterator[_Reach]:
    catalog, barred = catalog_of(snapshot), _barred_anywhere(snapshot)
    if item.weight and catalog.in_pool(item):
        barred_by = sorted(barred & catalog.biome_tags(item)) if barred else ()
        yield _Reach(item.tier, *floors_within(item, _top_floor(snapshot)), tuple(barred_by))


@cached
def _weighted_tiers_by_floor(snapshot: Snapshot) -> dict[int, list[int]]:
    circle = circle_terms(snapshot)
    return {
        floor: [tier for tier, row in circle.band(floor).items() if row.weight]
        for floor in range(1, circle.floor_count + 1)
    }


def _pool_sizes(snapshot: Snapshot, barred: frozenset[str]) -> list[tuple[int, int, int]]:
    """(floor, items in its pool, items in its arcane pool) for a biome that bars these tags."""
    circle = circle_terms(snapshot)
    steps: dict[int, list[int]] = defaultdict(lambda: [0] * (circle.floor_count + 2))
    for reach, items in _items_by_reach(snapshot).items():
        if reach.first_floor <= reach.last_floor and barred.isdisjoint(reach.barred_by):
            steps[reach.tier][reach.first_floor] += len(items)
            steps[reach.tier][reach.last_floor + 1] -= len(items)
    counts = {tier: list(accumulate(tier_steps)) for tier, tier_steps in steps.items()}
    return [
        (
            floor,
            sum(counts[tier][floor] for tier in tiers if tier in counts),
            sum(counts[tier][floor] for tier in tiers if tier in counts and circle.arcane_percent(tier)),
        )
        for floor, tiers in _weighted_tiers_by_floor(snapshot).items()
    ]


def too_small(snapshot: Snapshot) -> Iterator[Finding]:
    circle = circle_terms(snapshot)
    if not snapshot[BIOMES]:
        yield Finding(
            "pool-too-small",
            Severity.ERROR,
            Place(BIOMES),
            Message("There is no biome."),
            Message("The summon circle could offer players nothing."),
            Message("Add a biome."),
        )
    mend = _first_floor_weights(snapshot) if pool_by_uid(snapshot) else _first_pool(snapshot)
    barred_tags = {biome.uid: _barred_tags(circle, biome) for biome in snapshot[BIOMES]}
    sizes = {barred: _pool_sizes(snapshot, barred) for barred in set(barred_tags.values())}
    for biome in snapshot[BIOMES]:
        for short, run in groupby(sizes[barred_tags[biome.uid]], key=lambda size: size[2] < circle.slots):
            if short:
                floors = list(run)
                yield _too_small(biome, circle.slots, floors, _how_to_fill(snapshot, floors[0][0]), mend)


def _how_to_fill(snapshot: Snapshot, floor: int) -> Message:
    if not pool_by_uid(snapshot):
        return Message("No item is in the pool yet. Tick Shop pool in Items.")
    if not _weighted_tiers_by_floor(snapshot)[floor]:
        return Message("No tier has a weight on floor {floor}. Add a row to Floor weights.", floor=floor)
    return Message("Put more items in the pool, widen their floors, or raise a weight that is 0.")


def _first_pool(snapshot: Snapshot) -> Mend | None:
    allowed = (item for item in snapshot[ITEMS] if catalog_of(snapshot).why_forbidden(item) is None)
    edits = tuple(Update(ITEMS.name, item.uid, {"shop_pool": True}) for item in allowed)
    return Mend(Message("Put all that may be sold in the pool"), edits) if edits else None


def _first_floor_weights(snapshot: Snapshot) -> Mend | None:
    """For a new game, whose pool is empty only because it has no floor weights yet."""
    if snapshot[FLOOR_WEIGHTS] or not (tiers := sorted(pool_by_tier(snapshot))):
        return None
    rows = ({"from_floor": 1, "tier": tier, "weight": 100, "source": "placeholder"} for tier in tiers)
    return Mend(Message("Weigh every tier alike"), tuple(Add(FLOOR_WEIGHTS.name, row) for row in rows))


def _too_small(
    biome: Biome, slots: int, run: list[tuple[int, int, int]], advice: Message, mend: Mend | None
) -> Finding:
    first, last = run[0][0], run[-1][0]
    floors = (
        Message("floor {floor}", floor=first)
        if first == last
        else Message("floors {first}–{last}", first=first, last=last)
    )
    fewest = min(size for _, size, _ in run)
    if fewest >= slots:
        floors, fewest = Message("{floors} with arcane", floors=floors), min(size for _, _, size in run)
    return Finding(
        "pool-too-small",
        Severity.ERROR,
        Place(BIOMES, biome, "id"),
        Plural(
            "In {biome}, on {floors}, the pool falls to {size} for {count} slot.",
            "In {biome}, on {floors}, the pool falls to {size} for {count} slots.",
            biome=mention(biome),
            floors=floors,
            size=fewest,
            count=slots,
        ),
        Message("Players would see empty slots."),
        advice,
        evidence=(last, fewest, slots),
        mend=mend,
        variant=str(first),
    )


def _why_out_of_reach(snapshot: Snapshot, reach: _Reach) -> tuple[str, Message] | None:
    """(column, why)."""
    tiers_by_floor = _weighted_tiers_by_floor(snapshot)
    if reach.first_floor > reach.last_floor:
        return "min_floor", Message("its floor range holds no floor of the tower")
    if not any(reach.tier in tiers_by_floor[floor] for floor in range(reach.first_floor, reach.last_floor + 1)):
        return "tier", Message("tier {tier} has no floor weight on its floors", tier=reach.tier)
    bars = (_barred_tags(circle_terms(snapshot), biome) for biome in snapshot[BIOMES])
    if snapshot[BIOMES] and all(barred.intersection(reach.barred_by) for barred in bars):
        return "tags", Message("every biome weighs one of its tags at 0%")
    return None


@per_row(ITEMS)
def _weightless(snapshot: Snapshot, item: Item) -> Item | None:
    return item if not item.weight and catalog_of(snapshot).in_pool(item) else None


def items_never_offered(snapshot: Snapshot) -> Iterator[Finding]:
    causes = [(item, "weight", Message("its weight is 0")) for item in _weightless(snapshot).values()]
    for reach, items in _items_by_reach(snapshot).items():
        if cause := _why_out_of_reach(snapshot, reach):
            causes += [(item, *cause) for item in items]
    for item, column, why in sorted(causes, key=lambda cause: ITEMS.key_of(cause[0])):
        yield Finding(
            "item-never-offered",
            Severity.WARNING,
            Place(ITEMS, item, column),
            Message("{item} is in the pool, but {why}.", item=mention(item), why=why),
            Message("No player will ever be offered it."),
            Message("Give it a weight above 0 on some floor and biome, or turn Shop pool off."),
            evidence=(item.weight, item.tier, item.min_floor, item.max_floor, item.tags),
        )
