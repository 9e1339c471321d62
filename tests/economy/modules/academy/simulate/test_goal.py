from itertools import accumulate, combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from economy.changes import plan_edits
from economy.checks.validation import raised_and_cleared, validate
from economy.modules.academy.simulate.goal import Goal, seek_costs, ways_out
from economy.modules.academy.simulate.plan import CannotSimulate
from economy.modules.academy.simulate.rising_costs import Room
from economy.modules.academy.simulate.running import find_persona, simulate
from economy.modules.academy.simulate.targets import TARGET_PLAYERS, TARGET_SEED
from economy.modules.academy.tables import setting
from tests.building import change, delete, edited, sample_snapshot
from tests.economy.modules.academy.simulate.test_outcome import STEADY, WALLET_ONLY

PRESENT = [170, 240, 320, 420, 560, 750, 1000, 1400, 1900, 2600, 3500, 4700, 6300, 8500, 11500]
BLANK = [change("wallet_ladder", step, cost=0) for step in range(1, 16)]
EARLY_ACCESS = [change("settings", "walletMaxStep", value=6)]


def goal(snapshot, wanted, persona="steady", percent=50, rounding=10, **options):
    return Goal(find_persona(snapshot, persona), percent, wanted, rounding, **options)


def costs(snapshot, wanted, **options):
    return [each.cost for each in seek_costs(snapshot, goal(snapshot, wanted, **options)).steps]


@settings(max_examples=30)
@given(
    edits=st.sampled_from([[], [], BLANK, EARLY_ACCESS, WALLET_ONLY]),
    persona=st.sampled_from(["regular", "steady", "devoted"]),
    percent=st.sampled_from([50, 10, 90]),
    steps=st.lists(st.integers(1, 15), min_size=1, max_size=3),
    pace=st.integers(3, 20),
    rounding=st.sampled_from([10, 1, 5, 50]),
)
def test_a_proposal_rises_is_round_is_on_time_and_raises_nothing(edits, persona, percent, steps, pace, rounding):
    before = edited(sample_snapshot(), *edits)
    on_sale = {min(step, setting(before, "walletMaxStep")) for step in steps}
    wanted = {step: -(-STEADY[step - 1] * pace // 10) for step in on_sale}
    asked = goal(before, wanted, persona, percent, rounding)
    proposal = seek_costs(before, asked)
    if proposal.no_costs:
        assert (proposal.edits, proposal.no_costs.step in wanted) == ([], True)
        return
    after = plan_edits(before, proposal.edits).after
    assert all(low.cost < high.cost for low, high in pairwise(after.rows("wallet_ladder")))
    assert all(edit.values["cost"] % rounding == 0 for edit in proposal.edits)
    assert raised_and_cleared(validate(before), validate(after))[0] == []
    outcome = simulate(after, asked.persona, TARGET_PLAYERS, max(wanted.values()), TARGET_SEED)
    assert {step: outcome.steps[step].runs(percent) for step in wanted} == wanted


@settings(max_examples=200)
@given(
    least=st.integers(1, 8),
    most=st.lists(st.integers(12, 24), min_size=4, max_size=4),
    middle=st.integers(4, 24),
    last=st.integers(20, 70),
    width=st.integers(0, 5),
)
def test_no_costs_are_found_only_where_trying_them_all_finds_none(least, most, middle, last, width):
    totals = {1: (middle, middle + width), 3: (last, last + width)}
    possible = [
        list(each)
        for each in combinations(range(least + least % 2, 25, 2), 4)
        if all(cost <= limit for cost, limit in zip(each, most, strict=True))
        and all(low <= list(accumulate(each))[place] <= high for place, (low, high) in totals.items())
    ]
    room = Room(2, least, most, totals)
    assert room.dearest() == max(possible, default=None)
    if possible:
        assert room.nearest([3, 6, 12, 24], [0] * 4) in possible


def test_every_step_before_gives_a_little_and_the_next_ones_leave_no_cliff(sample):
    proposed = costs(sample, {10: 40})
    assert all(1.15 < high / low < 1.9 for low, high in pairwise(proposed))
    assert proposed[-3:] == PRESENT[-3:]


def test_steps_that_are_on_time_keep_their_costs(sample):
    assert costs(sample, {1: 2, 3: 6, 7: 26}) == PRESENT
    assert costs(sample, {6: 18, 15: 200})[:6] == PRESENT[:6]


def test_an_unfinished_ladder_gets_a_curve_that_starts_as_designed(sample):
    blank = [change("wallet_ladder", step, cost=0, pay_source="vault") for step in range(1, 16)]
    proposed = costs(edited(sample, *blank), {15: 200})
    assert 138 < proposed[0] <= 276
    assert all(1.1 < high / low < 1.5 for low, high in pairwise(proposed))


def test_a_step_that_is_not_on_sale_rises_too(sample):
    early = edited(sample, *EARLY_ACCESS)
    steps = seek_costs(early, goal(early, {6: 30}, allow_warnings=True)).steps
    assert steps[6].row.step == 7
    assert steps[6].cost > steps[5].cost > 1000


def test_steps_that_barely_rise_are_named(sample):
    assert seek_costs(sample, goal(sample, {6: 15})).flat_steps == []
    assert seek_costs(sample, goal(sample, {6: 25})).flat_steps == [4, 5]


@pytest.mark.parametrize(
    ("edits", "wanted", "rounding", "why"),
    [
        ([], {7: 5}, 10, "Step 7 cannot take 5 runs. The nearest is 9 runs. Step 1 has to cost more than"),
        ([], {6: 40}, 10, "The nearest is 26 runs. Step 6 may cost at most 850, which the wallet before it holds."),
        ([], {1: 5}, 10, "The nearest is 2 runs. Step 1 may cost at most two Chapter I clears (276)."),
        ([], {6: 18, 7: 19}, 10, "they cannot be lower after the runs wanted for step 6."),
        ([], {6: 15}, 1000, "rounded to 1,000 can rise from step 1 on. Step 1 may cost at most"),
        ([delete("wallet_ladder", 4)], {6: 15}, 10, "Nobody gets past step 3. The ladder has no step 4."),
        ([change("personas", "steady", ochl_per_clear=0)], {2: 5}, 10, "too few of these players reach step 2"),
    ],
)
def test_without_costs_there_is_a_reason(sample, edits, wanted, rounding, why):
    snapshot = edited(sample, *edits)
    proposal = seek_costs(snapshot, goal(snapshot, wanted, rounding=rounding))
    assert (proposal.edits, why in str(proposal.no_costs.why)) == ([], True), str(proposal.no_costs.why)


@pytest.mark.parametrize(
    ("wanted", "rounding", "ways"),
    [
        ({6: 40}, 10, [({6: 26}, 10, False), ({6: 40}, 10, True)]),
        ({6: 12}, 100, [({6: 20}, 100, False), ({6: 12}, 50, False)]),
    ],
)
def test_the_ways_out_have_costs(sample, wanted, rounding, ways):
    asked = goal(sample, wanted, rounding=rounding)
    found = ways_out(sample, asked, seek_costs(sample, asked).no_costs)
    assert [(each.wanted, each.rounding, each.allow_warnings) for each in found] == ways


def test_a_later_step_cannot_come_sooner(sample):
    with pytest.raises(CannotSimulate, match="Step 4 cannot come sooner than step 2"):
        costs(sample, {2: 9, 4: 5})
