"""The hub shop's transactions. Each takes a snapshot and a hub, and returns the next hub or raises Refusal.

runtime.ts repeats them for the game, with the same refusal codes in the same order.
"""

from economy.modules.academy.hub.gold import bulk_sale, buy_basic, quote_bulk_sale, sell_stack, shelf, unit_gold
from economy.modules.academy.hub.ochl import HOUR, active_carriages, buy_pass, next_step, transfer_ochl, upgrade_wallet
from economy.modules.academy.hub.runs import (
    buy_offer,
    circle_offers,
    collect,
    enter_circle,
    lost_on_return,
    reroll,
    return_home,
    set_out,
    use_up,
)
from economy.modules.academy.hub.saves import from_save, migrate_wallets, to_save
from economy.modules.academy.hub.state import Hub, Packed, Refusal, Run, Stack, Visit

__all__ = [
    "HOUR",
    "Hub",
    "Packed",
    "Refusal",
    "Run",
    "Stack",
    "Visit",
    "active_carriages",
    "bulk_sale",
    "buy_basic",
    "buy_offer",
    "buy_pass",
    "circle_offers",
    "collect",
    "enter_circle",
    "from_save",
    "lost_on_return",
    "migrate_wallets",
    "next_step",
    "quote_bulk_sale",
    "reroll",
    "return_home",
    "sell_stack",
    "set_out",
    "shelf",
    "to_save",
    "transfer_ochl",
    "unit_gold",
    "upgrade_wallet",
    "use_up",
]
