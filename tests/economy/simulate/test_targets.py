import pytest

from economy.editing import Refused, plan_edits
from economy.export import export_files
from economy.rules import validate
from economy.simulate import CannotSimulate, find_persona, simulate
from economy.simulate.goal import pacing_curve, seek_costs
from economy.simulate.targets import TARGET_PLAYERS, TARGET_SEED, check_targets, missed_targets
from tests.building import add, change, delete, edited


def test_the_samples_targets_are_met(sample):
    assert [(str(each.wish), str(each.result), each.met) for each in check_targets(sample)] == [
        ("90% of Regular players reach step 6 within 10 days.", "It takes 9 days.", True),
        ("50% of Regular players reach step 1 in 2–3 runs.", "It takes 2 runs.", True),
    ]


@pytest.mark.parametrize(
    ("cells", "column", "result"),
    [
        ({"step": 7, "at_least": 26, "at_most": 26}, None, ""),
        ({"step": 7, "at_most": 25}, "at_most", "It takes 26 runs."),
        ({"step": 7, "at_least": 27, "at_most": 30}, "at_least", "It takes 26 runs."),
        ({"step": 7, "at_most": 9, "unit": "days"}, None, ""),
        ({"step": 7, "at_most": 8, "unit": "days"}, "at_most", "It takes 9 days."),
        ({"step": 16, "at_most": 999}, "at_most", "Step 16 is not on sale."),
        ({"item": "dagger.basic", "at_most": 9}, "at_most", "After 1,000 runs only 0% are there."),
        ({"item": "dagger.basic", "at_most": 9, "persona": "regular"}, None, ""),
        ({"item": "sword.dawn", "at_most": 9}, "at_most", "The gold tab does not sell “sword.dawn”."),
    ],
)
def test_a_target_is_met_or_says_how_it_is_missed(sample, cells, column, result):
    missed = list(missed_targets(edited(sample, add("targets", id="t", **{"persona": "steady"} | cells))))
    assert [(each.key, each.column) for each in missed] == ([("t", column)] if column else [])
    assert all(str(each.problem).endswith(result) for each in missed)


def test_a_target_measures_what_the_simulator_shows(sample):
    snapshot = edited(sample, add("targets", id="z", persona="casual", percent=90, step=9, at_most=1))
    outcome = simulate(snapshot, find_persona(snapshot, "casual"), TARGET_PLAYERS, 200, TARGET_SEED)
    assert check_targets(snapshot)[-1].measured == outcome.steps[9].runs(90)


def test_a_missed_error_is_no_rule_and_leaves_the_export_as_it_was(sample):
    snapshot = edited(sample, change("targets", "band-m", at_most=1, severity="error"), delete("personas", "casual"))
    assert [each.severity for each in missed_targets(snapshot)] == ["error"]
    assert validate(snapshot).errors == []
    assert export_files(snapshot) == export_files(sample)


@pytest.mark.parametrize("cells", [{}, {"step": 1, "item": "bow.basic"}, {"step": 1, "at_least": 9}])
def test_a_target_that_makes_no_sense_is_refused(sample, cells):
    with pytest.raises(Refused):
        edited(sample, add("targets", id="t", persona="steady", at_most=5, **cells))


def test_the_curve_passes_through_its_anchors_with_growing_waits():
    assert pacing_curve({1: 2, 4: 16}) == {1: 2, 2: 4, 3: 8, 4: 16}
    assert pacing_curve({2: 5, 4: 5, 5: 9}) == {2: 5, 3: 5, 4: 5, 5: 9}
    with pytest.raises(CannotSimulate, match="Step 4 cannot come sooner than step 2"):
        pacing_curve({2: 9, 4: 5})


@pytest.mark.parametrize(
    ("persona", "percent", "anchors"),
    [("steady", 50, {1: 2, 15: 200}), ("regular", 50, {1: 3, 6: 20, 15: 300}), ("devoted", 90, {1: 3, 3: 3, 9: 70})],
)
def test_goal_seek_proposes_costs_that_meet_the_curve(sample, persona, percent, anchors):
    persona, curve = find_persona(sample, persona), pacing_curve(anchors)
    proposal = seek_costs(sample, persona, percent, anchors, 10)
    outcome = simulate(plan_edits(sample, proposal.edits).after, persona, TARGET_PLAYERS, 300, TARGET_SEED)
    assert {step: outcome.steps[step].runs(percent) for step in curve} == curve
    assert all(each.met if each.wanted else each.cost == each.row.cost for each in proposal.steps)


def test_goal_seek_leaves_a_ladder_that_is_on_time_and_owns_up_to_a_curve_it_cannot_meet(sample):
    steady = find_persona(sample, "steady")
    assert seek_costs(sample, steady, 50, {1: 2, 2: 3, 7: 26, 6: 18, 3: 6, 4: 9, 5: 13}, 10).edits == []
    late = seek_costs(sample, steady, 50, {7: 5}, 10).steps[6]
    assert (late.met, late.runs_after) == (False, 18)
