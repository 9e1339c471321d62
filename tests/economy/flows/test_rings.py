"""Loops of one-for-one trades, against a search of every cycle."""

import random
from fractions import Fraction
from math import prod

import pytest

from economy.changes import plan_edits
from economy.flows.loops import MOST_LOOPS
from economy.flows.network import steps_of
from economy.flows.wording import Figure
from tests.building import change, edited, sample_snapshot
from tests.economy.flows.markets import loops_in, market
from tests.economy.modules.games import found


def has_profit(swaps):
    def closes(path):
        if path[-1].get.keys() == path[0].pay.keys():
            return prod(Fraction(*each.get.values(), *each.pay.values()) for each in path) > 1
        onward = (each for each in swaps if each.pay.keys() == path[-1].get.keys())
        met = any(each.pay.keys() == path[-1].get.keys() for each in path)
        return not met and any(closes([*path, each]) for each in onward)

    return any(closes([swap]) for swap in swaps)


def test_every_profitable_ring_is_found():
    rng, profitable = random.Random(1), 0
    for _ in range(200):
        trades = [
            (rng.randint(2, 6), rng.choice("abcde"), rng.randint(1, 5), rng.choice("abcde"), rng.choice([None, 3]))
            for _ in range(8)
        ]
        swaps, loops = list(steps_of(snapshot := market(*trades)).flows.values()), loops_in(snapshot)
        assert all(loop.ratio > 1 and has_profit(loop.steps) for loop in loops)
        assert not has_profit([swap for swap in swaps if swap not in [loop.marked for loop in loops]])
        assert any(loop.is_endless for loop in loops) == has_profit([each for each in swaps if not each.limit])
        profitable += bool(loops)
    assert 40 < profitable < 160


def test_a_profit_finer_than_a_double_is_found_and_breaking_even_is_not():
    n = 2**31 - 2
    assert n / (n - 1) * (n / (n + 1)) == 1
    assert loops_in(market((n - 1, "a", n, "b"), (n + 1, "b", n, "a")))
    assert not loops_in(market((10, "a", 1, "b"), (3, "b", 7, "c"), (7, "c", 30, "a")))


@pytest.mark.parametrize(("amount", "fits_a_cell"), [(2, True), (2**31 - 1, False)])
def test_a_long_loop(amount, fits_a_cell):
    [finding] = found(market(*((1, f"c{n}", amount, f"c{(n + 1) % 600}") for n in range(600))), "merchant-profit-loop")
    assert finding.severity == "error" and "…" in finding.message and bool(finding.mend) is fits_a_cell


def test_a_loop_through_an_item_is_mended_in_one_click():
    broken = edited(sample_snapshot("general-store"), change("merchant_offers", "sell.sword.iron", amount=4400))
    [finding] = found(broken, "merchant-profit-loop")
    assert finding.severity == "error" and str(finding.problem) == (
        "The loop of trades Gold → Iron Sword → Gold makes a profit of 10%. In a round, "
        "buy Iron Sword (sword.iron) once, sell Iron Sword (sell.sword.iron) once: 400 Gold more."
    )
    assert not loops_in(plan_edits(broken, finding.mend.edits).after)


def test_the_tightest_limit_bounds_the_gain():
    [finding] = found(market((100, "a", 10, "b", 5, "daily"), (1, "b", 12, "a", 70, "weekly")), "merchant-profit-loop")
    assert finding.severity == "warning"
    assert "The limit on o1 (70 a week) holds a player's gain from it to at most 14 b a week." in finding.message
    [loop] = loops_in(market((100, "a", 10, "b", 500, "never"), (1, "b", 12, "a", 1, "daily")))
    assert (loop.marked.key, *loop.gain_at(500).values(), loop.whole_round) == ("o0", 10_000, (1, 10))


def test_a_limited_sale_gains_currency_and_not_the_item():
    [finding] = found(market((100, "gold", 1, "Axe"), (1, "Axe", 130, "gold", 5, "daily")), "merchant-profit-loop")
    assert finding.key == "o1" and "to at most 150 gold a day." in finding.message


def test_a_warning_that_version_1_accepted_has_the_same_name_and_fingerprint():
    """Two rings pass through this offer, and the fingerprint says which of them was accepted."""
    store = edited(sample_snapshot("general-store"), change("merchant_offers", "diamond.weekly", price=4000))
    [finding] = found(store, "merchant-profit-loop")
    assert (finding.name, finding.fingerprint) == (
        "merchant-profit-loop merchant_offers diamond.weekly price",
        "abff61b2d4d075ed",
    )


def test_more_loops_than_are_listed_are_not_passed_over():
    pairs = [[(1, "gold", 1, f"Axe{n}"), (1, f"Axe{n}", 2, "gold", 1)] for n in range(MOST_LOOPS + 1)]
    assert not found(market(*(trade for pair in pairs[1:] for trade in pair)), "loops-unchecked")
    game = market(*(trade for pair in pairs for trade in pair))
    assert len(found(game, "merchant-profit-loop")) == MOST_LOOPS
    assert [each.severity for each in found(game, "loops-unchecked")] == ["warning"]


def test_figures_keep_the_digits_that_tell_them_apart():
    shown = [str(Figure(Fraction(each, 10_000))) for each in (100, 105, 5000, 12_500, 10**7, 10**404)]
    assert shown == ["0.01", "0.0105", "0.5", "1.25", "1,000", "1e+400"]
