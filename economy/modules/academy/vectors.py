"""Calls of the shop's functions that need no player's state, with their answers."""

from collections.abc import Iterator

from economy.export.vectors import Case, Dice, Vectors
from economy.maths.rng import LARGEST_SEED
from economy.modules.academy.circle.offers import MOST_REROLLS, circle_of
from economy.modules.academy.tables import BIOMES, GOLD_PRICES, TIERS, WALLET_LADDER, setting
from economy.modules.academy.wallet import steps_on_sale
from economy.tables.snapshot import Snapshot


def _cases(snapshot: Snapshot, dice: Dice) -> Iterator[Case]:
    circle, reroll = circle_of(snapshot), dice.pick([0, 0, 1, 2, 7, MOST_REROLLS])
    yield Case("rerollCost", [reroll], circle.reroll_cost(reroll))
    if snapshot[BIOMES]:
        floor, biome, arcane = dice.between(1, circle.floor_count), dice.pick(snapshot[BIOMES]).id, dice.flip()
        pool = circle.pool(floor, biome, arcane)
        for seed in (dice.next_word(), dice.pick([0, 42, 2**31, LARGEST_SEED])):
            offers = [{"id": offer.item.id, "price": offer.price} for offer in circle.draw(pool, seed, reroll)]
            request = {"floor": floor, "biome": biome, "seed": seed, "reroll": reroll, "arcane": arcane}
            if all(offer["price"] is not None for offer in offers):
                yield Case("generateShopOffers", [request], offers)
    if snapshot[TIERS]:
        tier = dice.pick(snapshot[TIERS])
        yield Case("itemPrice", [tier.tier], tier.price)
    if snapshot[GOLD_PRICES]:
        sold = dice.pick(snapshot[GOLD_PRICES])
        yield Case("academyBasicGoldPrice", [sold.item.upper() if sold.item.isascii() else sold.item], sold.price)
    # No id has a space.
    yield Case("academyBasicGoldPrice", ["no such item"], None)
    step = dice.between(0, min(setting(snapshot, "walletMaxStep"), len(snapshot[WALLET_LADDER])))
    cost = next((row.cost for row in steps_on_sale(snapshot) if row.step == step + 1), None)
    yield Case("walletUpgradeCost", [step], cost)
    yield _transfer(dice)


def _transfer(dice: Dice) -> Case:
    vault, wallet, capacity, amount = (dice.between(0, 500) for _ in range(4))
    direction = dice.pick(["deposit", "withdraw"])
    deposited = min(amount, vault, max(capacity - wallet, 0)) if direction == "deposit" else -min(amount, wallet)
    answer = {"vaultOchl": vault - deposited, "walletOchl": wallet + deposited, "moved": abs(deposited)}
    return Case("transferHubWalletOchl", [vault, wallet, capacity, amount, direction], answer)


VECTORS = Vectors(_cases)
