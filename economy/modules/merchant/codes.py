"""What each of this module's rules finds, and which of them no team can lower."""

from economy.tables.rule_codes import RuleCodes, blocks, blocks_or_warns, warns
from economy.text.messages import Message

CODES = RuleCodes(
    {
        "merchant-empty-category": warns(Message("The category has no offer.")),
        "merchant-endless-gift": blocks(Message("The offer is free and has no purchase limit.")),
        "merchant-profit-loop": blocks_or_warns(Message("A loop of trades makes a profit.")),
        "merchant-worse-bundle": warns(Message("The offer costs more a unit than one that is no larger.")),
    }
)
