"""In small random economies the finder agrees with an exhaustive search, and its loops gain when they are played."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from economy.flows import Good
from economy.flows.loops import profit_loops
from economy.modules.merchant.bundles import purchase_offer
from tests.building import change, delete, edited
from tests.economy.flows.markets import afresh, economy, loops_in, offer, roulette

GOODS = ("gold", "gem", "Ore", "Axe")
ROUNDS = 150


def determinant(rows):
    if not rows:
        return 1
    minors = ((n, each, [row[:n] + row[n + 1 :] for row in rows[1:]]) for n, each in enumerate(rows[0]) if each)
    return sum((-1) ** n * each * determinant(minor) for n, each, minor in minors)


def can_gain(nets):
    """Tries every corner: any so many steps, in the one proportion that leaves one fewer of the goods unchanged."""
    for size in range(1, len(GOODS) + 2):
        for steps in combinations(nets, size):
            for even in combinations(GOODS, size - 1):
                rows = [[step[good] for step in steps] for good in even]
                counts = [(-1) ** n * determinant([row[:n] + row[n + 1 :] for row in rows]) for n in range(size)]
                if all(count * counts[0] > 0 for count in counts):
                    ends = [sum(abs(n) * step[good] for n, step in zip(counts, steps, strict=True)) for good in GOODS]
                    if min(ends) >= 0 < max(ends):
                        return True
    return False


class RandomEconomy:
    """With `spread`, one good can be worth 10^26 of another, and many amounts miss breaking even by 1."""

    def __init__(self, pick, spread):
        self.pick, self.spread = pick, spread
        self.units = {good: 10 ** pick.choice([0, 0, 9, 17, 26]) if spread else 1 for good in GOODS}
        self.offers = {f"o{n}": (*self.trade(), pick.choice([None, None, None, 1000]), "daily") for n in range(5)}
        pay, get, *_ = self.offers["o0"]
        if pick.random() < 0.5:
            self.offers["o4"] = self.nudged(get), self.nudged(pay), None, "never"
        self.price, self.prizes = self.side(1, 4), [self.side(1, 6) for _ in range(2)]

    def side(self, kinds, most):
        return {good: self.pick.randint(1, most) * self.units[good] for good in self.pick.sample(GOODS, kinds)}

    def nudged(self, side):
        return {good: max(1, n + self.pick.choice([-1, 0, 0, 1]) * self.spread) for good, n in side.items()}

    def trade(self):
        return self.nudged(self.side(self.pick.choice([1, 1, 2]), 4)), self.side(self.pick.choice([1, 1, 2]), 3)

    def snapshot(self):
        entries = [(1, *prize) for each in self.prizes for prize in each.items()]
        wheel = roulette("wheel", self.price, *entries, (1, None, 1))
        return economy(GOODS, wheel, *(offer(name, *terms) for name, terms in self.offers.items()))

    def nets(self, lucky=False, limited=True, without=()):
        mean = {good: Fraction(sum(prize.get(good, 0) for prize in self.prizes), 3) for good in GOODS}
        steps = self.offers | ({"wheel": (self.price, mean, None)} if lucky else {})
        counted = (terms for name, terms in steps.items() if name not in without and (limited or not terms[2]))
        return [{good: int(3 * (get.get(good, 0) - pay.get(good, 0))) for good in GOODS} for pay, get, *_ in counted]


def played(snapshot, loop):
    """What a rich player has gained after one round, bought through the runtime."""
    start = {Good("items" if good[0].isupper() else "currencies", good): 10**200 for good in GOODS}
    held = Counter(start)
    for step, count in zip(loop.steps, loop.whole_round, strict=True):
        row = snapshot.rows("merchant_offers").find(step.key)
        # Where a round passes a limit, it is spread over several resets.
        periods, rest = divmod(count, row.limit or count)
        for times, bought in ((periods, row.limit or count), (1, rest)):
            if times and bought:
                purchase = purchase_offer(snapshot, row, held, count=bought)
                assert purchase.refusal is None
                held.subtract({good: times * amount for good, amount in purchase.pay.items()})
                held.update({good: times * amount for good, amount in purchase.get.items()})
    return {good: held[good] - start[good] for good in start if held[good] != start[good]}


@pytest.mark.parametrize("spread", [False, True])
def test_the_finder_agrees_with_an_exhaustive_search_and_its_loops_gain_when_played(spread):
    pick, seen = random.Random(spread), Counter()
    for _ in range(ROUNDS):
        game = RandomEconomy(pick, spread)
        loops = loops_in(snapshot := game.snapshot())
        certain = [loop for loop in loops if not loop.lucky]
        assert any(loop.is_endless for loop in certain) == can_gain(game.nets(limited=False))
        assert not can_gain(game.nets(without=[loop.marked.key for loop in certain]))
        # A roulette that pays for itself has a rule of its own.
        marked = [loop.marked.key for loop in loops] + ["wheel"] * can_gain(game.nets(True, without=game.offers))
        assert not can_gain(game.nets(lucky=True, without=marked))
        for loop in loops:
            others = {*game.offers, "wheel"} - {step.key for step in loop.steps}
            assert can_gain(game.nets(loop.lucky, without=others))
            assert min(loop.net(loop.whole_round).values()) > 0
        for loop in certain:
            assert played(snapshot, loop) == loop.net(loop.whole_round)
        seen.update({"luck" if loop.lucky else "ring" if loop.is_ring else "recipe" for loop in loops} or ["none"])
    assert min(seen[kind] for kind in ("none", "ring", "recipe", "luck")) > ROUNDS / 30


@pytest.mark.parametrize("spread", [False, True])
def test_loops_are_the_same_after_each_edit_as_in_a_fresh_search(spread):
    pick, seen = random.Random(spread), Counter()
    for _ in range(20):
        snapshot = (game := RandomEconomy(pick, spread)).snapshot()
        for _ in range(12):
            row, loops = pick.choice(list(snapshot.rows("merchant_offers"))), loops_in(snapshot)
            steps = [
                change(
                    "merchant_offers",
                    row.id,
                    price=pick.randint(1, 9) * game.units[row.price_currency or row.price_item],
                ),
                change("merchant_offers", row.id, amount=max(1, row.amount + pick.choice([-1, 1]))),
                change("merchant_offers", row.id, limit=pick.choice([None, 2])),
                change("merchant_offers", row.id, item=None, currency=pick.choice(["gold", "gem"])),
                *(delete("offer_lines", (each.offer, each.side, each.slot)) for each in snapshot.rows("offer_lines")),
            ]
            snapshot = edited(snapshot, pick.choice(steps))
            assert profit_loops(snapshot) == profit_loops(afresh(snapshot))
            seen[bool(loops), bool(loops_in(snapshot))] += 1
    assert len(seen) == 4
