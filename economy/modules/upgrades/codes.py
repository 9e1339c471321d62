"""What each of this module's rules finds, and which of them no team can lower."""

from economy.tables.rule_codes import RuleCodes, always_blocks, blocks_or_warns, warns
from economy.text.messages import Message

CODES = RuleCodes(
    {
        "cost-above-maximum": blocks_or_warns(Message("A level costs more than a player can hold.")),
        "cost-negative": always_blocks(
            Message("A level costs less than nothing."),
            Message("The runtime cannot take a cost below 0 from a balance."),
        ),
        "cost-overflows": warns(Message("A formula's cost is too large for a number.")),
        "cost-past-2-53": warns(Message("A cost is too large for the game to count exactly.")),
        "effect-not-better": warns(Message("A level is no better than the one before.")),
        "effect-overflows": always_blocks(
            Message("An effect is too large for a number."), Message("The runtime would answer with infinity.")
        ),
        "growth-ignored": warns(Message("The track has both a growth and a last value.")),
        "growth-not-positive": always_blocks(
            Message("A geometric track has a factor of 0 or less."),
            Message("The runtime's values would drop to 0, or change their sign at every level."),
        ),
        "last-value-unreachable": always_blocks(
            Message("The track cannot run to its last value."),
            Message("The runtime would ignore the last value that is exported."),
        ),
        "level-below-live": warns(Message("A level that players have now is gone.")),
        "level-free": warns(Message("A level costs nothing.")),
        "level-ignored": warns(Message("The game does not use what is typed for the level.")),
        "level-missing": always_blocks(
            Message("A track that is a table lacks a level."),
            Message("The runtime would fail when a player gets there."),
        ),
        "track-without-levels": always_blocks(
            Message("The track has no level above its start."),
            Message("Where the top is below the start, the runtime would refuse even the level that players start at."),
        ),
        "upgrade-cost-falls": warns(Message("A level costs less than the one before.")),
    }
)
