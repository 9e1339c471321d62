import pytest

from tests.building import add, change, edited, sample_snapshot
from tests.economy.modules.games import found, game_of
from tests.economy.modules.merchant.worked_values import game as worked_game
from tests.economy.modules.merchant.worked_values import offer
from tests.economy.modules.rule_checks import check_slip, said

SLIPS = [
    ("merchant-profit-loop", change("merchant_offers", "diamond.weekly", price=5000)),
    ("merchant-endless-gift", change("merchant_offers", "gold.gift", limit=None)),
    ("merchant-worse-bundle", change("merchant_offers", "gold.chest", price=600)),
    ("merchant-empty-category", add("merchant_categories", id="new", name="New")),
    ("price-above-maximum", change("merchant_offers", "shards.event", price=10_000)),
]


@pytest.mark.parametrize(("code", "slip"), SLIPS)
def test_a_rule_fires_and_its_mend_clears_it(code, slip):
    check_slip(code, slip)


@pytest.mark.parametrize(
    ("step", "sentence"),
    [
        (change("merchant_offers", "revive", limit=1), "for 30 days takes 900 Gems, was 2,700."),
        (change("merchant_offers", "cannon.b", price=100), "Gold → Trainer Cannon (B) → Gold makes a profit of 20%."),
    ],
)
def test_impact(step, sentence):
    assert sentence in " ".join(said(sample_snapshot("skybound"), step))


def test_only_a_bundle_that_is_always_to_be_had_makes_a_larger_one_worse():
    small, large = offer("small", "deals", 10, 1, limit=1), offer("large", "deals", 20, 3)
    game = game_of("merchant", ["gold", "gem"], add("merchant_categories", id="deals", name="Deals"), small, large)
    assert not found(game, "merchant-worse-bundle")
    unlimited = edited(game, change("merchant_offers", "small", limit=None))
    assert [each.key for each in found(unlimited, "merchant-worse-bundle")] == ["large"]


def test_a_move_to_another_category_is_reported():
    assert said(worked_game(), change("merchant_offers", "daily", category="arms")) == [
        "daily moves from deals to arms."
    ]


@pytest.mark.parametrize(
    ("maximum", "overflow", "prices", "rewards"),
    [
        (8000, "discard", [], []),
        (4000, "discard", [], ["starter/get/1"]),
        (3999, "discard", [], ["monthly", "starter/get/1"]),
        (2500, "mailbox", [], []),
        (2499, "mailbox", ["sword"], []),
    ],
)
def test_prices_and_rewards_against_a_currency_s_maximum(maximum, overflow, prices, rewards):
    game = edited(worked_game(), change("currencies", "gold", maximum=maximum, overflow=overflow))
    assert [each.key for each in found(game, "price-above-maximum")] == prices
    assert [each.key for each in found(game, "reward-above-maximum")] == rewards
