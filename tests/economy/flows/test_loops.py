"""Loops through recipes, roulettes and the shop."""

import subprocess
import sys

import pytest

from economy.changes import plan_edits
from economy.checks import validate
from economy.flows.loops import search
from economy.maths.gaining_mixes import GainingMixes
from tests.building import add, change, edited
from tests.economy.flows.markets import academy_with, afresh, economy, loops_in, offer, roulette
from tests.economy.modules.games import found

CODE = "merchant-profit-loop"
HUGE = 10**26


def forge(sold_for, *more, limit=(), scale=1):
    """A sword takes two ores at 30 gold and 100 gold more."""
    return economy(
        "gold gem Ore Sword Potion",
        offer("ore", {"gold": 30 * scale}, {"Ore": 1}),
        offer("forge", {"gold": 100 * scale, "Ore": 2}, {"Sword": 1}, *limit),
        offer("sell", {"Sword": 1}, {"gold": sold_for}),
        *more,
    )


def test_a_loop_through_a_recipe_is_told_in_whole_purchases_and_mended_in_one_click():
    game = forge(200)
    [finding] = found(game, CODE)
    assert (finding.severity, finding.key) == ("error", "forge")
    assert "buy Ore (ore) twice, craft Sword (forge) once, sell Sword (sell) once: 40 gold more." in finding.message
    assert str(finding.mend.label) == "Raise the price to 140"
    assert not found(plan_edits(game, finding.mend.edits).after, CODE)


@pytest.mark.parametrize("scale", [1, 10**9, HUGE])
def test_one_more_than_breaking_even_is_an_error_at_any_size(scale):
    assert not found(forge(160 * scale, scale=scale), CODE)
    [loop] = loops_in(forge(160 * scale + 1, scale=scale))
    assert (loop.whole_round, *loop.net(loop.whole_round).values()) == ((2, 1, 1), 1)


def test_a_loss_that_doubles_cannot_see_is_no_loop():
    """The recipe's one gem is lost beside its gold, and the dismantling gives back all but that."""
    rows = [offer("make", {"gold": HUGE, "gem": 1}, {"Sword": 1}), offer("undo", {"Sword": 1}, {"gold": HUGE + 5})]
    assert not loops_in(economy("gold gem Sword", *rows, offer("gems", {"gold": 5}, {"gem": 1})))
    assert loops_in(economy("gold gem Sword", *rows, offer("gems", {"gold": 4}, {"gem": 1})))


def test_a_round_that_breaks_even_but_gives_something_beside_is_a_loop():
    [finding] = found(forge(100, offer("kit", {"gold": 100}, {"Sword": 1, "Potion": 1})), CODE)
    assert finding.severity == "error" and "once: 1 Potion more." in finding.message


def test_a_tool_that_is_given_back_does_not_hide_a_gain():
    [loop] = loops_in(economy("gold Key", offer("open", {"Key": 1}, {"Key": 1, "gold": 3})))
    assert list(loop.net(loop.whole_round).values()) == [3]


def test_a_limit_makes_it_a_warning_with_the_gain_per_reset():
    [finding] = found(forge(200, limit=(3, "daily")), CODE)
    assert finding.severity == "warning"
    assert "The limit on forge (3 a day) holds a player's gain from it to at most 120 gold a day." in finding.message


def test_what_the_gain_could_buy_is_no_part_of_the_loop():
    more = offer("potion", {"gold": 1}, {"Potion": 1000}, 1), offer("back", {"Potion": 10**6}, {"gold": 1})
    [loop] = loops_in(forge(200, *more))
    assert [step.key for step in loop.steps] == ["ore", "forge", "sell"]


def test_separate_loops_are_all_found_and_an_endless_one_is_not_hidden_by_a_limited_one():
    more = [
        offer("brew", {"gem": 5, "Ore": 1}, {"Potion": 1}),
        offer("pour", {"Potion": 1}, {"gem": 6, "Ore": 1}),
        offer("sale", {"gold": 1}, {"Sword": 1}, 1, "weekly"),
    ]
    findings = found(forge(200, *more), CODE)
    assert sorted((each.key, each.severity) for each in findings) == [
        ("brew", "error"),
        ("forge", "error"),
        ("sale", "warning"),
    ]


def test_gifts_drops_and_packs_for_money_are_no_steps():
    rows = [offer("gift", {}, {"Sword": 1}, 1, "daily"), roulette("chest", {}, (1, "Sword", 5))]
    pack = [*offer("pack", {"gold": 1}, {"Sword": 1}), add("merchant_products", offer="pack", product_id="pack")]
    assert not loops_in(forge(100, *rows, pack))


@pytest.mark.parametrize(("price", "loops"), [(24, 1), (25, 0)])
def test_a_roulette_is_judged_by_its_mean_and_is_a_warning(price, loops):
    findings = found(forge(100, roulette("wheel", {"gold": price}, (0.5, "Sword", 1), (1.5, None, 1))), CODE)
    assert [(each.severity, each.table.name) for each in findings] == [("warning", "loot_tables")] * loops
    for finding in findings:
        assert "try wheel 4 times, sell Sword (sell) once: 4 gold more on average." in finding.message


def test_pity_counts_and_the_round_stays_short():
    entries = (1, "Sword", 1, {"jackpot": True}), (99, None, 1)
    assert not loops_in(forge(100, roulette("wheel", {"gold": 2}, *entries)))
    [loop] = loops_in(forge(100, roulette("wheel", {"gold": 2}, *entries, pity=50)))
    assert loop.whole_round == (40, 1)


