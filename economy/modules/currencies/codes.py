"""What each of this module's rules finds, and which of them no team can lower."""

from economy.tables.rule_codes import RuleCodes, blocks, blocks_or_warns, warns
from economy.text.messages import Message

CODES = RuleCodes(
    {
        "currency-unused": warns(Message("No price or reward names the currency.")),
        "loops-unchecked": blocks_or_warns(Message("The search for loops of trades did not finish.")),
        "maximum-below-live": warns(Message("The currency's maximum is lower than it is for players now.")),
        "merchant-profit-loop": blocks_or_warns(Message("A loop of trades makes a profit.")),
        "no-source": warns(Message("It is needed, but players have no way to get it.")),
        "offer-beaten": warns(Message("Another offer gives no less for no more.")),
        "price-above-maximum": blocks(Message("The price is more than a player can hold.")),
        "reward-above-maximum": warns(Message("The reward is more than a player can hold.")),
    }
)
