"""Calls of the loot tables' functions, with their answers."""

from collections.abc import Iterator

from economy.export.vectors import Case, Dice, Vectors
from economy.modules.currencies.vectors import goods, named
from economy.modules.loot.odds import goods_reckoner
from economy.modules.loot.rolling import roll
from economy.modules.loot.wheels import wheels_of
from economy.tables.snapshot import Snapshot


def _cases(snapshot: Snapshot, dice: Dice) -> Iterator[Case]:
    if not (wheels := wheels_of(snapshot)):
        return
    wheel = wheels[dice.pick(sorted(wheels))]
    taken = dice.pick([None, *(row for row in wheel.coupons if row.guarantees in wheels)])
    name, coupon, pity = wheel.row.id, taken.coupon if taken else None, wheel.pity or 2
    seed, attempt = dice.next_word(), dice.pick([0, 1, dice.next_word()])
    misses = dice.pick([0, max(pity - 2, 0), pity - 1])
    request = {"table": name, "misses": misses, "coupon": coupon}
    made = roll(wheels, name, seed, attempt, misses, coupon)
    drops = [goods(good, amount) for good, amount in made.drops.items()]
    rolled = {"drops": drops, "misses": made.misses, "byPity": made.by_pity}
    yield Case("rollLoot", [request | {"seed": seed, "attempt": attempt}], rolled)
    reckoner = goods_reckoner(snapshot)
    yields = reckoner.forced(name) if made.by_pity else reckoner.plain(taken.guarantees if taken else name)
    odds = [named(good) | {"chance": each.chance, "meanAmount": each.mean_amount} for good, each in yields.items()]
    yield Case("lootOdds", [request], odds)


VECTORS = Vectors(_cases)
