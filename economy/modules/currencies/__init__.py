"""What players pay with, and how much of it they can hold."""

from economy.checks.impact import Impact
from economy.export.constants import FirstVersion
from economy.export.csharp.runtime import CSharpRuntime
from economy.export.runtime_part import Runtime
from economy.flows.impact import IMPACT as FLOWS_IMPACT
from economy.modules.currencies import derived, impact, rules
from economy.modules.currencies.codes import CODES
from economy.modules.currencies.faces import currency_face
from economy.modules.currencies.function_reads import READS
from economy.modules.currencies.tables import CURRENCIES
from economy.modules.currencies.vectors import VECTORS
from economy.tables.faces import Faces
from economy.tables.module import Module
from economy.text.messages import Message

MODULE = Module(
    "currencies",
    Message("Currencies"),
    Message("What players pay with: each currency's maximum, and what happens above it."),
    tables=(CURRENCIES,),
    parts=(
        *derived.GRIDS,
        rules.RULES,
        CODES,
        READS,
        Faces(CURRENCIES.name, currency_face),
        Impact({Message("Currencies"): impact.currencies}, rank=1),
        FLOWS_IMPACT,
        FirstVersion((CURRENCIES,)),
        Runtime(
            "Currency", ("modules/currencies/runtime.ts",), "currencyMaximum addCurrency spendCurrency claimMailbox"
        ),
        CSharpRuntime(("modules/currencies/Runtime.cs",)),
        VECTORS,
    ),
    aliases=("화폐", "재화"),
)
