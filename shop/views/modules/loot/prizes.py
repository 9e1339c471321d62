"""A loot table as players see it: what a try costs, and the rarest things that it gives."""

from collections.abc import Sequence
from dataclasses import replace

from economy.modules.currencies.goods import Good, price_good
from economy.modules.loot.tables import LOOT_TABLES, LootTable
from economy.tables.snapshot import Snapshot
from shop.views.base import Context
from shop.views.wares import Price, chest_of, ware_of

_MOST_PRIZES = 6


def prizes(snapshot: Snapshot, table: LootTable, chances: Sequence[tuple[Good, float]]) -> Context:
    def pricing(game: Snapshot) -> Price | None:
        if (same := game[LOOT_TABLES].find(table.id)) is None:
            return None
        return {good: same.price} if same.price and (good := price_good(same)) else {}

    one_try = ware_of(snapshot, Good(LOOT_TABLES.name, table.id))
    one_try = replace(one_try, face=chest_of(one_try.face))
    return {
        # A drop is earned, not bought, so it is not called free.
        "one_try": one_try.priced(snapshot, pricing) if table.price or table.kind == "roulette" else None,
        "prizes": [(ware_of(snapshot, good), chance) for good, chance in chances[:_MOST_PRIZES]],
    }
