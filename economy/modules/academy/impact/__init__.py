"""What a change to the shop does to players."""

from economy.checks.impact import Impact
from economy.modules.academy.impact import circle, gold, pace, wallet
from economy.text.messages import Message

IMPACT = Impact(
    {
        Message("Targets"): pace.targets,
        Message("Wallet ladder"): wallet.ladder,
        Message("Simulated players"): pace.personas,
        Message("Gold tab"): gold.gold_tab,
        Message("Carriage passes"): wallet.passes,
        Message("Old saves"): wallet.old_saves,
        Message("Prices in the circle"): circle.prices,
        Message("Biomes"): circle.biomes,
        Message("Tiers in the circle"): circle.tier_odds,
        Message("Items in the circle"): circle.item_odds,
    }
)
