"""Random play: every transaction, with good and bad arguments, under its name in the exported runtime."""

import random

from economy.modules.academy import hub as transactions
from economy.modules.academy.hub import HOUR, Hub, Refusal, Stack
from economy.modules.academy.hub.state import LARGEST_BALANCE
from economy.modules.academy.tables import BIOMES, GOLD_PRICES, setting
from economy.modules.academy.wallet import capacity_at
from economy.modules.items.tables import ITEMS

TRANSACTIONS = {
    "buyBasic": transactions.buy_basic,
    "sellStack": transactions.sell_stack,
    "bulkSale": transactions.bulk_sale,
    "upgradeWallet": transactions.upgrade_wallet,
    "transferOchl": transactions.transfer_ochl,
    "buyCarriagePass": transactions.buy_pass,
    "setOut": transactions.set_out,
    "collect": lambda _, hub, ochl, loot: transactions.collect(hub, ochl, [(each["id"], each["qty"]) for each in loot]),
    "useUp": lambda _, hub, *arguments: transactions.use_up(hub, *arguments),
    "enterCircle": transactions.enter_circle,
    "buyOffer": transactions.buy_offer,
    "rerollOffers": transactions.reroll,
    "returnHome": transactions.return_home,
}


def random_hub(snapshot, pick):
    ids = [*(item.id for item in snapshot[ITEMS]), "no.such", "item.wallet.ochl.l", "MAT.HIDE"]
    step = pick.choice([0, 0, 1, 2, 3, 5, 14, 15, 17])
    rows = pick.choice([0, 5, setting(snapshot, "warehouseSlots") - 1])
    return Hub(
        gold=pick.choice([0, 500, 9000, LARGEST_BALANCE - 9]),
        vault=pick.choice([0, 200, 3000, 50_000]),
        wallet=pick.choice([0, capacity_at(snapshot, step)]),
        step=step,
        warehouse=tuple(
            Stack(pick.choice(ids), pick.choice([1, 1, 3]), pick.choice([None] * 9 + [0])) for _ in range(rows)
        ),
        legacy_tier=pick.choice([None, None, "s", "M", "l"]),
    )


def random_move(snapshot, hub, pick, now):
    def amount():
        return pick.choice([-1, 0, 1, 1, 1, 2, 7, 100, 5000, LARGEST_BALANCE, LARGEST_BALANCE + 1])

    def row(rows):
        return pick.randint(-1, len(rows))

    ids = [item.id for item in snapshot[ITEMS]]
    flag = pick.random() < 0.3
    at_home = [
        ("buyBasic", pick.choice([*(each.item for each in snapshot[GOLD_PRICES]), "BOW.basic", "toString"]), amount()),
        ("sellStack", row(hub.warehouse), amount()),
        ("sellStack", row(hub.warehouse), 1),
        ("bulkSale", pick.randint(0, 3), flag, pick.randint(0, 2)),
        ("upgradeWallet", pick.choice(["vault", "vault", "wallet", "wallet", "either"])),
        ("transferOchl", amount(), pick.choice(["deposit", "deposit", "withdraw", "steal"])),
        ("buyCarriagePass", pick.choice([6, 12, 24, 24, 5]), now),
        ("setOut", amount(), flag),
    ]
    biome = pick.choice([*(each.id.upper() for each in snapshot[BIOMES]), "nowhere"])
    on_a_run = [
        ("collect", amount(), [{"id": pick.choice(ids), "qty": pick.choice([0, 1, 2, 2, 150])} for _ in range(2)]),
        ("useUp", row(hub.run.backpack if hub.run else ()), amount()),
        ("enterCircle", pick.randint(0, 31), biome, pick.getrandbits(32), flag),
        ("buyOffer", pick.randint(-1, 4)),
        ("buyOffer", 0),
        ("rerollOffers", flag),
        ("returnHome",),
    ]
    return pick.choice(on_a_run if bool(hub.run) == (pick.random() < 0.95) else at_home)


def random_game(snapshot, seed, length=60):
    """(hub before, move, hub after or Refusal) for each move."""
    pick = random.Random(seed)
    hub = random_hub(snapshot, pick)
    for turn in range(length):
        move = random_move(snapshot, hub, pick, now=turn * HOUR // 2)
        try:
            outcome = TRANSACTIONS[move[0]](snapshot, hub, *move[1:])
        except Refusal as refusal:
            outcome = refusal
        yield hub, move, outcome
        hub = hub if isinstance(outcome, Refusal) else outcome
