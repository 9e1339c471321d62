from collections import Counter

import pytest

from economy.modules.academy.simulate.crowd import Crowd
from economy.modules.academy.simulate.derived import persona_days_chart
from economy.modules.academy.simulate.luck import BLOCK, count_by_roll, ochl_by_roll
from economy.modules.academy.simulate.obstacles import obstacles
from economy.modules.academy.simulate.outcome import PERCENTILES, Milestone
from economy.modules.academy.simulate.plan import CannotSimulate, Pace, Plan
from economy.modules.academy.simulate.report import sheet_rows
from economy.modules.academy.simulate.running import Simulation, find_persona, simulate
from tests.building import change, edited
from tests.economy.modules.academy.simulate.scenarios import empty_game, scenario

STEADY = [2, 3, 6, 9, 13, 18, 26, 36, 49, 68, 94, 128, 173, 235, 318]
WALLET_ONLY = [change("wallet_ladder", step, pay_source="wallet") for step in range(2, 16)]


def played(snapshot, persona="regular", players=100, runs=365, seed=1):
    return simulate(snapshot, find_persona(snapshot, persona), players, runs, seed)


def test_steady_reaches_each_step_after_the_clears_that_the_design_implies(sample):
    outcome = played(sample, "steady")
    for percent in PERCENTILES:
        assert [step.runs(percent) for step in outcome.steps.values()] == STEADY


@pytest.mark.parametrize("persona", ["steady", "devoted"])
def test_paid_from_the_wallet_nobody_gets_past_step_1(sample, persona):
    outcome = played(edited(sample, *WALLET_ONLY), persona)
    assert [step.reached for step in outcome.steps.values()] == [1] + [0] * 14
    assert str(obstacles(outcome)[0].message) == (
        "Nobody gets past step 1. That takes 240 Ochl from the wallet, which can hold only 150 at step 1."
    )


def test_up_to_step_6_the_ladder_takes_in_2460_a_player(sample):
    outcome = played(edited(sample, change("settings", "walletMaxStep", value=6)))
    assert outcome.flows()["ochl_sink"]["ladder"] == 2460 * 100
    assert list(outcome.steps) == [1, 2, 3, 4, 5, 6]


def test_a_percentile_is_over_all_players():
    milestone = Milestone(10, Counter({7: 4, 3: 1}))
    assert (milestone.reached, *map(milestone.runs, (10, 11, 50, 51))) == (0.5, 3, 7, 7, None)


def test_a_personas_numbers_come_out_as_given(sample):
    assert ochl_by_roll(138, 30, 85).mean() == pytest.approx(138 * 0.85, rel=1e-3)
    assert ochl_by_roll(138, 30, 100).std() == pytest.approx(30, rel=1e-2)
    assert not ochl_by_roll(138, 30, 0).any()
    for mean in (0.01, 6, 1000):
        assert (count_by_roll(mean).mean(), count_by_roll(mean).var()) == pytest.approx((mean, mean), rel=1e-2)
    outcome = played(sample, players=500)
    assert outcome.totals["circle"] / outcome.totals["clears"] == pytest.approx(0.2, rel=1e-2)
    assert outcome.per_run(outcome.totals["star1"]) == pytest.approx(6 * 0.6 * 4, rel=1e-2)


def test_the_averages_beside_the_personas_come_near_the_simulated_days(sample):
    days = {str(series.label): series.values for series in persona_days_chart(sample).series}
    assert days["Steady"] == [-(-runs // 3) for runs in STEADY]
    outcome = played(sample, runs=600)
    assert days["Regular"][-1] == pytest.approx(outcome.day_of(outcome.steps[15].runs(50)), rel=0.03)


def test_days_are_exact_for_a_fraction_of_a_run_a_day(sample):
    pace = Pace(find_persona(edited(sample, change("personas", "casual", runs_per_day=0.7)), "casual"))
    assert (pace.day_of(21), pace.day_of(22), pace.runs_within(30)) == (30, 32, 21)


def test_luck_depends_on_the_seed_and_the_player_only(sample):
    def earned(snapshot, seed, players):
        crowd = Crowd(Plan(snapshot, find_persona(snapshot, "regular")), seed, 0, players)
        for _ in range(9):
            crowd.play_run()
        return crowd.earned[:20].tolist()

    other = edited(sample, change("personas", "regular", circle_percent=0, star2_per_run=0))
    assert earned(sample, 1, 20) == earned(other, 1, 700) != earned(sample, 2, 20)


def test_blocks_add_up_and_progress_rises_to_the_end(sample):
    simulation = Simulation(sample, find_persona(sample, "regular"), 2 * BLOCK + 1, 12, 1)
    progress = list(simulation.play())
    assert (progress, progress[-1]) == (sorted(progress), 1)
    assert simulation.outcome.steps[1].arrivals.total() == 2 * BLOCK + 1
    assert simulation.outcome.totals["clears"] != 2 * played(sample, players=BLOCK, runs=12).totals["clears"]
    assert [each.run for each in simulation.outcome.balances] == list(range(13))


@pytest.mark.parametrize(
    ("players", "runs", "seed", "cause"),
    [(50_001, 1000, 1, "50 million"), (1, 100_001, 1, "100,000 runs"), (-5, -5, 1, "at least one"), (1, 1, -1, "seed")],
)
def test_a_request_past_a_limit_is_refused_by_name(sample, players, runs, seed, cause):
    with pytest.raises(CannotSimulate, match=cause):
        Simulation(sample, find_persona(sample, "regular"), players, runs, seed)


def test_gold_that_could_overflow_is_refused(sample):
    absurd = edited(
        sample, change("material_prices", 1, gold=2**31 - 1), change("personas", "regular", star1_per_run=1000)
    )
    assert played(absurd, players=2, runs=9).totals["star1"] > 2**40
    with pytest.raises(CannotSimulate, match="sell prices"):
        played(absurd, runs=9000)


@pytest.mark.parametrize(
    ("snapshot", "codes"),
    [
        (lambda: scenario("sample"), {"still-saving", "short", "basics-finished"}),
        (lambda: scenario("cramped warehouse"), {"still-saving", "short", "warehouse-full"}),
        (lambda: scenario("errors"), {"wall", "short", "no-sell-price", "warehouse-full", "basics-finished"}),
        (
            lambda: scenario("many passes"),
            {"still-saving", "wallet-too-small", "too-many-carriages", "short", "basics-finished"},
        ),
        (empty_game, {"no-such-pass", "no-material", "empty-circle"}),
    ],
)
def test_where_players_get_stuck(snapshot, codes):
    outcome = played(snapshot())
    assert {each.code for each in obstacles(outcome)} == codes
    assert len({len(row) for row in sheet_rows(outcome)}) == 1
