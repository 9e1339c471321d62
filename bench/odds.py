"""The exact odds against a NumPy simulation of a million shops from the same pool."""

import random
from functools import partial

import numpy as np

from bench.harness import made_up_items, report, seconds
from economy.changes import Add, plan_edits
from economy.modules import built_in_schema
from economy.modules.academy.circle.draw_odds import Floats, item_chances
from economy.modules.academy.circle.tower import odds_map
from economy.modules.academy.tables import SETTINGS
from economy.tables.snapshot import Snapshot

SHOPS, SLOTS, DISTINCT_WEIGHTS = 1_000_000, 4, 200
FLOORS, BIOMES, BANDS = 50, 8, 10
# Shops drawn at a time: arrays of this size stay in the processor's cache.
_BATCH = 20_000


def simulate(weights: Floats, slots: int, shops: int) -> Floats:
    """Cumulative weights and searchsorted; only the draws that repeat an earlier slot are drawn again."""
    generator = np.random.default_rng(1)
    cumulative = np.cumsum(weights)
    cumulative /= cumulative[-1]
    counts = np.zeros(len(weights))
    for start in range(0, shops, _BATCH):
        drawn = np.empty((slots, min(_BATCH, shops - start)), np.intp)
        for slot, row in enumerate(drawn):
            row[:] = np.searchsorted(cumulative, generator.random(len(row)), side="right")
            again = np.flatnonzero((drawn[:slot] == row).any(axis=0))
            while len(again):
                row[again] = np.searchsorted(cumulative, generator.random(len(again)), side="right")
                again = again[(drawn[:slot, again] == row[again]).any(axis=0)]
        counts += np.bincount(drawn.ravel(), minlength=len(weights))
    return counts / shops


def tower(item_count: int, scattered: bool = False) -> Snapshot:
    """Every band and every biome has weights of its own, so that no two of their pools are alike.

    `scattered` starts an item on each floor, so that no two floors are alike either.
    """
    pick = random.Random(1)
    items = [values | {"shop_pool": True} for values in made_up_items(item_count)]
    if scattered:
        items[:FLOORS] = [values | {"min_floor": floor} for floor, values in enumerate(items[:FLOORS], 1)]
    settings = {str(row["key"]): row["value"] for row in SETTINGS.permanent_rows}
    tags = ["fire", "frost", "nature", "poison", "metal", "magic", "blade", "ranged", "healing"]
    edits = [
        *(Add("settings", {"key": key, "value": value}) for key, value in (settings | {"floorCount": FLOORS}).items()),
        *(Add("items", values) for values in items),
        *(Add("biomes", {"id": f"biome{number}", "name": "Biome"}) for number in range(BIOMES)),
        *(
            Add("biome_weights", {"biome": f"biome{number}", "tag": tag, "percent": pick.randint(25, 400)})
            for number in range(BIOMES)
            for tag in pick.sample(tags, 4)
        ),
        *(
            Add("floor_weights", {"from_floor": floor, "tier": tier, "weight": pick.randint(1, 100)})
            for floor in range(1, FLOORS + 1, FLOORS // BANDS)
            for tier in (1, 2, 3)
        ),
    ]
    return plan_edits(Snapshot.of(built_in_schema()), edits).after


def whole_map(snapshot: Snapshot) -> list[Floats]:
    """Every item's chance in every pool. A new snapshot of the same rows has nothing worked out yet."""
    return [cell.chances for _, cells in odds_map(snapshot.with_rows({})) for cell in cells]


def run() -> None:
    for count, one_pool_target, map_target in ((1_000, 100, 1), (10_000, None, None)):
        weights = np.random.default_rng(1).permutation(np.arange(count) % DISTINCT_WEIGHTS + 1.0)
        baseline = seconds(partial(simulate, weights, SLOTS, SHOPS))
        exact = seconds(partial(item_chances, weights, SLOTS), repeat=51)
        report(f"{count:,} items, one pool, against {SHOPS:,} simulated shops", exact, baseline, one_pool_target)
        error = np.abs(simulate(weights, SLOTS, SHOPS) / item_chances(weights, SLOTS) - 1)
        print(f"  the simulation is off by {np.median(error):.1%} for the median item, and by up to {error.max():.0%}")
        for snapshot, target in ((tower(count), map_target), (tower(count, scattered=True), None)):
            name = f"{count:,} items, {FLOORS} floors × {BIOMES} biomes ({len(whole_map(snapshot))} different pools)"
            report(f"{name}, against that simulation", seconds(partial(whole_map, snapshot)), baseline, target)
