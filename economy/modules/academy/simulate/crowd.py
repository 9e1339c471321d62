"""A block of players, one array element each, who play each run together.

Most arrays are totals since the first run, so that a share of them is exact and a balance is a difference. The wallet
has no array: players deposit just what a purchase takes, so between runs all their Ochl is in the vault.
"""

from collections import Counter, deque
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from economy.modules.academy.hub import HOUR
from economy.modules.academy.simulate.luck import Counts, Dice, Numbers
from economy.modules.academy.simulate.plan import Plan
from economy.modules.academy.simulate.purchases import Round

_NEVER = np.iinfo(np.int64).max
# Why a player went without a pass, in the order in which the hub refuses.
PASS_OBSTACLES = ("too-many-carriages", "wallet-too-small", "short")


class Progression:
    """Rising thresholds that each player passes in order."""

    def __init__(self, thresholds: Sequence[int], players: int) -> None:
        self._thresholds = np.array([*thresholds, _NEVER], np.int64)
        self._next = np.full(players, self._thresholds[0])
        self._left_to_pass = players * len(thresholds)
        self.level = np.zeros(players, np.int64)
        self.last_passed = np.zeros(players, np.int64)
        # For each threshold, how many players passed it after each run.
        self.arrivals: list[Counter[int]] = [Counter() for _ in thresholds]

    def advance(self, amounts: Numbers, run: int, highest: Numbers | None = None) -> None:
        if not self._left_to_pass:
            return
        moving = (amounts >= self._next).nonzero()[0]
        while (moving := moving if highest is None else moving[self.level[moving] < highest[moving]]).size:
            levels = self.level[moving]
            for level, count in enumerate(np.bincount(levels).tolist()):
                if count:
                    self.arrivals[level][run] += count
            self._left_to_pass -= moving.size
            self.last_passed[moving] = self._next[moving]
            self.level[moving] = levels = levels + 1
            self._next[moving] = following = self._thresholds[levels]
            moving = moving[amounts[moving] >= following]


