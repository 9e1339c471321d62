import pytest

from tests.building import change
from tests.economy.modules.games import delivery, short, track
from tests.economy.modules.rule_checks import check_rule, said

CASES = [
    ("no-free-earner", "warning", "bicycle price", short, [change("earners", "bicycle", price=1)], []),
    (
        "earner-above-maximum",
        "error",
        "scooter price",
        short,
        [change("currencies", "coin", maximum=1e12), change("earners", "scooter", price=2e12)],
        [change("currencies", "coin", maximum=1e12), change("earners", "scooter", price=1e12)],
    ),
    (
        "earner-without-income",
        "error",
        "bicycle track",
        short,
        [track("vehicle", effect_first=0)],
        [track("vehicle", effect_first=0.1)],
    ),
    ("earner-track-falls", "warning", "bicycle track", short, [track("vehicle", lower_is_better=True)], []),
    (
        "earner-outclassed",
        "warning",
        "scooter base_income",
        short,
        [change("earners", "scooter", base_income=50)],
        [change("earners", "scooter", base_income=51)],
    ),
]


@pytest.mark.parametrize("case", CASES, ids=[each[0] for each in CASES])
def test_a_rule_fires_at_its_cell_and_not_just_short_of_it(case):
    check_rule(*case)


def test_the_impact_of_a_price_reaches_the_earner_before_it():
    assert said(delivery(), change("earners", "scooter", price=40_000)) == [
        "From E-kickboard to the next earner: Scooter in 524.69 s, saving at level 10; "
        "was Scooter in 245.67 s, saving at level 5.",
        "Scooter costs 40,000, was 15,000.",
    ]


def test_the_impact_of_a_track_reaches_its_earners():
    sentences = said(delivery(), track("vehicle", cost_first=23))
    assert "Levels of Vehicle upgrade (vehicle) with a new cost: 199. The first is level 2: 23, was 11.5." in sentences
    assert "From level 1, an upgrade of Bicycle pays back in 230 s, was 115 s." in sentences


@pytest.mark.parametrize(
    ("table", "key", "values"),
    [
        ("earners", "scooter", {"name": "오토바이"}),
        ("earners", "scooter", {"cost_scale": 2}),
        ("earners", "scooter", {"track": None}),
        ("earners", "scooter", {"prestige_bonus": 1}),
        ("earners", "scooter", {"ad_multiplier": 3}),
        ("earners", "scooter", {"base_income": 301}),
    ],
)
def test_every_change_that_players_meet_is_reported(table, key, values):
    assert said(delivery(), change(table, key, **values))
