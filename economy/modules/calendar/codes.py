"""What each of this module's rules finds, and which of them no team can lower."""

from economy.tables.rule_codes import RuleCodes, always_blocks, blocks, blocks_or_warns, warns
from economy.text.messages import Message

CODES = RuleCodes(
    {
        "calendar-too-many-combinations": always_blocks(
            Message("Players can be in too many combinations of events."),
            Message("The export would hold periods that nothing has checked."),
        ),
        "event-change-broken": blocks_or_warns(Message("An event's change names something that is gone.")),
        "event-changes-stack": warns(Message("Several events change one cell at once.")),
        "event-percent-of-empty": warns(Message("An event takes a percent of an empty cell.")),
        "event-row-missing": always_blocks(
            Message("A row names one that does not exist at the time."),
            Message("The export would hold an id that it does not define."),
        ),
        "event-sets-clash": blocks(Message("Two events set one cell to different values at once.")),
        "event-text-untranslated": warns(Message("An event sets a text that is translated.")),
        "event-value-unfit": always_blocks(
            Message("An event makes a value that its cell cannot hold."),
            Message("The export would not hold what the event says."),
        ),
    }
)
