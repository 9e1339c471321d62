"""The merchant: purchases within their limits."""

from economy.checks.impact import Impact
from economy.export.constants import FirstVersion, SecondFormat
from economy.export.csharp.runtime import CSharpRuntime
from economy.export.runtime_part import Runtime
from economy.modules.merchant import derived, flows, impact, pack_impact, rules
from economy.modules.merchant.codes import CODES
from economy.modules.merchant.function_reads import READS
from economy.modules.merchant.tables import (
    MERCHANT_CATEGORIES,
    MERCHANT_OFFERS,
    MERCHANT_PRODUCT_PRICES,
    MERCHANT_PRODUCTS,
    OFFER_LINES,
)
from economy.modules.merchant.vectors import VECTORS
from economy.tables.module import Module
from economy.text.messages import Message

MODULE = Module(
    "merchant",
    Message("Merchant"),
    Message("Offers, bundles, recipes and packs for money, with purchase limits."),
    tables=(MERCHANT_CATEGORIES, MERCHANT_OFFERS, OFFER_LINES, MERCHANT_PRODUCTS, MERCHANT_PRODUCT_PRICES),
    parts=(
        *derived.GRIDS,
        rules.RULES,
        CODES,
        READS,
        flows.FLOWS,
        Impact({Message("Merchant"): impact.merchant, Message("Packs for money"): pack_impact.packs}),
        FirstVersion((MERCHANT_CATEGORIES, MERCHANT_OFFERS)),
        SecondFormat(lambda snapshot: bool(snapshot[OFFER_LINES] or snapshot[MERCHANT_PRODUCTS])),
        Runtime(
            "Merchant",
            ("modules/currencies/goods.ts", "modules/merchant/runtime.ts"),
            "merchantShelves purchasesLeft buyFromMerchant",
        ),
        Runtime(
            "Bundle",
            ("modules/currencies/holdings.ts", "modules/merchant/bundles.ts"),
            "offerTerms purchaseOffer offerOfProduct moneyPrice",
        ),
        CSharpRuntime(("modules/currencies/Holdings.cs", "modules/merchant/Bundles.cs")),
        CSharpRuntime(("modules/currencies/Goods.cs", "modules/merchant/Runtime.cs")),
        VECTORS,
    ),
    needs=("currencies", "items"),
    aliases=("상인",),
)
