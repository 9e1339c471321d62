"""What each of this module's rules finds, and which of them no team can lower."""

from economy.tables.rule_codes import RuleCodes, always_blocks, blocks, warns
from economy.text.messages import Message

CODES = RuleCodes(
    {
        "merchant-base-pack-ignored": warns(Message("The pack is marked as the base pack, but is not used as that.")),
        "merchant-empty-category": warns(Message("The category has no offer.")),
        "merchant-endless-gift": blocks(Message("The offer is free and has no purchase limit.")),
        "merchant-offer-empty": always_blocks(
            Message("The offer gives nothing."), Message("The runtime would take its price and give nothing for it.")
        ),
        "merchant-price-missing": warns(Message("The pack lacks a store price.")),
        "merchant-product-id-twice": always_blocks(
            Message("Two offers have one product ID."),
            Message("The runtime could not tell which offer a receipt is for."),
        ),
        "merchant-product-removed": warns(Message("A product that players can buy now is gone.")),
        "merchant-worse-bundle": warns(Message("The offer costs more a unit than one that is no larger.")),
        "merchant-worse-pack": warns(Message("The pack gives less for the money than a cheaper one.")),
    }
)
