"""The general store, grown to the size of a real game. The same on every run."""

import random
from collections.abc import Iterator

from bench.harness import made_up_items
from economy.changes import Add
from shop.actions.edit import apply_edits
from shop.actions.samples import load_sample
from shop.models import Door, Draft

SAMPLE = "general-store"
_ITEMS, _OFFERS = 5_000, 5_000
_LOOT_TABLES, _ENTRIES_EACH = 1_000, 20
_TRACKS, _LEVELS_EACH = 500, 100


def large_game() -> Draft:
    draft = load_sample(SAMPLE, slug="large")
    apply_edits(draft, list(_rows()), author=None, door=Door.SETUP)
    return draft


def _rows() -> Iterator[Add]:
    pick, items = random.Random(1), made_up_items(_ITEMS)
    ids = [item["id"] for item in items]
    yield from (Add("items", item) for item in items)
    for number in range(_OFFERS):
        sold = {"category": "equipment", "item": pick.choice(ids), "amount": 1}
        price = {"price_currency": pick.choice(["gold", "diamond"]), "price": pick.randint(10, 9_000)}
        yield Add("merchant_offers", {"id": f"offer{number:04}", **sold, **price})
    for name in (f"chest{number:04}" for number in range(_LOOT_TABLES)):
        yield Add("loot_tables", {"id": name, "name": name, "kind": "drop"})
        for slot, item in enumerate(pick.sample(ids, _ENTRIES_EACH), 1):
            yield Add("loot_entries", {"loot_table": name, "slot": slot, "item": item, "weight": pick.randint(1, 100)})
    for name in (f"skill{number:03}" for number in range(_TRACKS)):
        formulas = {"cost_formula": "table", "effect_formula": "table", "start_level": 0, "top_level": _LEVELS_EACH - 1}
        yield Add("upgrade_tracks", {"id": name, "name": name, "currency": "gold", **formulas})
        for level in range(_LEVELS_EACH):
            cost = 1_000 * level or None
            yield Add("upgrade_levels", {"track": name, "level": level, "cost": cost, "effect": level + 1})
