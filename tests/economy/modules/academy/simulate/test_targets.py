import pytest

from economy.changes import Refused
from economy.checks.validation import validate
from economy.export import export_files
from economy.modules.academy.simulate.running import find_persona, simulate
from economy.modules.academy.simulate.targets import TARGET_PLAYERS, TARGET_SEED, check_targets, missed_targets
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
