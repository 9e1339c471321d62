"""With every error that a team may switch off, the export compiles and its runtime answers as Python does."""

from functools import cache

import pytest

from economy.checks import validate
from economy.flows.loops import MOST_LOOPS
from economy.modules.academy.hub import to_save
from economy.modules.earners.earning import Boosts, earnings_of
from economy.modules.loot.rolling import roll
from economy.modules.loot.wheels import wheels_of
from economy.modules.rewards.tracks import tracks_of
from economy.modules.upgrades.curves import curves_of
from tests.building import TRANSLATED, add, change, delete, edited, empty_snapshot, sample_snapshot
from tests.economy.checks.test_levels import RULES, level
from tests.economy.modules.academy.hub.playing import random_game
from tests.economy.modules.academy.hub.test_runtime import PLAY, expected_from_node
from tests.economy.modules.academy.test_rules import ALL_BUT_ORBS, SWAMP, bar, item
from tests.economy.modules.academy.test_runtime import STRICTEST
from tests.economy.modules.calendar.games import day, event, sets, store
from tests.economy.modules.runtime_calls import CALLING, named
from tests.typescript import node, tsc, write_export

ADJUSTABLE = {code for code, rule in RULES.items() if "error" in rule.severities and not rule.fixed_because}
ACADEMY_SLIPS = (
    *(SWAMP, *bar("swamp", *ALL_BUT_ORBS, "chimera_orb")),
    *(add("gold_prices", item=each, price=1) for each in ("sword.knight", "mat.hide", "item.wallet.ochl.s")),
    change("carriage_passes", 24, price=10_001),
    change("wallet_ladder", 5, cost=601, pay_source="wallet"),
    change("wallet_migrations", "s", legacy_capacity=401),
    item("item.wallet.ochl.l", "wallet"),
    delete("material_prices", 2),
)
DOUBLING = {"category": "common", "currency": "gold", "amount": 2, "price_currency": "gold", "price": 1}
STORE_SLIPS = (
    *(add("merchant_offers", id=f"double{number}", **DOUBLING) for number in range(MOST_LOOPS + 1)),
    change("merchant_offers", "shards.event", price=10_000),
    change("merchant_offers", "gold.gift", limit=None),
    change("merchant_offers", "diamond.weekly", price=5000, limit=None),
    add("loot_entries", loot_table="stage_chest", slot=10, item="seal.founder"),
    add("loot_tables", id="empty", name="Empty"),
    add("loot_entries", loot_table="stage_chest", slot=9, nested="empty", weight=50),
    change("loot_entries", ("seal_roulette", 1), weight=0),
    delete("stage_stars", ("stage1.1", 2)),
    change("stage_stars", ("stage1.2", 2), threshold=101),
    change("reward_tracks", "monthly", price_currency="gold", price=5, days=20),
    change("upgrade_levels", ("awakening", 6), cost=100_000),
    add("modules", module="earners"),
    add("earners", id="stall", name="Stall", price=10_000, base_income=2, currency="event_token"),
)
CALENDAR_SLIPS = (
    add("items", id="gone", name="Gone", category="material"),
    *(event("one"), event("two"), sets("one", "items", "gone", "tier", 2)),
    *(sets(name, "merchant_offers", "buy", "price", price) for name, price in (("one", 90), ("two", 80))),
)


@cache
def broken_games():
    return {
        "academy": edited(sample_snapshot(), *ACADEMY_SLIPS),
        "store": edited(sample_snapshot("general-store"), *STORE_SLIPS),
        "calendar": edited(store(*CALENDAR_SLIPS), delete("items", "gone")),
        "sources": edited(sample_snapshot(TRANSLATED), change("languages", "en", is_source=True)),
        "placeholder": edited(sample_snapshot(TRANSLATED), change("items", "dagger.basic", name_en="Dagger +{0}")),
        "no-biome": empty_snapshot(),
    }


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """By name, each snapshot and its compiled export."""
    folder = tmp_path_factory.mktemp("off")
    own = add("checks", id="named", table="items", condition='name <> ""', message="*/ {name} ${{x}}")
    ladder = add("wallet_ladder", step=0, capacity=0, cost=0), change("settings", "walletMaxStep", value=0)
    snapshots = {
        name: edited(game, own, *(level(code, "off") for code in ADJUSTABLE), *(ladder if name == "no-biome" else ()))
        for name, game in broken_games().items()
    }
    for name, snapshot in snapshots.items():
        write_export(snapshot, folder / name)
    (folder / "package.json").write_text('{"type": "module"}')
    options = ["--module", "nodenext", "--lib", "es2020", "--outDir", "built", *STRICTEST]
    assert tsc(folder, *options, *(f"{name}/index.ts" for name in snapshots)) == ""
    return {name: (snapshot, folder / "built" / name) for name, snapshot in snapshots.items()}


