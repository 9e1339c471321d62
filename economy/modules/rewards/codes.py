"""What each of this module's rules finds, and which of them no team can lower."""

from economy.tables.rule_codes import RuleCodes, blocks, warns
from economy.text.messages import Message

CODES = RuleCodes(
    {
        "attendance-gap": warns(Message("A day of the calendar has no reward.")),
        "mission-beyond-pace": warns(Message("At the expected pace, the mission ends before it is done.")),
        "stage-stars-missing": blocks(Message("The stage lacks the condition of a star.")),
        "star-impossible": blocks(Message("The star asks for the impossible.")),
        "track-beyond-pace": warns(Message("At the expected pace, the track closes before its last reward.")),
        "track-empty": warns(Message("The track has no reward, mission or stage.")),
        "track-paid-lane-empty": blocks(Message("The track has a price, but no reward in the paid lane.")),
        "track-unreachable": blocks(Message("The last step takes more points than can be earned.")),
    }
)
