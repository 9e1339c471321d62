"""What brings in an idle game's income."""

from economy.checks.changed_curves import Curves
from economy.checks.impact import Impact
from economy.export.constants import FirstVersion
from economy.export.csharp.runtime import CSharpRuntime
from economy.export.runtime_part import Runtime
from economy.modules.currencies.uses import Prices
from economy.modules.earners import charts, derived, flows, impact, rules
from economy.modules.earners.codes import CODES
from economy.modules.earners.earning import earner_prices, scaled_tracks
from economy.modules.earners.function_reads import READS
from economy.modules.earners.tables import EARNERS
from economy.modules.earners.vectors import VECTORS
from economy.modules.upgrades.prices import TrackUsers
from economy.tables.module import Module
from economy.text.messages import Message

MODULE = Module(
    "earners",
    Message("Earners"),
    Message("Idle income: payback times, prestige and ad multipliers, and when to upgrade or save."),
    tables=(EARNERS,),
    parts=(
        *derived.GRIDS,
        Curves(charts.changed_incomes, instead_of=charts.income_chart),
        rules.RULES,
        CODES,
        READS,
        flows.FLOWS,
        Impact({Message("Earners"): impact.earners}, rank=1),
        FirstVersion((EARNERS,)),
        Runtime(
            "Earner",
            ("modules/earners/runtime.ts",),
            "earnerPrice earnerIncome earnerUpgradePreview "
            "affordableEarnerUpgrades earnerUpgradeCosts buyEarnerUpgrade nextEarner upgradeOrSave",
        ),
        CSharpRuntime(("modules/earners/Runtime.cs",)),
        VECTORS,
        Prices(earner_prices),
        TrackUsers(scaled_tracks),
    ),
    needs=("upgrades",),
    aliases=("수입원",),
)
