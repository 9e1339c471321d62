"""The shop's rules."""

from economy.checks import Rules
from economy.modules.academy.rules import circle, gold, items, ladder, pools, wallet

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