def test_the_games_break_every_such_rule():
    broken = (game for name, game in broken_games().items() if name != "no-biome")
    errors = {each.code for game in broken for each in validate(game).errors}
    # No export holds a pacing target.
    assert errors == ADJUSTABLE - {"target-missed"}


def test_the_hub_and_the_circle(games):
    snapshot, folder = games["academy"]
    plays = [list(random_game(snapshot, seed)) for seed in range(60)]
    given = [{"hub": to_save(turns[0][0]), "moves": [move for _, move, _ in turns]} for turns in plays]
    expected = [[expected_from_node(snapshot, outcome) for _, _, outcome in turns] for turns in plays]
    assert node(folder, PLAY, given) == expected
    bought = "shop.buyBasic({ ...shop.newHub(), metaGold: 1 }, 'sword.knight', 1).hub.hubWarehouse"
    offers = "shop.generateShopOffers({ floor: 1, biome: 'swamp', seed: 1 })"
    assert node(folder, f"return [{bought}, {offers}]") == [[{"id": "sword.knight", "qty": 1}], []]


def test_a_hub_without_a_circle(games):
    entering = "shop.enterCircle(shop.setOut(shop.newHub(), 0, false).hub, 1, 'any', 1, false).refusal"
    assert node(games["no-biome"][1], f"return {entering}") == "no-such-circle"


def test_of_two_values_that_are_set_at_once_the_later_id_wins(games):
    price = f"shop.dataAt(shop.SHOP_DATA, {day(1).timestamp() * 1000}).MERCHANT_OFFERS[0].price"
    assert node(games["calendar"][1], f"return {price}") == 80


def test_the_other_modules(games):
    snapshot, folder = games["store"]
    wheels, cases = wheels_of(snapshot), []
    for table, seed in ((table, seed) for table in wheels for seed in range(20)):
        made = roll(wheels, table, seed=seed, attempt=0, misses=seed * 5, coupon=None)
        drops = [named(good) | {"amount": amount} for good, amount in made.drops.items()]
        request = {"table": table, "seed": seed, "misses": seed * 5}
        cases.append((["rollLoot", request], {"drops": drops, "misses": made.misses, "byPity": made.by_pity}))
    gift = {"offer": "gold.gift", "held": 0, "bought": 99}
    cases += [
        (["lootOdds", {"table": "empty"}], []),
        (["purchasesLeft", "gold.gift", 99], None),
        (["buyFromMerchant", {"offer": "shards.event", "held": 9999}], {"ok": False, "refusal": "price"}),
        (["trackStep", "monthly", 25], tracks_of(snapshot)["monthly"].step_at(25)),
        (["upgradeCost", "awakening", 5], curves_of(snapshot)["awakening"].cost(6)),
        (["earnerIncome", "stall", 1], earnings_of(snapshot)["stall"].income(1, Boosts(0, False))),
    ]
    assert node(folder, CALLING, [call for call, _ in cases]) == [answer for _, answer in cases]
    best = {"cleared": True, "turns": 1, "seconds": 1, "losses": 0, "health": 100, "score": 9999}
    calls = [["stageStars", "stage1.1", best], ["stageStars", "stage1.2", best], ["buyFromMerchant", gift]]
    *stages, bought = node(folder, CALLING, calls)
    assert [[each["star"] for each in stars] for stars in stages] == [[1, 3], [1, 3]] and bought["ok"]
    odds = node(folder, "return shop.lootOdds({ table: 'stage_chest' })")
    assert odds and all(0 < each["chance"] <= 1 for each in odds)
