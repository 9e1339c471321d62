"""The odds against the known answers, against brute force in fractions, and against the roller itself."""

import random
from collections import Counter
from fractions import Fraction
from math import inf, sqrt

import pytest

from economy.modules.currencies.goods import Good
from economy.modules.loot.derived import hunt_of
from economy.modules.loot.odds import goods_reckoner
from economy.modules.loot.rolling import roll
from economy.modules.loot.tries import SHARES, Hunt
from economy.modules.loot.wheels import rollable_wheels, wheels_of
from tests.building import row_of, sample_snapshot
from tests.economy.modules.loot.games import random_loot


def test_the_elites_s_gear():
    skybound = sample_snapshot("skybound")
    entry = row_of(skybound, "loot_entries", ("elite", 1))
    hunt = hunt_of(wheels_of(skybound)[entry.loot_table], entry)
    assert (entry.nested, entry.source, hunt.chance) == ("gear.s", "stated", 0.015)
    assert round(hunt.mean_tries, 1) == 66.7
    assert [hunt.tries_to(share) for share in SHARES] == [46, 153, 305]
    assert round(100 * hunt.none_in(100), 2) == 22.06


def test_ss_gear_comes_only_by_coupon():
    wheels = rollable_wheels(skybound := sample_snapshot("skybound"))
    dropping = {
        good.id for name in ("enemy", "elite", "boss", "supply") for good in goods_reckoner(skybound).odds(name)
    }
    assert "cannon.s" in dropping and not any(name.endswith(".ss") for name in dropping)
    made = [roll(wheels, "supply", seed, misses=39, coupon="coupon.ss") for seed in range(50)]
    assert {good.id for each in made for good in each.drops} == {"cannon.ss", "hull.ss", "core.ss"}
    assert {(each.misses, each.by_pity) for each in made} == {(39, False)}


def every_outcome(wheels, name, only_jackpots=False):
    """{(the currencies given, whether a jackpot was drawn): chance}, by walking every branch."""

    def after(states, entry):
        for _ in range(entry.amount if entry.nested else 1):
            given = every_outcome(wheels, entry.nested) if entry.nested else {(frozenset(entry.currency or ""), 0): 1}
            merged = Counter()
            for had, chance in states.items():
                for (more, _), inner in given.items():
                    merged[had | more] += chance * inner
            states = merged
        return states

    states, outcomes = {frozenset(): Fraction(1)}, Counter()
    for entry in (entry for entry in wheels[name].entries if entry.always):
        states = after(states, entry)
    drawn = [entry for entry in wheels[name].entries if not entry.always and (entry.jackpot or not only_jackpots)]
    for entry in drawn:
        for had, chance in after(states, entry).items():
            outcomes[had, entry.jackpot] += chance * Fraction(entry.weight, sum(each.weight for each in drawn))
    return outcomes


@pytest.mark.parametrize("seed", range(25))
def test_odds_and_tries_equal_brute_force(seed):
    snapshot = random_loot(random.Random(seed))
    wheels = wheels_of(snapshot)
    pity, plain, forced = wheels["룰렛"].pity, every_outcome(wheels, "룰렛"), every_outcome(wheels, "룰렛", True)
    odds = goods_reckoner(snapshot).odds("룰렛")
    assert {good.id for good in odds} == {name for (had, _), chance in plain.items() if chance for name in had}
    for good, each in odds.items():
        assert each.ordinary.chance == pytest.approx(
            sum(p for (had, _), p in plain.items() if good.id in had), rel=1e-12
        )
        waiting, none = {0: 1.0}, [1.0]
        for _ in range(300):
            later = Counter()
            for misses, share in waiting.items():
                for (had, hit), chance in (forced if misses + 1 == pity else plain).items():
                    if good.id not in had:
                        later[0 if hit or not pity else misses + 1] += share * float(chance)
            none.append(sum((waiting := later).values()))
        assert [each.hunt.none_in(n) for n in range(40)] == pytest.approx(none[:40], rel=1e-9)
        assert each.hunt.within(40) == pytest.approx([1 - left for left in none[:41]])
        if none[-1] < 1e-9:
            assert each.hunt.mean_tries == pytest.approx(sum(none))
            for share in SHARES:
                assert each.hunt.tries_to(share) == next(n for n, left in enumerate(none) if left <= 1 - share + 1e-13)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("coupon", [None, "ticket"])
def test_the_roller_meets_the_odds(seed, coupon):
    snapshot, tries, misses = random_loot(random.Random(seed)), 4000, 0
    wheels, drops = rollable_wheels(snapshot), []
    for attempt in range(tries):
        made = roll(wheels, "룰렛", seed, attempt, misses, coupon)
        drops.append(made.drops)
        misses = made.misses
        assert misses < (wheels["룰렛"].pity or 1)
    odds = goods_reckoner(snapshot).odds("middle" if coupon else "룰렛")
    assert {good for each in drops for good in each} <= odds.keys()
    for good, each in odds.items():
        chance, mean = each.overall
        amounts = [given[good] for given in drops]
        assert abs(sum(map(bool, amounts)) / tries - chance) <= 4.5 * sqrt(abs(chance * (1 - chance)) / tries) + 1e-9
        assert abs(sum(amounts) / tries - mean) <= 4.5 * sqrt(sum((n - mean) ** 2 for n in amounts)) / tries + 1e-9


def test_the_seal_roulettes_pity():
    hunt = goods_reckoner(sample_snapshot("general-store")).odds("seal_roulette")[Good("items", "seal.sun")].hunt
    assert hunt.mean_tries == pytest.approx((1 - 0.98**60) / 0.02 / 0.4)


def test_the_edges_of_a_hunt():
    assert [Hunt(0.9).tries_to(share) for share in SHARES] == [1, 1, 2]
    assert (Hunt(0).mean_tries, Hunt(0).tries_to(0.5), Hunt(1).tries_to(0.99)) == (inf, None, 1)
    assert Hunt(0.5, 0.0, 0.5, 1).tries_to(0.5) is None
    assert Hunt(0.0, 0.5, 1e-9, 1000).tries_to(0.99) == 7000
