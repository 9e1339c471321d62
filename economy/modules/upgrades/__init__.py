"""Upgrade tracks: what each level costs and what it does."""

from economy.checks.changed_curves import Curves
from economy.checks.impact import Impact
from economy.export.constants import FirstVersion, SecondFormat
from economy.export.csharp.runtime import CSharpRuntime
from economy.export.runtime_part import Runtime
from economy.modules.currencies.uses import Prices
from economy.modules.upgrades import charts, derived, flows, impact, rules
from economy.modules.upgrades.codes import CODES
from economy.modules.upgrades.function_reads import READS
from economy.modules.upgrades.prices import dearest_levels
from economy.modules.upgrades.purchases import has_further_costs
from economy.modules.upgrades.tables import UPGRADE_COSTS, UPGRADE_LEVELS, UPGRADE_TRACKS
from economy.modules.upgrades.vectors import VECTORS
from economy.tables.module import Module
from economy.text.messages import Message

MODULE = Module(
    "upgrades",
    Message("Upgrades"),
    Message("Cost and effect by level, from a formula or a table, with growth rates side by side."),
    tables=(UPGRADE_TRACKS, UPGRADE_LEVELS, UPGRADE_COSTS),
    parts=(
        *derived.GRIDS,
        rules.RULES,
        CODES,
        READS,
        flows.FLOWS,
        Impact({Message("Upgrade tracks"): impact.tracks}, rank=1),
        Curves(charts.changed_tracks),
        FirstVersion((UPGRADE_TRACKS, UPGRADE_LEVELS)),
        SecondFormat(has_further_costs),
        Runtime(
            "Upgrade",
            ("modules/currencies/goods.ts", "modules/currencies/holdings.ts", "modules/upgrades/runtime.ts"),
            "upgradeTrack upgradeCost upgradeTotalCost upgradeEffect affordableUpgrades upgradeCosts buyUpgrade",
        ),
        CSharpRuntime(
            (
                "modules/currencies/Goods.cs",
                "modules/currencies/Holdings.cs",
                "modules/upgrades/LevelPrice.cs",
                "modules/upgrades/Runtime.cs",
                "modules/upgrades/Purchases.cs",
            )
        ),
        VECTORS,
        Prices(dearest_levels),
    ),
    needs=("currencies",),
    aliases=("업그레이드", "강화"),
)
