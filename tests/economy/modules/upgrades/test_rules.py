import pytest

from economy.checks.validation import validate
from tests.building import add, change, delete
from tests.economy.modules.games import delivery, level, short, skybound, track
from tests.economy.modules.rule_checks import check_rule, said, without_placeholders

CASES = [
    (
        "track-without-levels",
        "error",
        "vehicle top_level",
        short,
        [track("vehicle", top_level=1)],
        [track("vehicle", top_level=2)],
    ),
    ("level-missing", "error", "nova_burst/2 effect", skybound, [delete("upgrade_levels", ("nova_burst", 2))], []),
    (
        "level-missing",
        "error",
        "nova_burst/4 effect",
        skybound,
        [track("nova_burst", top_level=4)],
        [track("nova_burst", top_level=None)],
    ),
    (
        "last-value-unreachable",
        "error",
        "HP cost_last",
        skybound,
        [track("HP", top_level=None)],
        [track("HP", top_level=2)],
    ),
    (
        "growth-ignored",
        "warning",
        "HP cost_growth",
        skybound,
        [track("HP", cost_growth=2)],
        [track("HP", cost_growth=2, cost_last=None)],
    ),
    (
        "growth-not-positive",
        "error",
        "HP effect_growth",
        skybound,
        [track("HP", effect_formula="geometric", effect_growth=0)],
        [track("HP", effect_formula="geometric", effect_growth=1.1)],
    ),
    ("level-ignored", "warning", "HP/6 level", skybound, [level("HP", 6, cost=9000)], [level("HP", 5, cost=9000)]),
    ("level-ignored", "warning", "HP/0 cost", skybound, [level("HP", 0, cost=5)], [level("HP", 0, effect=5)]),
    (
        "cost-negative",
        "error",
        "nova_burst cost_growth",
        skybound,
        [track("nova_burst", cost_growth=-2001)],
        [track("nova_burst", cost_growth=0)],
    ),
    ("level-free", "warning", "HP cost_first", skybound, [track("HP", rounding=1000)], [track("HP", rounding=500)]),
    ("upgrade-cost-falls", "warning", "HP/3 cost", skybound, [level("HP", 3, cost=681)], [level("HP", 3, cost=682)]),
    ("upgrade-cost-falls", "warning", "HP/3 cost", skybound, [level("HP", 3, cost=15490)], [level("HP", 3, cost=3520)]),
    (
        "cost-past-2-53",
        "warning",
        "vehicle cost_growth",
        short,
        [track("vehicle", top_level=207)],
        [track("vehicle", top_level=206)],
    ),
    ("cost-past-2-53", "warning", "vehicle cost_growth", delivery, [track("vehicle", cost_growth=1.16)], []),
    (
        "cost-above-maximum",
        "error",
        "HP cost_last",
        skybound,
        [track("HP", cost_last=10_000_000)],
        [track("HP", cost_last=9_999_999)],
    ),
    (
        "cost-above-maximum",
        "warning",
        "vehicle cost_growth",
        delivery,
        [change("currencies", "coin", maximum=9e14)],
        [],
    ),
    (
        "effect-overflows",
        "error",
        "vehicle effect_growth",
        short,
        [track("vehicle", effect_formula="geometric", effect_growth=1e4)],
        [track("vehicle", effect_formula="geometric", effect_growth=10)],
    ),
    (
        "effect-not-better",
        "warning",
        "HP/2 effect",
        skybound,
        [level("HP", 2, effect=120)],
        [level("HP", 2, effect=121)],
    ),
    ("effect-not-better", "warning", "nova_burst/2 effect", skybound, [track("nova_burst", lower_is_better=False)], []),
]


@pytest.mark.parametrize("case", CASES, ids=[each[0] for each in CASES])
def test_a_rule_fires_at_its_cell_and_not_just_short_of_it(case):
    check_rule(*case)


def test_a_track_without_a_top_is_checked_to_level_200_and_no_further():
    def levels_warned(step):
        rising = add(
            "upgrade_tracks",
            id="t",
            name="t",
            currency="coin",
            cost_formula="linear",
            cost_first=0.5,
            cost_growth=step,
            effect_growth=1,
        )
        return [each.evidence for each in without_placeholders(validate(delivery(rising)))]

    assert (levels_warned(2**53 // 198 + 9), levels_warned(2**53 // 198 - 9)) == ([(200,)], [])


def test_the_impact_of_one_level_and_of_a_maximum():
    assert said(skybound(), level("HP", 3, cost=1500, effect=165)) == [
        "Levels of Health (HP) with a new cost: 1. The first is level 3: 1,500, was 1,549.",
        "Level 5 of Health (HP) takes 14,002 in all, was 14,051.",
        "Levels of Health (HP) with a new effect: 1. The last is level 3: 165, was 160.",
    ]
    sentences = said(skybound(), change("currencies", "gold", maximum=5000, overflow="mailbox"))
    assert sentences[:2] == ["Most Gold held: 5,000, was 9,999,999.", "Gold above the maximum: Mailbox, was Discard."]
    assert "From level 5, Health (HP) costs more than players can hold." in sentences


def test_a_change_that_players_never_meet_has_no_impact():
    assert said(skybound(), track("HP", note="x"), level("HP", 3, cost=1549)) == []


@pytest.mark.parametrize(
    ("table", "key", "values"),
    [
        ("upgrade_tracks", "vehicle", {"start_level": 0}),
        ("upgrade_tracks", "vehicle", {"top_level": 500}),
        ("upgrade_tracks", "vehicle", {"rounding": 1}),
        ("upgrade_tracks", "vehicle", {"effect_growth": 0.1000001}),
        ("upgrade_tracks", "vehicle", {"effect_unit": "%"}),
    ],
)
def test_every_change_that_players_meet_is_reported(table, key, values):
    assert said(delivery(), change(table, key, **values))
