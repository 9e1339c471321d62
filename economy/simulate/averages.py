"""What stands beside personas and targets in the grid. Plain arithmetic: a save never waits for a simulation."""

from economy.consequences import Figures, derived
from economy.messages import Message
from economy.schema.players import PERSONAS, TARGETS
from economy.schema.shop import MATERIAL_PRICES
from economy.simulate.targets import wish
from economy.snapshot import Snapshot


@derived(Message("Ochl brought home a run"))
def persona_ochl(snapshot: Snapshot) -> Figures:
    return {
        row.uid: row.ochl_per_clear * row.clear_percent * (100 - row.circle_percent) / 100**2
        for row in snapshot[PERSONAS]
    }


@derived(Message("Gold from materials a run"), decimals=1)
def persona_gold(snapshot: Snapshot) -> Figures:
    prices = {row.star: row.gold for row in snapshot[MATERIAL_PRICES]}
    return {
        row.uid: sum(count * prices.get(star, 0) for star, count in row.materials_per_run.items())
        * row.sold_percent
        / 100
        for row in snapshot[PERSONAS]
    }


@derived(Message("Meaning"), decimals=None)
def target_wishes(snapshot: Snapshot) -> Figures:
    return {row.uid: wish(row) for row in snapshot[TARGETS]}
