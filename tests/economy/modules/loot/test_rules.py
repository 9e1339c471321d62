import pytest

from tests.building import add, change, edited, sample_snapshot
from tests.economy.modules.games import (
    found,
    game_of,
)
from tests.economy.modules.loot.worked_values import game as worked_game
from tests.economy.modules.rule_checks import check_slip, said, work_out_everything

SLIPS = [
    ("loot-cycle", add("loot_entries", loot_table="seals.rare", slot=9, nested="seal_roulette")),
    ("loot-cycle", add("loot_entries", loot_table="seals.rare", slot=9, nested="seals.rare", weight=0)),
    ("loot-too-large", change("loot_entries", ("seal_roulette", 1), amount=2**31 - 1)),
    ("loot-never-drops", add("loot_entries", loot_table="seals.legend", slot=9, item="SEAL.founder")),
    (
        "loot-never-drops",
        add("loot_entries", loot_table="stage_chest", slot=9, item="sword.dawn", weight=0, always=True),
    ),
    ("loot-table-empty", add("loot_tables", id="new", name="New")),
    ("loot-pity-without-jackpot", change("loot_entries", ("seal_roulette", 1), weight=0)),
    ("loot-pity-nested", add("loot_entries", loot_table="stage_chest", slot=9, nested="seal_roulette")),
    ("loot-group-unused", change("loot_tables", "stage_chest", kind="group")),
    ("loot-pays-for-itself", change("loot_tables", "seal_roulette", price_currency="gold", price=1000)),
    ("reward-above-maximum", change("loot_entries", ("stage_chest", 7), max_amount=10_000)),
]


@pytest.mark.parametrize(("code", "slip"), SLIPS)
def test_a_rule_fires_and_its_mend_clears_it(code, slip):
    check_slip(code, slip)


def test_a_marked_item_of_weight_0_cannot_drop():
    slip = add("loot_entries", loot_table="elite", slot=9, item="core.ss", weight=0)
    assert not found(edited(sample_snapshot("skybound"), slip), "loot-never-drops")


def test_nesting_of_any_depth_is_judged():
    tables = [add("loot_tables", id=f"t{n}", name="t") for n in range(1500)]
    chain = [add("loot_entries", loot_table=f"t{n}", slot=1, nested=f"t{n + 1}") for n in range(1499)]
    deep = game_of("loot", "a", *tables, *chain)
    assert [each.key for each in found(deep, "loot-too-large")] == ["t1479"]
    assert len(found(edited(deep, add("loot_entries", loot_table="t1499", slot=1, nested="t0")), "loot-cycle")) == 1
    work_out_everything(deep)
    work_out_everything(game_of("loot", ""))


@pytest.mark.parametrize(
    ("step", "sentence"),
    [
        (
            change("loot_entries", ("gear.s", 1), weight=2),
            "Elite gives Storm Cannon (S) in 0.75000% of tries, was 0.50000%.",
        ),
        (change("loot_entries", ("gear.ss", 1), weight=0), "with SS Coupon no longer gives Celestial Cannon (SS)."),
        (change("loot_tables", "supply", pity=20), "Tries until pity in Supply Roulette (supply): 20, was 40."),
    ],
)
def test_impact(step, sentence):
    assert sentence in " ".join(said(sample_snapshot("skybound"), step))


@pytest.mark.parametrize(("price", "warned"), [(5, True), (6, False)])
def test_a_try_that_gives_back_exactly_its_price_pays_for_itself(price, warned):
    table = add("loot_tables", id="t", name="t", price=price, price_currency="a")
    game = game_of("loot", "a", table, add("loot_entries", loot_table="t", slot=1, currency="a", amount=5))
    assert bool(found(game, "loot-pays-for-itself")) == warned


def test_pity_behind_a_coupon_alone_is_warned_of():
    coupon = add("loot_coupons", loot_table="chest", coupon="ticket", guarantees="wheel")
    assert not found(worked_game(), "loot-pity-nested")
    assert [each.key for each in found(edited(worked_game(), coupon), "loot-pity-nested")] == ["wheel"]


def test_a_new_amount_at_the_same_chance_is_reported():
    sentences = said(worked_game(), change("loot_entries", ("bag", 1), amount=4))
    assert "A try of Bag gives 3 gold on average, was 0.75." in sentences
