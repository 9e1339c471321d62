"""Loot tables and roulettes: the seeded roll, its exact odds, and the tries that a drop takes."""

from economy.checks.changed_curves import Curves
from economy.checks.impact import Impact
from economy.export.constants import FirstVersion, SecondFormat
from economy.export.csharp.runtime import CSharpRuntime
from economy.export.runtime_part import Runtime
from economy.modules.loot import derived, flows, impact, rules
from economy.modules.loot.codes import CODES
from economy.modules.loot.function_reads import READS
from economy.modules.loot.tables import LOOT_COUPONS, LOOT_ENTRIES, LOOT_TABLES, NEVER_DROPS
from economy.modules.loot.vectors import VECTORS
from economy.modules.loot.wheels import has_decimal_weights
from economy.tables.module import Module
from economy.text.messages import Message

MODULE = Module(
    "loot",
    Message("Loot"),
    Message("Drops and roulettes, with nesting, coupons and pity, and their exact odds."),
    tables=(LOOT_TABLES, LOOT_ENTRIES, LOOT_COUPONS, NEVER_DROPS),
    parts=(
        *derived.GRIDS,
        Curves(derived.changed_jackpots, instead_of=derived.jackpots_chart),
        rules.RULES,
        CODES,
        READS,
        flows.FLOWS,
        flows.ROLLS,
        Impact({Message("Loot tables"): impact.tables, Message("Guaranteed coupons"): impact.coupons}),
        SecondFormat(has_decimal_weights),
        FirstVersion((LOOT_TABLES, LOOT_ENTRIES, LOOT_COUPONS, NEVER_DROPS)),
        Runtime(
            "Loot",
            ("maths/scramble.ts", "maths/rng.ts", "modules/currencies/goods.ts", "modules/loot/runtime.ts"),
            "rollLoot lootOdds",
        ),
        CSharpRuntime(("maths/Rng.cs", "modules/currencies/Goods.cs", "modules/loot/Runtime.cs")),
        VECTORS,
    ),
    needs=("currencies", "items"),
    aliases=("전리품",),
)