def test_a_roulette_whose_worst_outcome_gains_needs_no_luck():
    [finding] = found(forge(100, roulette("wheel", {"gold": 99}, (1, "Sword", 1), (1, "Sword", 2))), CODE)
    assert finding.severity == "error"


def test_an_offer_s_rolls_and_a_coupon_are_followed():
    box = roulette("box", {}, (1, "Sword", 1), (1, None, 1), kind="group")
    [loop] = loops_in(forge(100, box, offer("ten", {"gold": 499}, {}, rolls={"box": 10})))
    assert loop.lucky and loop.whole_round == (1, 5)
    wheel = roulette("wheel", {"gem": 1}, (1, "Ore", 1))
    coupon = [add("loot_coupons", loot_table="wheel", coupon="Potion", guarantees="box")]
    [loop] = loops_in(forge(100, box, wheel, coupon, offer("ticket", {"gold": 49}, {"Potion": 1})))
    assert [step.key for step in loop.steps] == ["ticket", "wheel/Potion", "sell"]


def test_loops_that_have_a_rule_of_their_own_keep_it():
    wheel = economy("gold", roulette("wheel", {"gold": 10}, (1, "gold", 30), (1, None, 1)))
    assert [each.severity for each in found(wheel, "loot-pays-for-itself")] == ["warning"] and not found(wheel, CODE)
    resold = edited(academy_with(), change("gold_prices", "dagger.basic", price=4))
    assert [each.code for each in validate(resold).errors] == ["resale-profit"]


@pytest.mark.parametrize("gold", ["gold", "GOLD"])
def test_a_merchant_s_dagger_that_the_shop_buys_back_for_more_is_an_error(gold):
    [finding] = validate(academy_with(offer("dagger", {gold: 1}, {"dagger.basic": 1}), gold=gold)).errors
    assert (finding.code, finding.table.name, finding.key) == (CODE, "merchant_offers", "dagger")
    assert "in the hub once: 4 Gold more." in finding.message
    assert not validate(academy_with(offer("dagger", {gold: 5}, {"dagger.basic": 1}), gold=gold)).errors


def test_the_gold_tab_and_a_merchant_who_pays_more_make_a_loop():
    [finding] = validate(academy_with(offer("back", {"dagger.basic": 1}, {"gold": 221}))).errors
    assert (finding.code, finding.table.name, str(finding.mend.label)) == (
        CODE,
        "gold_prices",
        "Raise the price to 221",
    )


@pytest.mark.parametrize(("back", "severities"), [(None, []), (1000, []), (999, ["error"])])
def test_gold_for_ochl_is_an_error_once_a_way_leads_back_at_a_gain(back, severities):
    rows = offer("gold", {"ochl": 1}, {"gold": 1000}), offer("ochl", {"gold": back}, {"ochl": 1}) if back else ()
    assert [each.severity for each in found(academy_with(*rows), CODE)] == severities


def test_a_way_through_the_summon_circle_needs_luck_and_is_told_once():
    [finding] = found(academy_with(offer("ochl", {"gold": 1}, {"ochl": 100})), CODE)
    assert (finding.severity, finding.key) == ("warning", "ochl") and "in the summon circle" in finding.message


def test_a_search_that_gives_up_blocks_the_release(monkeypatch):
    monkeypatch.setattr(search, "MOST_EFFORT", 3)
    assert [each.code for each in validate(afresh(forge(200))).errors] == ["loops-unchecked"]


def test_a_solver_that_is_of_no_help_changes_no_verdict(monkeypatch):
    monkeypatch.setattr(GainingMixes, "_run", lambda *_: None)
    assert len(loops_in(afresh(forge(161)))) == 1 and not loops_in(afresh(forge(160)))


def test_the_solver_runs_only_for_a_save_that_needs_it(monkeypatch):
    game = afresh(forge(200, offer("potion", {"gem": 5}, {"Potion": 1}), limit=(1, "daily")))
    validate(game)
    solves, find = [], GainingMixes.find
    monkeypatch.setattr(GainingMixes, "find", lambda self: solves.append(1) or find(self))
    for step in (
        change("items", "Ore", name="Iron ore"),
        change("merchant_offers", "forge", position=9, note="Cheap"),
        change("merchant_offers", "potion", price=6),
    ):
        game = edited(game, step)
        assert found(game, CODE) and not solves
    assert found(edited(game, change("merchant_offers", "ore", price=31)), CODE) and solves


def test_the_solver_is_not_imported_until_it_is_needed():
    program = "import sys, economy.modules; sys.exit('highspy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_the_advised_price_has_every_digit():
    game = economy("gem ore", offer("dig", {"gem": 1}, {"ore": HUGE + 1}), offer("cut", {"ore": HUGE}, {"gem": 1}))
    [finding] = (each for each in validate(game) if each.code == CODE)
    assert str(finding.mend.label) == f"Raise the price to {HUGE + 1:,}"
    assert f"at least {HUGE + 1:,}," in str(finding.advice)


def test_a_limited_loop_that_luck_adds_to_does_not_call_its_sure_gain_the_most():
    box = offer("box", {"gold": 100}, {}, 3, "daily", rolls={"chest": 2})
    chest = roulette("chest", None, (1, "Sword", 2), (1, "Sword", 1), kind="drop")
    game = economy("gold Sword", chest, box, offer("sell", {"Sword": 1}, {"gold": 60}))
    [finding] = (each for each in validate(game) if each.code == CODE)
    assert "sure gain to 60 gold a day. Luck adds to it." in str(finding.message)
