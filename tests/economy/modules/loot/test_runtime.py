"""The exported functions under Node give exactly what Python gives."""

import json
import random

from economy.export import export_files
from economy.export.contents import constants_of
from economy.modules.loot.odds import goods_reckoner
from economy.modules.loot.rolling import roll
from economy.modules.loot.wheels import wheels_of
from tests.building import sample_snapshot
from tests.economy.modules.loot.games import random_loot
from tests.economy.modules.runtime_calls import (
    check_causes,
    named,
)
from tests.typescript import node


def test_rolls_and_odds(built):
    rng, given, expected = random.Random(2), [], []
    store = json.loads(export_files(sample_snapshot("general-store"))["shop-data.json"])
    for snapshot in [
        sample_snapshot("general-store"),
        sample_snapshot("skybound"),
        *(random_loot(rng) for _ in range(12)),
    ]:
        wheels, requests = wheels_of(snapshot), []
        for _ in range(150):
            wheel = rng.choice(list(wheels.values()))
            coupon = rng.choice([None, *wheel.coupons])
            request = {"seed": rng.getrandbits(32), "attempt": rng.getrandbits(32), "misses": rng.choice([0, 1, 4, 59])}
            request["coupon"] = coupon and coupon.coupon
            made = roll(wheels, wheel.row.id, **request)
            odds = goods_reckoner(snapshot).odds(coupon.guarantees if coupon else wheel.row.id)
            yields = {good.id: list(each.forced if made.by_pity else each.ordinary) for good, each in odds.items()}
            drops = [named(good) | {"amount": amount} for good, amount in made.drops.items()]
            rolled = {"drops": drops, "misses": made.misses, "byPity": made.by_pity}
            expected.append([rolled, {name: each for name, each in yields.items() if each[0]}])
            requests.append(request | {"table": wheel.row.id})
        data = {each.name: json.loads(each.json) for each in constants_of(snapshot) if each.name.startswith("LOOT_")}
        given.append([store | data, requests])
    body = """return given.flatMap(([data, requests]) => {
        const game = shop.createShop(data);
        const odds = (request) => game.lootOdds(request).map((o) => [o.currency ?? o.item, [o.chance, o.meanAmount]]);
        return requests.map((request) => [game.rollLoot(request), Object.fromEntries(odds(request))]);
    })"""
    assert node(built, body, given) == expected


def test_bad_arguments_name_their_cause(built):
    cases = {
        'no loot table "constructor"': ["rollLoot", {"table": "constructor", "seed": 1}],
        "seed must be a whole number": ["rollLoot", {"table": "seal_roulette", "seed": -1}],
        'takes no coupon "x"': ["lootOdds", {"table": "seal_roulette", "coupon": "x"}],
    }
    check_causes(built, cases)
