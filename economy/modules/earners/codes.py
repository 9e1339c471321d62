"""What each of this module's rules finds, and which of them no team can lower."""

from economy.tables.rule_codes import RuleCodes, always_blocks, blocks, warns
from economy.text.messages import Message

CODES = RuleCodes(
    {
        "earner-above-maximum": blocks(Message("The earner costs more than a player can hold.")),
        "earner-outclassed": warns(Message("The earner costs more than another, but earns less.")),
        "earner-track-falls": warns(Message("The earner is upgraded by a track where lower is better.")),
        "earner-without-income": always_blocks(
            Message("The earner's income falls to 0 or below."),
            Message("The runtime cannot add an income below 0 to a balance."),
        ),
        "no-free-earner": warns(Message("Even the cheapest earner has a price.")),
    }
)
