"""What each of this module's rules finds, and which of them no team can lower."""

from economy.tables.rule_codes import LIVE_RELEASE, RuleCodes, always_blocks, blocks, blocks_or_warns, warns
from economy.text.messages import Message

CODES = RuleCodes(
    {
        "biome-tag-unused": warns(Message("No pool item has the tag that the biome weighs.")),
        "capacity-below-live": warns(Message("The step holds less than it does for players now.")).needing(
            LIVE_RELEASE
        ),
        "carriage-unpayable": blocks_or_warns(Message("The pass costs more than the first wallet holds.")),
        "circle-forbidden-item": always_blocks(
            Message("An item that the summon circle never sells is in its pool."),
            Message("The runtime leaves such an item out, so the exported pool would not be the one that players get."),
        ),
        "circle-price-missing": always_blocks(
            Message("A pool item has no price, and its tier has none either."),
            Message("The runtime would fail when it draws the item."),
        ),
        "first-unlock-pace": warns(Message("The first step costs too little or too much for a Chapter I clear.")),
        "gold-offer-not-basic": blocks(Message("An item on the gold tab is not a tier-1 basic.")),
        "item-never-offered": warns(Message("The item is in the pool, but is never offered.")),
        "ladder-cost-falls": warns(Message("The step costs less than the one before.")),
        "ladder-not-on-sale": warns(Message("No step of the ladder is on sale.")),
        "ladder-shape": always_blocks(
            Message("The ladder has a gap, does not rise, or has a step that is not filled in."),
            Message("The runtime climbs from step 0 one step at a time, and would refuse or misjudge an upgrade."),
        ),
        "ladder-unpayable": blocks_or_warns(Message("The step costs more than the wallet before it holds.")),
        "material-unsellable": warns(Message("Some materials cannot be sold for gold.")),
        "migration-shrinks": blocks(Message("An old wallet becomes a step that holds less.")),
        "pool-too-small": blocks(Message("The pool has fewer items than the circle has slots.")),
        "resale-profit": blocks(Message("An item sells back for more gold than it costs.")),
        "retired-item": blocks(Message("The retired wallet item is still listed.")),
        "scrap-sellable": warns(Message("The scrap can be sold for gold.")),
        "sell-price-missing": blocks(Message("A tier of gear or a star of materials has no sell price.")),
        "target-missed": blocks_or_warns(Message("The pacing target is missed.")).needing("personas and targets"),
        "wallet-wording": warns(Message("The wallet is described as carried.")),
    }
)
