"""What a thing is worth, the warnings on that, and how Review tells its moves."""

import random
from fractions import Fraction
from itertools import permutations

import pytest

from economy.checks.impact import impact
from economy.flows import Good
from economy.flows.beaten import beaten_pairs
from economy.flows.network import steps_of
from economy.flows.worth import daily_income, exchange_rates, prices_of, saving_for
from shop.samples import SAMPLES
from tests.building import add, change, delete, edited, sample_snapshot
from tests.economy.flows.markets import academy_with, afresh, economy, offer, roulette
from tests.economy.modules.games import found
from tests.economy.modules.rule_checks import said

GOLD, GEM, OCHL = (Good("currencies", name) for name in ("gold", "gem", "ochl"))
SWORD = Good("items", "Sword")


def smithy(*more):
    """Players get 50 gold a day, and a sword takes 160."""
    return economy(
        "gold gem Ore Sword",
        offer("wage", {}, {"gold": 50}, 1, "daily"),
        offer("ore", {"gold": 30}, {"Ore": 1}),
        offer("forge", {"gold": 100, "Ore": 2}, {"Sword": 1}),
        offer("sword", {"gold": 500}, {"Sword": 1}),
        *more,
    )


def costs(game, good, **options):
    prices = prices_of(game, good, **options)
    return [(paid.id, way.cost, [step.key for step, _ in way.purchases()]) for paid, way in prices]


def test_the_cheapest_way_goes_through_recipes_and_exchanges():
    game = smithy(offer("pouch", {"gem": 3}, {"gold": 100}))
    assert costs(game, SWORD) == [("gold", 160, ["ore", "forge"]), ("gem", Fraction(24, 5), ["pouch", "ore", "forge"])]
    assert exchange_rates(game)[GEM, GOLD].rate == Fraction(100, 3)


def test_limits_and_luck_count_where_they_are_cheaper():
    game = smithy(offer("sale", {"gold": 90}, {"Sword": 1}, 1, "weekly"))
    assert (costs(game, SWORD)[0][1], costs(game, SWORD, limited=False)[0][1]) == (90, 160)
    [(_, way)] = prices_of(smithy(roulette("wheel", {"gold": 10}, (1, "Sword", 1), (9, None, 1))), SWORD)
    assert way.cost == 100 and way.needs_luck


def test_a_profitable_loop_does_not_make_things_free():
    game = smithy(offer("split", {"Sword": 1}, {"Ore": 50}), offer("sell", {"Sword": 1}, {"gold": 400}))
    assert costs(game, SWORD) == [("gold", 160, ["ore", "forge"])]


@pytest.mark.parametrize(
    ("more", "amount", "days"),
    [
        ([], 1, Fraction(16, 5)),
        ([], 10, 32),
        # Ore and gold come in side by side, and the 100 gold take longer.
        (offer("vein", {}, {"Ore": 2}, 1, "daily"), 1, 2),
        (offer("prize", {}, {"Sword": 1}, 1, "daily"), 1, 1),
        (offer("sale", {"gold": 5}, {"Sword": 1}, 1, "daily"), 3, 2),
        (offer("sale", {"gold": 5}, {"Sword": 1}, 1, "monthly"), 3, Fraction(48, 5)),
        (offer("sale", {"gold": 5}, {"Sword": 1}, 2), 3, Fraction(48, 5)),
    ],
)
def test_days_on_the_rewards(more, amount, days):
    assert saving_for(smithy(more), SWORD, amount).days == days


def test_income_is_what_comes_again_at_the_expected_pace():
    rows = [
        add("reward_tracks", id="season", name="Season", kind="pass", step_points=10, pace=10, days=20),
        add("track_rewards", track="season", step=2, lane="free", slot=1, currency="gem", amount=100),
        add("track_rewards", track="season", step=2, lane="paid", slot=1, currency="gem", amount=9000),
        add("missions", id="weekly", name="W", track="season", repeat="weekly", action="a", currency="gem", amount=14),
        add("missions", id="once", name="O", track="season", action="a", currency="gem", amount=9000),
    ]
    assert daily_income(economy("gem", rows, modules=["rewards"])) == {GEM: 5 + 2}
    assert saving_for(economy("gem"), GEM) is None


def unsourced(game):
    return [each.key for each in found(game, "no-source")]


def test_a_needed_thing_without_a_source_is_warned_of_where_the_lack_begins():
    assert unsourced(smithy()) == []
    [finding] = found(edited(smithy(), delete("merchant_offers", "ore")), "no-source")
    assert (finding.severity, str(finding.problem)) == (
        "warning",
        "Ore is needed for forge, but nothing gives or sells it.",
    )
    assert unsourced(edited(smithy(), delete("merchant_offers", "wage"))) == ["gold"]


