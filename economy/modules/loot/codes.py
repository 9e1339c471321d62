"""What each of this module's rules finds, and which of them no team can lower."""

from economy.tables.rule_codes import RuleCodes, always_blocks, blocks, warns
from economy.text.messages import Message

CODES = RuleCodes(
    {
        "loot-cycle": always_blocks(
            Message("Loot tables nest in a cycle."), Message("The runtime would never finish working out the odds.")
        ),
        "loot-group-unused": warns(Message("No table or coupon rolls the inner group.")),
        "loot-never-drops": blocks(Message("An item that is marked as never dropping can drop.")),
        "loot-pays-for-itself": warns(Message("A try gives back its price or more, on average.")),
        "loot-pity-nested": warns(Message("The table has pity, but is also rolled by another table or by a coupon.")),
        "loot-pity-without-jackpot": blocks(Message("The table has pity, but no jackpot.")),
        "loot-table-empty": blocks(Message("The table can give nothing.")),
        "loot-too-large": always_blocks(
            Message("A try nests too deeply, or takes too many rolls."), Message("The runtime would stall on it.")
        ),
    }
)
