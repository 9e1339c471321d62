"""What each of this module's rules finds, and which of them no team can lower."""

from economy.tables.rule_codes import LIVE_RELEASE, RuleCodes, always_blocks, warns
from economy.text.messages import Message

CODES = RuleCodes(
    {
        "check-broken": always_blocks(
            Message("A check cannot be worked out."), Message("The export would hold a check that nothing can apply.")
        ),
        "formula-error": always_blocks(
            Message("A formula has no result."), Message("The export would hold a value that is out of date.")
        ).needing("formulas"),
        "formula-text": warns(Message("Some text starts like a formula.")),
        "module-off": always_blocks(
            Message("A row names something of a module that is off."),
            Message("The export would hold an id that it does not define."),
        ),
        "parent-missing": always_blocks(
            Message("A nested row names no parent."), Message("The export would leave the row out.")
        ),
        "reference-missing": warns(Message("A reference points at no row.")),
        "released-id-removed": warns(Message("An id that players have now is gone.")).needing(LIVE_RELEASE),
        "server-only-exposed": warns(Message("Something is no longer server-only.")).needing(LIVE_RELEASE),
        "shape-unfit": always_blocks(
            Message("A table does not fit its shape in JSON."),
            Message("The export could not have the shape that the game reads."),
        ),
        "unconfirmed-values": warns(Message("Some values are not confirmed.")).needing("the sources of rows"),
    }
)