def test_things_that_come_only_from_each_other_have_no_source_and_a_sale_is_no_need():
    circle = offer("there", {"gem": 2}, {"gold": 1}), offer("back", {"gold": 2}, {"gem": 1})
    assert unsourced(economy("gold gem", *circle)) == ["gem"]
    assert unsourced(economy("gold Relic", offer("sell", {"Relic": 1}, {"gold": 1}))) == []


@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_lack_no_source_and_have_no_beaten_offer(name):
    assert found(sample_snapshot(name), "no-source") + found(sample_snapshot(name), "offer-beaten") == []


@pytest.mark.parametrize(
    ("rival", "beaten"),
    [
        (offer("other", {"gold": 100, "Ore": 1}, {"Sword": 1}), ["forge"]),
        (offer("other", {"gold": 100, "Ore": 2}, {"Sword": 1}), []),
        (offer("other", {"gold": 100, "Ore": 1}, {"Sword": 1}, 5, "daily"), []),
        (offer("other", {"gold": 101, "Ore": 1}, {"Sword": 1}), []),
        (offer("other", {"gold": 500}, {"Sword": 1, "gem": 1}), ["sword"]),
        (offer("other", {"gold": 29}, {"Ore": 2}), ["ore"]),
        # The merchant's own rule tells of this one.
        (offer("other", {"gold": 29}, {"Ore": 1}), []),
    ],
)
def test_an_offer_that_another_beats_outright(rival, beaten):
    assert [each.key for each in found(smithy(rival), "offer-beaten")] == beaten


def test_a_merchant_can_beat_the_gold_tab():
    [finding] = found(academy_with(offer("dagger", {"gold": 200}, {"dagger.basic": 1})), "offer-beaten")
    assert (finding.table.name, finding.key) == ("gold_prices", "dagger.basic")


def test_beaten_offers_are_those_of_comparing_every_pair_also_after_edits():
    def beats(one, other):
        cheap = all(amount <= other.pay.get(good, 0) for good, amount in one.pay.items())
        full = all(amount <= one.get.get(good, 0) for good, amount in other.get.items())
        return cheap and full and not one.limit and (one.pay, one.get) != (other.pay, other.get)

    pick, seen = random.Random(1), 0
    for _ in range(15):

        def side(goods):
            return {good: pick.randint(1, 3) for good in pick.sample(goods, pick.randint(1, 2))}

        rows = [offer(f"o{n}", side("ab"), side("cd"), pick.choice([None, None, 1])) for n in range(10)]
        game = economy("a b c d", *rows)
        for _ in range(6):
            values = {pick.choice(["price", "amount"]): pick.randint(1, 3)}
            game = edited(game, change("merchant_offers", f"o{pick.randrange(10)}", **values))
            beaten = {other.key for one, other in permutations(steps_of(game).flows.values(), 2) if beats(one, other)}
            told = {each.key for each in found(game, "offer-beaten")}
            assert told <= beaten <= told | {each.key for each in found(game, "merchant-worse-bundle")}
            assert dict(beaten_pairs(game)) == dict(beaten_pairs(afresh(game)))
            seen += len(told)
    assert seen > 100


def test_review_tells_how_prices_and_days_move():
    sentences = said(
        smithy(), change("merchant_offers", "ore", price=50), change("merchant_offers", "wage", amount=100)
    )
    assert {
        "Rewards give 100 gold a day, was 50.",
        "Sword costs at least 200 gold, was 160. The way: ore, forge.",
        "Days of rewards for Sword: 2, was 3.2.",
    } <= set(sentences)
    assert "Players no longer have any way to get Ore." in said(smithy(), delete("merchant_offers", "ore"))


def test_review_tells_the_true_rate_and_the_loop_when_the_merchant_is_switched_on():
    rows = offer("ochl.gold", {"ochl": 1}, {"gold": 1000}), offer("dagger", {"gold": 1}, {"dagger.basic": 1})
    on = academy_with(*rows)
    assert exchange_rates(on)[OCHL, GOLD].rate == 1000
    for before in (sample_snapshot(), edited(on, change("modules", "merchant", on=False))):
        told = " ".join(str(each) for section in impact(before, on) for each in section.sentences)
        assert "1 Ochl gives at best 1,000 Gold, was 0.32. The way: ochl.gold." in told
        assert "costs at least 1 Gold, was 220." in told and "4 Gold more" in told
    assert "No loop of trades makes a profit any more." in said(on, change("modules", "merchant", on=False))


def test_the_shop_s_currencies_are_used_and_their_maximum_holds_for_its_prices():
    game = academy_with()
    assert not found(game, "currency-unused")
    capped = edited(game, change("currencies", "ochl", maximum=10_000), change("currencies", "gold", maximum=339))
    assert [(each.table.name, each.key) for each in found(capped, "price-above-maximum")] == [
        ("gold_prices", "armor.leather"),
        ("wallet_ladder", "15"),
    ]
