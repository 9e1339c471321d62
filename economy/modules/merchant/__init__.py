"""The merchant: purchases within their limits, and loops of trades that make a profit."""

from economy.checks.impact import Impact
from economy.export.runtimes import Runtime
from economy.modules.merchant import derived, impact, rules
from economy.modules.merchant.tables import MERCHANT_CATEGORIES, MERCHANT_OFFERS
from economy.tables.module import Module
from economy.text.messages import Message

MODULE = Module(
    "merchant",
    Message("Merchant"),
    Message("Offers by category, in any currency, with purchase limits."),
    tables=(
        MERCHANT_CATEGORIES,
        MERCHANT_OFFERS,
    ),
    parts=(
        *derived.GRIDS,
        rules.RULES,
        rules.WARNING_TITLES,
        Impact({Message("Merchant"): impact.merchant}),
        Runtime("Merchant", ("goods.ts", "merchant.ts")),
    ),
    needs=("currencies", "items"),
    aliases=("상인",),
)
