"""What each of this module's rules finds, and which of them no team can lower."""

from economy.tables.rule_codes import RuleCodes, blocks, warns
from economy.text.messages import Message

CODES = RuleCodes(
    {
        "currency-unused": warns(Message("No price or reward names the currency.")),
        "maximum-below-live": warns(Message("The currency's maximum is lower than it is for players now.")),
        "price-above-maximum": blocks(Message("The price is more than a player can hold.")),
        "reward-above-maximum": warns(Message("The reward is more than a player can hold.")),
    }
)
