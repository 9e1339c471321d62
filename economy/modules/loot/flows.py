"""Loot's flows. The hauls are exact fractions, so that a roulette which only breaks even is seen to."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from operator import is_

from economy.flows import Amount, Cell, Flow, Flows, Good, Haul, Kind, Role, Rolls
from economy.flows.goods import ITEM
from economy.maths.amounts import exactly
from economy.modules.currencies.goods import given_by
from economy.modules.loot.rules import paid_back
from economy.modules.loot.tables import LOOT_COUPONS, LOOT_TABLES, LootCoupon, LootEntry, LootTable
from economy.modules.loot.wheels import Wheel, Wheels, wheels_by_id, why_unrollable
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

TRIES = Kind("tries", Message("Roulettes"), Role.STEP, LOOT_TABLES, Message("try {name} {times}"))
COUPONS = Kind("coupons", Message("Guaranteed coupons"), Role.STEP, LOOT_COUPONS, Message("redeem {name} {times}"))
DROPS = Kind("drops", Message("Drops"), Role.REWARD, LOOT_TABLES)

_NOTHING = Haul({}, {})
# A long pity's exact share has thousands of digits. Past these, it is rounded.
_FINEST = 10**40


class _Hauls:
    def __init__(self, wheels: Wheels) -> None:
        self._wheels = wheels
        self._plain: dict[str, Haul] = {}

    def plain(self, name: str) -> Haul:
        """Without pity, as a nested table or a coupon rolls it."""
        if name not in self._plain:
            wheel = self._wheels[name]
            inner = [self.plain(each) for each in wheel.inner]
            known = wheel.reckoned.get(_Hauls)
            if known is None or not all(map(is_, known[0], inner)):
                known = wheel.reckoned[_Hauls] = inner, self._spin(wheel, _chances(wheel.drawn))
            self._plain[name] = known[1]
        return self._plain[name]

    def in_the_long_run(self, name: str) -> Haul:
        wheel = self._wheels[name]
        misses = [entry for entry in wheel.drawn if not entry.jackpot]
        if not (wheel.pity and misses):
            return self.plain(name)
        chance = sum(chance for entry, chance in _chances(wheel.drawn) if entry.jackpot)
        rate = Fraction(chance / (1 - (1 - chance) ** wheel.pity)).limit_denominator(_FINEST)
        return self._spin(wheel, _chances(wheel.jackpots, rate) + _chances(misses, 1 - rate))

    def _spin(self, wheel: Wheel, drawn: list[tuple[LootEntry, Fraction]]) -> Haul:
        outcomes = [(self._given(entry), chance) for entry, chance in drawn if chance]
        first = outcomes[0][0].certain if outcomes else {}
        certain = {good: min(haul.certain.get(good, 0) for haul, _ in outcomes) for good in first}
        mean: dict[Good, Amount] = {}
        fixed = [self._given(entry) for entry in wheel.fixed]
        for haul, chance in (*outcomes, *((haul, Fraction(1)) for haul in fixed)):
            for good, amount in haul.mean.items():
                share = chance if amount == 1 else chance * amount
                mean[good] = mean[good] + share if good in mean else share
        for haul in fixed:
            for good, amount in haul.certain.items():
                certain[good] = certain.get(good, 0) + amount
        return Haul({good: amount for good, amount in certain.items() if amount}, mean)

    def _given(self, entry: LootEntry) -> Haul:
        if entry.nested:
            inner = self.plain(entry.nested)
            return Haul(*({good: amount * entry.amount for good, amount in each.items()} for each in inner))
        if (good := given_by(entry)) is None:
            return _NOTHING
        mean = Fraction(entry.amount + entry.max_amount, 2) if entry.max_amount else entry.amount
        return Haul({good: entry.amount}, {good: mean})


def _chances(entries: list[LootEntry], in_all: Amount = 1) -> list[tuple[LootEntry, Fraction]]:
    weights = [exactly(entry.weight) for entry in entries]
    total = sum(weights)
    return [(entry, Fraction(weight * in_all, total)) for entry, weight in zip(entries, weights, strict=True)]


def _haul(snapshot: Snapshot, name: str, with_pity: bool = True) -> Haul:
    hauls = _Hauls(wheels := wheels_by_id(snapshot))
    if name not in wheels or why_unrollable(snapshot, name):
        return _NOTHING
    return hauls.in_the_long_run(name) if with_pity else hauls.plain(name)


def _flow(kind: Kind, key: str, cell: Cell, pay: dict[Good, int], haul: Haul, priced_in: Good | None = None) -> Flow:
    return Flow(
        kind, key, cell, pay, haul.certain, None if haul.mean == haul.certain else haul.mean, priced_in=priced_in
    )


def _of_table(snapshot: Snapshot, row: LootTable) -> Iterator[Flow]:
    if row.kind == "group" or why_unrollable(snapshot, row.id):
        return
    haul, paid = _haul(snapshot, row.id), wheels_by_id(snapshot)[row.id].price_good
    if paid and row.price:
        yield _flow(TRIES, row.id, Cell(LOOT_TABLES.name, row.uid, "price"), {paid: row.price}, haul, paid)
    else:
        yield _flow(DROPS, row.id, Cell(LOOT_TABLES.name, row.uid, "id"), {}, haul)


def _of_coupon(snapshot: Snapshot, row: LootCoupon) -> Iterator[Flow]:
    cell = Cell(LOOT_COUPONS.name, row.uid, "guarantees")
    haul = _haul(snapshot, row.guarantees, with_pity=False)
    yield _flow(COUPONS, LOOT_COUPONS.key_text(row), cell, {Good(ITEM, row.coupon): 1}, haul)


def _pays_for_itself(snapshot: Snapshot, steps: Sequence[Flow]) -> bool:
    row = snapshot[LOOT_TABLES].by_uid.get(steps[0].cell.uid) if len(steps) == 1 and steps[0].kind is TRIES else None
    return row is not None and paid_back(snapshot, row) is not None


FLOWS = Flows(
    {LOOT_TABLES: _of_table, LOOT_COUPONS: _of_coupon}, reports_loop=_pays_for_itself, loop_code="loot-pays-for-itself"
)
ROLLS = Rolls(_haul)
