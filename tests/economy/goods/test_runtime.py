"""The exported functions under Node give exactly what Python gives."""

import json
import random

import pytest

from economy.export import export_files
from economy.export.constants import constants_of
from economy.modules.loot.odds import goods_reckoner
from economy.modules.loot.rolling import roll
from economy.modules.loot.wheels import wheels_of
from economy.modules.merchant.offers import buy, shelves_of
from economy.modules.rewards.tracks import stars_earned, tracks_of
from tests.building import sample_snapshot
from tests.economy.goods.games import random_loot
from tests.economy.modules.academy.test_runtime import STRICTEST
from tests.typescript import node, tsc, write_export

CALLING = (
    "return given.map(([name, ...values]) => { try { return shop[name](...values) } catch (e) { return e.message } })"
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    names = ["general-store", "skybound"]
    for name in names:
        write_export(sample_snapshot(name), folder / name)
    (folder / "package.json").write_text('{"type": "module"}')
    options = ["--module", "nodenext", "--lib", "es2020", "--outDir", "built", *STRICTEST]
    assert tsc(folder, *options, *(f"{name}/index.ts" for name in names)) == ""
    return folder / "built" / "general-store"


def named(good):
    return {"currency": good.id if good.is_currency else None, "item": None if good.is_currency else good.id}


def goods(row, times=1):
    return (
        {"currency": row.currency, "item": row.item, "amount": row.amount * times} if row.currency or row.item else None
    )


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
        data = {each.name: each.value for each in constants_of(snapshot) if each.name.startswith("LOOT_")}
        given.append([store | data, requests])
    body = """return given.flatMap(([data, requests]) => {
        const game = shop.createShop(data);
        const odds = (request) => game.lootOdds(request).map((o) => [o.currency ?? o.item, [o.chance, o.meanAmount]]);
        return requests.map((request) => [game.rollLoot(request), Object.fromEntries(odds(request))]);
    })"""
    assert node(built, body, given) == expected


def test_tracks_and_the_merchant(built):
    rng, store, cases = random.Random(3), sample_snapshot("general-store"), []
    for name, track in list(tracks_of(store).items()) * 40:
        step, pace, paid = rng.randint(0, 30), rng.randint(1, 7), rng.random() < 0.5
        low, high = sorted(rng.randint(0, track.points_for(track.last_step + 1)) for _ in range(2))
        rewards = [{"step": row.step, "lane": row.lane} | goods(row) for row in track.rewards_between(low, high, paid)]
        cases += [
            (["trackPoints", name, step], track.points_for(step)),
            (["trackStep", name, high], track.step_at(high)),
            (["trackDay", name, step, pace, low], track.step_day(step, pace, low)),
            (["trackRewards", name, low, high, paid], rewards),
        ]
        for row in track.missions:
            done = {"track": name, "points": row.points, "reward": goods(row)}
            cases += [(["missionResult", row.id, row.count], done), (["missionResult", row.id, row.count - 1], None)]
        for stage, stars in track.stages:
            result = {
                "cleared": rng.random() < 0.8,
                "turns": rng.randint(7, 14),
                "losses": step % 3,
                "health": 45 + pace,
            }
            earned = [{"star": star, "reward": goods(stars[star - 1])} for star in stars_earned(stars, result)]
            cases.append((["stageStars", stage.id, result], earned))
    for offer in list(store.rows("merchant_offers")) * 20:
        request = {
            "held": max(offer.price * rng.randint(1, 3) - rng.randint(0, 1), 0),
            "bought": rng.randint(0, 3),
            "count": rng.randint(1, 2),
        }
        made = buy(offer, **request)
        pay = {"currency": offer.price_currency, "item": offer.price_item, "amount": made.paid}
        sold = {"ok": True, "pay": pay, "receive": goods(offer) | {"amount": made.received}, "bought": made.bought}
        cases.append(
            (
                ["buyFromMerchant", request | {"offer": offer.id}],
                {"ok": False, "refusal": made.refusal} if made.refusal else sold,
            )
        )
    assert node(built, CALLING, [call for call, _ in cases]) == [answer for _, answer in cases]
    shelves = node(built, "return shop.merchantShelves().map((s) => [s.category, s.offers.map((offer) => offer.id)])")
    assert shelves == [[category.id, [offer.id for offer in offers]] for category, offers in shelves_of(store)]


def test_bad_arguments_name_their_cause(built):
    cases = {
        'no loot table "constructor"': ["rollLoot", {"table": "constructor", "seed": 1}],
        "seed must be a whole number": ["rollLoot", {"table": "seal_roulette", "seed": -1}],
        'takes no coupon "x"': ["lootOdds", {"table": "seal_roulette", "coupon": "x"}],
        "pace must be a whole number from 1 to 7": ["trackDay", "monthly", 1, 8],
        "stars need losses": ["stageStars", "stage1.1", {"cleared": True}],
        "held must be a number": ["buyFromMerchant", {"offer": "gold.pouch"}],
    }
    for cause, said in zip(cases, node(built, CALLING, list(cases.values())), strict=True):
        assert cause in said
