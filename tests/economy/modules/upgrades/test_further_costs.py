"""Levels that cost more than one thing."""

import json

import pytest

from economy.export import data_file
from economy.flows import Good
from economy.modules.currencies.uses import dearest_prices
from economy.modules.upgrades.curves import curves_of
from economy.modules.upgrades.purchases import buy_upgrade
from tests.building import add, change, delete, edited, row_of
from tests.economy.modules.games import found
from tests.economy.modules.rule_checks import check_slip, said
from tests.economy.modules.upgrades.worked_values import game

GOLD, GEM = Good("currencies", "gold"), Good("currencies", "gem")


def cost(track, level, slot, amount, currency):
    return add("upgrade_costs", track=track, level=level, slot=slot, amount=amount, currency=currency)


def upgraded(level, held, count=1):
    snapshot = game()
    return buy_upgrade(
        snapshot, row_of(snapshot, "upgrade_tracks", "hp"), curves_of(snapshot)["hp"], level, held, count
    )


def test_levels_are_bought_with_all_of_their_costs_or_not_at_all():
    made = upgraded(1, {GOLD: 750, GEM: 2}, 2)
    assert (made.refusal, made.level, made.pay) == (None, 3, {GOLD: 200 + 500 + 50, GEM: 2})
    short = upgraded(1, {GOLD: 749}, 2)
    assert (short.refusal, short.level, short.pay, short.lacking) == ("price", 1, {}, {GOLD: 1, GEM: 2})
    assert upgraded(3, {GOLD: 10**6}, 2).refusal == "top"


def test_a_budget_in_one_good_stops_before_a_level_with_further_costs():
    assert curves_of(game())["hp"].affordable(0, 10**6, 100) == (2, 290)


@pytest.mark.parametrize(
    ("code", "slip"),
    [
        ("level-ignored", cost("limit_break", 5, 1, 1, "gold")),
        ("level-ignored", cost("limit_break", 0, 1, 1, "gold")),
        ("price-above-maximum", cost("awakening", 6, 1, 99_800, "card_shard")),
    ],
)
def test_a_rule_fires_and_its_mend_clears_it(code, slip):
    check_slip(code, slip)


def test_a_level_that_is_paid_only_by_its_lines_is_not_free():
    free = edited(game(), change("upgrade_levels", ("hp", 1), cost=0))
    assert found(free, "level-free") and not found(edited(free, cost("hp", 1, 1, 1, "gem")), "level-free")


def test_a_currency_s_maximum_must_make_room_for_further_costs():
    assert [(price.amount, str(price.title)) for price in dearest_prices(game())[GEM]] == [(2, "t, level 3")]


def test_impact():
    sentences = said(game(), cost("hp", 4, 1, 3, "gem"))
    assert "Levels of t (hp) with other further costs: 1. The first is level 4: 3 gem; was nothing." in sentences
    assert "The further costs of t (hp) come to 5 gem, 50 gold; was 2 gem, 50 gold." in sentences


def test_the_format_is_2_only_while_a_player_can_meet_a_further_cost():
    past_the_top = edited(game(), *(delete("upgrade_costs", ("hp", 3, slot)) for slot in (1, 2)))
    assert [json.loads(data_file(each))["formatVersion"] for each in (game(), past_the_top)] == [2, 1]
