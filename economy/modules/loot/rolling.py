"""One seeded try. The exported runtime repeats it step for step."""

from collections import Counter
from dataclasses import dataclass

from economy.maths.amounts import exactly
from economy.maths.rng import Generator
from economy.modules.currencies.goods import Good, given_by
from economy.modules.loot.tables import LootEntry
from economy.modules.loot.wheels import Wheel, Wheels, weight_of


@dataclass(frozen=True)
class Roll:
    # In the order first given.
    drops: Counter[Good]
    # Tries since the last jackpot, to pass to the next try.
    misses: int
    by_pity: bool


def roll(wheels: Wheels, name: str, seed: int, attempt: int = 0, misses: int = 0, coupon: str | None = None) -> Roll:
    wheel = wheels[name]
    generator = Generator([seed, attempt, *map(ord, name)])
    drops: Counter[Good] = Counter()

    def below(count: int) -> int:
        return int(exactly(drawn)) if (drawn := generator.next_fraction() * count) > 2**53 else int(drawn)

    def give(entry: LootEntry) -> None:
        if entry.nested:
            for _ in range(entry.amount):
                spin(wheels[entry.nested])
        elif good := given_by(entry):
            drops[good] += entry.amount + (below(entry.max_amount - entry.amount + 1) if entry.max_amount else 0)

    def spin(spun: Wheel, only_jackpots: bool = False) -> bool:
        for entry in spun.fixed:
            give(entry)
        entries = spun.jackpots if only_jackpots else spun.drawn
        if not entries:
            return False
        rest = generator.next_fraction() * weight_of(entries)
        # Rounding may leave a little of decimal weights over, which goes to the last entry.
        drawn = next((entry for entry in entries if (rest := rest - entry.weight) < 0), entries[-1])
        give(drawn)
        return drawn.jackpot

    if coupon is not None:
        spin(wheels[{row.coupon: row.guarantees for row in wheel.coupons}[coupon]])
        return Roll(drops, misses, False)
    by_pity = wheel.pity is not None and misses + 1 >= wheel.pity
    hit = spin(wheel, by_pity)
    return Roll(drops, 0 if hit or not wheel.pity else misses + 1, by_pity)