class Crowd:
    def __init__(self, plan: Plan, seed: int, block: int, players: int) -> None:
        def zeros() -> Numbers:
            return np.zeros(players, np.int64)

        self.plan, self.players, self.run = plan, players, 0
        self._dice = Dice(seed, block, players)
        self.earned, self.circle_spent, self.passes_spent = zeros(), zeros(), zeros()
        # Ochl in hand plus what the ladder has taken, when the player last looked at the next step.
        self.saved = zeros()
        self.stored = [zeros() for _ in plan.materials]
        self.sold = [zeros() for _ in plan.materials]
        self.gear_gold, self.gold_earned, self.lost = zeros(), zeros(), zeros()
        self.ladder = Progression([*accumulate(row.cost for row in plan.climb.steps)], players)
        prices = [price for _, price in plan.basics]
        self.affordable, self.owned = Progression(prices, players), Progression([*accumulate(prices)], players)
        self._pass_fits_step = np.array(plan.pass_fits_step)
        self._passes: deque[tuple[int, NDArray[np.bool]]] = deque()
        self._active_passes = zeros()
        self.passes_missed = {obstacle: np.zeros(players, np.bool) for obstacle in PASS_OBSTACLES}
        # Rolled whether or not they shop there, so that the later rolls stay the same.
        joins = (self._dice.words() >> 1).astype(np.int64)
        if plan.circle:
            self._laps, self._bought = zeros(), joins % len(plan.circle.purchases)
            self._joined_at = plan.circle.ochl.take(self._bought)
            self._round_gold = plan.circle.gold.take(self._bought)
        self.ladder.advance(self.saved, 0)

    @property
    def ochl(self) -> Numbers:
        return self.earned - self.circle_spent - self.passes_spent - self.ladder.last_passed

    @property
    def gold(self) -> Numbers:
        return self.gold_earned - self.owned.last_passed

    @property
    def slots_used(self) -> Numbers:
        return self.owned.level + self._material_slots()

    def _material_slots(self) -> Numbers:
        slots = np.zeros(self.players, np.int64)
        for material, stored, sold in zip(self.plan.materials, self.stored, self.sold, strict=True):
            slots -= (sold - stored) // material.stack
        return slots

    def play_run(self) -> None:
        plan, rolls = self.plan, self._dice.roll()
        self.run += 1
        self.earned += plan.ochl_by_roll.take(rolls[0])
        found = [each.count_by_roll.take(rolls[each.item.tier]) for each in plan.materials]
        free = self._store_materials(found)
        if plan.circle:
            self._shop_in_circle(plan.circle, free)
        self._sell()
        self.saved = self.earned - self.circle_spent - self.passes_spent
        self.ladder.advance(self.saved, self.run)
        self._buy_passes()
        self.affordable.advance(self.gold_earned, self.run)
        self.owned.advance(
            self.gold_earned, self.run, None if isinstance(free, int) else plan.slots - self._material_slots()
        )

    def _store_materials(self, found: list[Counts]) -> Numbers | int:
        """The slots left free: for each player, or, while the warehouses are roomy, a number that all exceed."""
        materials = self.plan.materials
        surely_free = self.plan.slots - len(self.plan.basics)
        for material, stored in zip(materials, self.stored, strict=True):
            most = int(stored.max())
            kept = most - most * material.sold_percent // 100
            surely_free += -(kept + int(material.count_by_roll[-1])) // material.stack
        if surely_free >= 0:
            for stored, count in zip(self.stored, found, strict=True):
                stored += count
            return surely_free
        free = self.plan.slots - self.slots_used
        for material, stored, sold, count in zip(materials, self.stored, self.sold, found, strict=True):
            kept_so_far = stored - sold
            stacks = -(-kept_so_far // material.stack)
            fitting = np.minimum(count, (stacks + free) * material.stack - kept_so_far)
            free += stacks + -(kept_so_far + fitting) // material.stack
            stored += fitting
            self.lost += count - fitting
        return free

    def _shop_in_circle(self, circle: Round, free: Numbers | int) -> None:
        """Buys the next offers of the round for as long as the circle's share and the Ochl in hand cover them."""
        share = self.earned * self.plan.persona.circle_percent // 100
        budget = np.minimum(share, self.earned - self.passes_spent - self.ladder.last_passed)
        laps, bought = circle.paid_for(self._joined_at + budget)
        self.circle_spent = laps * circle.length + circle.ochl.take(bought) - self._joined_at
        round_gold = laps * circle.gold[-1] + circle.gold.take(bought)
        most_bought = ((laps - self._laps) * len(circle.purchases) + bought - self._bought).max()
        if isinstance(free, int) and most_bought <= free:
            self.gear_gold += round_gold - self._round_gold
        else:
            gear_before = self._laps * circle.gear[-1] + circle.gear.take(self._bought)
            gear = laps * circle.gear[-1] + circle.gear.take(bought) - gear_before
            fitting = np.minimum(gear, self.plan.slots - self.slots_used)
            self.gear_gold += circle.gold_of_first(gear_before + fitting) - self._round_gold
            self.lost += gear - fitting
        self._laps, self._bought, self._round_gold = laps, bought, round_gold

    def _sell(self) -> None:
        self.gold_earned = self.gear_gold.copy()
        for index, material in enumerate(self.plan.materials):
            self.sold[index] = self.stored[index] * material.sold_percent // 100
            self.gold_earned += self.sold[index] * material.gold

    def _buy_passes(self) -> None:
        offer, now = self.plan.carriage_pass, self.plan.pace.clock_after(self.run)
        if offer is None:
            return
        for _ in range(self.plan.pace.passes_wanted_after(self.run)):
            while self._passes and self._passes[0][0] <= now:
                self._active_passes -= self._passes.popleft()[1]
            conditions = (
                self._active_passes < self.plan.most_passes,
                self._pass_fits_step.take(self.ladder.level),
                self.ochl >= offer.price,
            )
            buying = np.ones(self.players, np.bool)
            for obstacle, met in zip(PASS_OBSTACLES, conditions, strict=True):
                self.passes_missed[obstacle] |= buying & ~met
                buying &= met
            if not buying.any():
                return
            self.passes_spent += buying * offer.price
            self._active_passes += buying
            self._passes.append((now + offer.hours * HOUR, buying))
