"""What each of this module's rules finds, and which of them no team can lower."""

from economy.tables.rule_codes import RuleCodes, always_blocks
from economy.text.messages import Message

CODES = RuleCodes(
    {
        "event-row-missing": always_blocks(
            Message("A row names one that does not exist at the time."),
            Message("The export would hold an id that it does not define."),
        ),
        "event-value-unfit": always_blocks(
            Message("An event makes a value that its cell cannot hold."),
            Message("The export would not hold what the event says."),
        ),
    }
)
