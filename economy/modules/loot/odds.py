"""The exact odds of one try. Only + − × ÷ in a fixed order, so that the exported runtime gets the same bits."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from operator import is_
from typing import Generic, NamedTuple, TypeVar

from economy.modules.currencies.goods import Good, given_by
from economy.modules.loot.tables import LootEntry
from economy.modules.loot.tries import Hunt
from economy.modules.loot.wheels import Wheel, Wheels, weight_of, wheels_by_id
from economy.tables.snapshot import Snapshot

K = TypeVar("K", bound=Hashable)


class Yield(NamedTuple):
    # Of at least one.
    chance: float = 0.0
    mean_amount: float = 0.0


@dataclass(frozen=True)
class Odds:
    ordinary: Yield
    # On the try that pity forces.
    forced: Yield
    # Over many tries, those that pity forces among them.
    overall: Yield
    hunt: Hunt


class Reckoner(Generic[K]):
    """Odds by `key_of(entry)`, which says what counts as the same outcome, and is None for what does not count.

    The wheels keep the results by `key_of`, so pass an equal one each time. Ask only about tables that can be rolled.
    """

    def __init__(self, wheels: Wheels, key_of: Callable[[LootEntry], K | None]) -> None:
        self._wheels, self._key_of = wheels, key_of
        self._plain: dict[str, dict[K, Yield]] = {}

    def plain(self, name: str) -> dict[K, Yield]:
        """Without pity, as a nested table or a coupon rolls it."""
        if name not in self._plain:
            wheel = self._wheels[name]
            inner = [self.plain(each) for each in wheel.inner]
            known = wheel.reckoned.get(self._key_of)
            if known is None or not all(map(is_, known[0], inner)):
                known = wheel.reckoned[self._key_of] = inner, self._spin(wheel, wheel.drawn)
            self._plain[name] = known[1]
        return self._plain[name]

    def forced(self, name: str) -> dict[K, Yield]:
        """On the try that pity forces."""
        return self._spin(self._wheels[name], self._wheels[name].jackpots)

    def odds(self, name: str, with_pity: bool = True) -> dict[K, Odds]:
        wheel, plain = self._wheels[name], self.plain(name)
        if not (wheel.pity and with_pity):
            return {key: Odds(each, each, each, Hunt(each.chance)) for key, each in plain.items()}
        on_hit = self.forced(name)
        on_miss = self._spin(wheel, [entry for entry in wheel.drawn if not entry.jackpot])
        rate, odds = jackpot_rate(wheel), {}
        for key, ordinary in plain.items():
            hit, miss = on_hit.get(key, Yield()), on_miss.get(key, Yield())
            overall = Yield(*(low + rate * (high - low) for high, low in zip(hit, miss, strict=True)))
            odds[key] = Odds(ordinary, hit, overall, Hunt(miss.chance, hit.chance, wheel.jackpot_chance, wheel.pity))
        return odds

    def _spin(self, wheel: Wheel, drawn: list[LootEntry]) -> dict[K, Yield]:
        sums: dict[K, tuple[float, float]] = {}
        for entry in drawn:
            for key, each in self._given(entry).items():
                chance, mean = sums.get(key, (0.0, 0.0))
                sums[key] = chance + entry.weight * each.chance, mean + entry.weight * each.mean_amount
        total = weight_of(drawn)
        yields = {key: Yield(chance / total, mean / total) for key, (chance, mean) in sums.items()}
        for entry in wheel.fixed:
            for key, each in self._given(entry).items():
                chance, mean = yields.get(key, Yield())
                yields[key] = Yield(_either(chance, each.chance), mean + each.mean_amount)
        return yields

    def _given(self, entry: LootEntry) -> dict[K, Yield]:
        if entry.nested:
            inner, rolls = self.plain(entry.nested), entry.amount
            return {key: Yield(_any_of(chance, rolls), mean * rolls) for key, (chance, mean) in inner.items()}
        key = self._key_of(entry)
        return {} if key is None else {key: Yield(1.0, entry.amount / 2 + (entry.max_amount or entry.amount) / 2)}


def jackpot_rate(wheel: Wheel) -> float:
    """The share of tries that draw a jackpot in the long run: one over the mean tries from one to the next."""
    chance = wheel.jackpot_chance
    return chance / _any_of(chance, wheel.pity) if wheel.pity else chance


def _either(first: float, second: float) -> float:
    """Not 1 − (1 − a)(1 − b), which would lose the digits of a rare drop."""
    return first + (1 - first) * second


def _any_of(chance: float, tries: int) -> float:
    result = 0.0
    while tries:
        if tries % 2:
            result = _either(result, chance)
        chance, tries = _either(chance, chance), tries // 2
    return result


def goods_reckoner(snapshot: Snapshot) -> Reckoner[Good]:
    return Reckoner(wheels_by_id(snapshot), given_by)


def anything_reckoner(snapshot: Snapshot) -> Reckoner[bool]:
    return Reckoner(wheels_by_id(snapshot), _Giving(None))


def odds_of_good(snapshot: Snapshot, name: str, good: Good) -> Odds | None:
    """Far quicker than the odds of all that the table gives."""
    return Reckoner(wheels_by_id(snapshot), _Giving(good)).odds(name).get(True)


@dataclass(frozen=True)
class _Giving:
    """Counts the entries that give this good or, for None, any."""

    good: Good | None

    def __call__(self, entry: LootEntry) -> bool | None:
        return True if (given := given_by(entry)) and self.good in (None, given) else None


def blank_chance(snapshot: Snapshot, name: str) -> float:
    """That a try which pity does not force gives nothing at all."""
    return 1 - sum(each.chance for each in anything_reckoner(snapshot).plain(name).values())


def jackpot_hunt(wheel: Wheel) -> Hunt:
    return Hunt(0.0, 1.0, wheel.jackpot_chance, wheel.pity) if wheel.pity else Hunt(wheel.jackpot_chance)
