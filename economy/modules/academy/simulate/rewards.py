"""What one clear yields to a designer who plays the hub by hand."""

from random import Random

from economy.modules.academy.catalog import is_material
from economy.modules.academy.simulate.luck import FACES, count_by_roll, ochl_by_roll
from economy.modules.academy.simulate.tables import Persona
from economy.modules.academy.tables import setting
from economy.modules.items.tables import ITEMS
from economy.tables.snapshot import Snapshot


def rewards_of_clear(snapshot: Snapshot, persona: Persona | None, seed: int) -> tuple[int, list[tuple[str, int]]]:
    """Ochl and (id, qty) of materials, rolled as for this persona. Without one, just `firstChapterSpill`."""
    if persona is None:
        return setting(snapshot, "firstChapterSpill"), []
    luck = Random(seed)
    ochl = int(ochl_by_roll(persona.ochl_per_clear, persona.ochl_spread, 100)[luck.randrange(FACES)])
    materials = [item for item in snapshot[ITEMS] if is_material(item)]
    loot = []
    for star, mean in persona.materials_per_run.items():
        kinds = [item.id for item in materials if item.tier == star]
        if kinds and (count := int(count_by_roll(mean)[luck.randrange(FACES)])):
            loot.append((luck.choice(kinds), count))
    return ochl, loot
