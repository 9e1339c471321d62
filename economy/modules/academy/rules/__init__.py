"""The shop's rules."""

from economy.checks import Rules
from economy.modules.academy.rules import circle, gold, items, ladder, pools, wallet
from economy.tables.accepted_warnings import WarningTitles
from economy.text.messages import Message

RULES = Rules(
    (
        circle.forbidden_items,
        circle.missing_prices,
        pools.too_small,
        gold.offers_not_basic,
        gold.resale_profits,
        gold.missing_sell_prices,
        items.retired_items,
        ladder.shape,
        ladder.unpayable_steps,
        wallet.shrinking_migrations,
        wallet.unpayable_passes,
        ladder.nothing_on_sale,
        ladder.falling_costs,
        ladder.first_unlock_pace,
        pools.items_never_offered,
        circle.unused_biome_tags,
        items.sellable_scrap,
        items.unsellable_materials,
        items.wallet_wording,
    ),
    against_live=(wallet.lowered_capacities,),
)
WARNING_TITLES = WarningTitles(
    {
        "biome-tag-unused": Message("No pool item has the tag that the biome weighs."),
        "capacity-below-live": Message("The step holds less than it does for players now."),
        "carriage-unpayable": Message("The pass costs more than the first wallet holds."),
        "first-unlock-pace": Message("The first step costs too little or too much for a Chapter I clear."),
        "item-never-offered": Message("The item is in the pool, but is never offered."),
        "ladder-cost-falls": Message("The step costs less than the one before."),
        "ladder-not-on-sale": Message("No step of the ladder is on sale."),
        "ladder-unpayable": Message("The step costs more than the wallet before it holds."),
        "material-unsellable": Message("Some materials cannot be sold for gold."),
        "scrap-sellable": Message("The scrap can be sold for gold."),
        "target-missed": Message("The pacing target is missed."),
        "wallet-wording": Message("The wallet is described as carried."),
    }
)
