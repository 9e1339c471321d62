"""Loops of trades, against a search of every cycle."""

import random
from fractions import Fraction
from math import prod

import pytest

from economy.changes import plan_edits
from economy.modules.merchant.loops import profit_loops
from economy.modules.merchant.wording import exact_figure
from economy.tables.snapshot import Snapshot
from tests.building import add, change, edited, sample_snapshot
from tests.economy.modules.games import found, game_of


def market(*trades):
    """Each trade is (price, paid in, amount, given) and perhaps (limit, reset)."""
    offers = [
        add(
            "merchant_offers",
            id=f"o{n}",
            category="all",
            price=price,
            price_currency=paid,
            amount=amount,
            currency=given,
            **dict(zip(("limit", "reset"), limit, strict=False)),
        )
        for n, (price, paid, amount, given, *limit) in enumerate(trades)
    ]
    names = {trade[place] for trade in trades for place in (1, 3)}
    return game_of("merchant", names, add("merchant_categories", id="all", name="All"), *offers)


def has_profit(offers):
    def closes(path):
        if path[-1].currency == path[0].price_currency:
            return prod(Fraction(each.amount, each.price) for each in path) > 1
        onward = (each for each in offers if each.price_currency == path[-1].currency)
        return path[-1].currency not in {each.price_currency for each in path} and any(
            closes([*path, each]) for each in onward
        )

    return any(closes([offer]) for offer in offers)


def test_every_profitable_loop_is_found():
    rng, profitable = random.Random(1), 0
    for _ in range(200):
        trades = [
            (rng.randint(2, 6), rng.choice("abcde"), rng.randint(1, 5), rng.choice("abcde"), rng.choice([None, 3]))
            for _ in range(8)
        ]
        offers, loops = list((snapshot := market(*trades)).rows("merchant_offers")), profit_loops(snapshot)
        assert all(loop.ratio > 1 and loop.goods[0] == loop.goods[-1] and has_profit(loop.offers) for loop in loops)
        assert not has_profit([offer for offer in offers if offer not in [loop.first for loop in loops]])
        assert any(loop.most_gain is None for loop in loops) == has_profit([each for each in offers if not each.limit])
        profitable += bool(loops)
    assert 40 < profitable < 160


def test_a_profit_finer_than_a_double_is_found_and_breaking_even_is_not():
    n = 2**31 - 2
    assert n / (n - 1) * (n / (n + 1)) == 1
    assert profit_loops(market((n - 1, "a", n, "b"), (n + 1, "b", n, "a")))
    assert not profit_loops(market((10, "a", 1, "b"), (3, "b", 7, "c"), (7, "c", 30, "a")))


@pytest.mark.parametrize("amount", [2, 2**31 - 1])
def test_a_long_loop(amount):
    [finding] = found(market(*((1, f"c{n}", amount, f"c{(n + 1) % 600}") for n in range(600))), "merchant-profit-loop")
    assert finding.severity == "error" and "…" in finding.message and finding.mend is None


def test_a_loop_through_an_item_is_mended_in_one_click():
    broken = edited(sample_snapshot("general-store"), change("merchant_offers", "sell.sword.iron", amount=4400))
    [finding] = found(broken, "merchant-profit-loop")
    assert finding.severity == "error" and "Gold → Iron Sword → Gold makes a profit of 10%" in finding.message
    assert not profit_loops(plan_edits(broken, finding.mend.edits).after)


def test_the_tightest_limit_bounds_the_gain():
    [finding] = found(market((100, "a", 10, "b", 5, "daily"), (1, "b", 12, "a", 70, "weekly")), "merchant-profit-loop")
    assert finding.severity == "warning"
    assert "The limit on o1 (70 a week) holds a player's gain from it to at most 14 b a week." in finding.message
    [loop] = profit_loops(market((100, "a", 10, "b", 500, "never"), (1, "b", 12, "a", 1, "daily")))
    assert (loop.first.id, loop.most_gain, loop.whole_round) == ("o0", 10_000, [1, 10])


def test_small_unit_prices_keep_the_digits_that_tell_them_apart():
    assert [exact_figure(Fraction(each, 10_000)) for each in (100, 105, 5000)] == ["0.01", "0.0105", "0.5"]


def test_loops_are_the_same_after_each_change_of_price_as_in_a_fresh_search():
    pick, with_loops = random.Random(1), set()
    snapshot = market(*((9, paid, 3, given) for paid in "abcd" for given in "abcd" if paid != given))
    for _ in range(150):
        ids = [loop.first.id for loop in profit_loops(snapshot)] or [f"o{pick.randrange(12)}"]
        price = 9 if profit_loops(snapshot) else pick.randint(1, 9)
        snapshot = edited(snapshot, *(change("merchant_offers", each, price=price + pick.randrange(2)) for each in ids))
        fresh = Snapshot.of(snapshot.declared, snapshot.by_table)
        assert profit_loops(snapshot) == profit_loops(fresh)
        with_loops.add(bool(profit_loops(fresh)))
    assert with_loops == {True, False}
