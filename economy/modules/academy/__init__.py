"""The academy's hub shop and summon circle."""

from economy.modules.academy import derived, export, flows, impact, rules, tables
from economy.modules.academy.codes import CODES
from economy.modules.academy.function_reads import READS
from economy.modules.academy.impact.gold import resold_items
from economy.modules.academy.simulate.derived import GRIDS as PLAYER_GRIDS
from economy.modules.academy.simulate.tables import PERSONAS, TARGETS
from economy.modules.academy.vectors import VECTORS
from economy.modules.items.impact import ItemEffects
from economy.tables.module import Module
from economy.text.messages import Message

MODULE = Module(
    tables.NAME,
    Message("Shop"),
    Message("The hub's gold and Ochl tabs, the summon circle, and simulated players."),
    tables=(
        tables.GOLD_PRICES,
        tables.MATERIAL_PRICES,
        tables.GEAR_PRICES,
        tables.SCRAP_PRICES,
        tables.WIDER_BASICS,
        tables.WALLET_LADDER,
        tables.WALLET_MIGRATIONS,
        tables.CARRIAGE_PASSES,
        tables.BIOMES,
        tables.BIOME_WEIGHTS,
        tables.FLOOR_WEIGHTS,
        tables.TIERS,
        tables.SETTINGS,
        PERSONAS,
        TARGETS,
    ),
    parts=(
        *derived.GRIDS,
        *PLAYER_GRIDS,
        derived.TIER_PRICE,
        rules.RULES,
        CODES,
        READS,
        flows.FLOWS,
        flows.CURRENCIES,
        impact.IMPACT,
        ItemEffects(resold_items, ("shop_pool", "weight", "min_floor", "max_floor", "circle_price")),
        export.LOOK_UPS,
        export.FIRST_VERSION,
        export.SECOND_FORMAT,
        export.RUNTIME,
        export.CSHARP_RUNTIME,
        VECTORS,
    ),
    needs=("items",),
    on_by_default=True,
    aliases=("상점",),
)
