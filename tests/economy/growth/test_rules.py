import json

import pytest

from economy.changes import plan_edits
from economy.checks.impact import impact
from economy.checks.validation import validate, validate_against
from economy.tables.derived import Grid
from tests.building import add, change, delete, edited, empty_snapshot, sample_snapshot
from tests.economy.growth.games import MODULES_ON, delivery, skybound, wild_snapshot

TABLES = ("currencies", "upgrade_tracks", "upgrade_levels", "earners")


def found(findings):
    return [each for each in findings if each.table.name in TABLES and each.code != "unconfirmed-values"]


def track(key, **values):
    return change("upgrade_tracks", key, **values)


def level(key, at, **values):
    return add("upgrade_levels", track=key, level=at, **values)


def short(*steps):
    """Delivery with a top level, so that it has no finding."""
    return edited(delivery(track("vehicle", top_level=100)), *steps)


STONE = add("items", id="stone", name="돌", category="material")
GEM = add("currencies", id="gem", name="젬")
# Code, severity, the marked cell, the game, what breaks it, and the nearest change that does not.
CASES = [
    ("currency-unused", "warning", "gem id", short, [GEM], [GEM, change("earners", "scooter", price_currency="gem")]),
    (
        "module-off",
        "error",
        "scooter price_item",
        short,
        [STONE, change("earners", "scooter", price_item="stone")],
        [STONE],
    ),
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


@pytest.mark.parametrize(
    ("code", "severity", "cell", "game", "breaks", "keeps"), CASES, ids=[each[0] for each in CASES]
)
def test_a_rule_fires_at_its_cell_and_not_just_short_of_it(code, severity, cell, game, breaks, keeps):
    broken = game(*breaks)
    finding = next(each for each in found(validate(broken)) if each.code == code)
    assert (finding.severity, f"{finding.key} {finding.column}") == (severity, cell)
    assert "{" not in finding.message
    assert code not in [each.code for each in found(validate(game(*keeps)))]
    if finding.mend:
        assert validate(plan_edits(broken, finding.mend.edits).after).named(finding.name) is None


@pytest.mark.parametrize("name", ["delivery", "skybound", "general-store"])
def test_the_samples_have_no_finding_but_their_placeholders(name):
    assert [each.message for each in found(validate(sample_snapshot(name)))] == []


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
        return [each.evidence for each in found(validate(delivery(rising)))]

    assert (levels_warned(2**53 // 198 + 9), levels_warned(2**53 // 198 - 9)) == ([(200,)], [])


@pytest.mark.parametrize(
    ("step", "code"),
    [
        (change("currencies", "coin", id="Coin"), "released-id-removed"),
        (delete("earners", "scooter"), "released-id-removed"),
        (change("currencies", "coin", maximum=1e14), "maximum-below-live"),
        (track("vehicle", top_level=99), "level-below-live"),
        (track("vehicle", start_level=2), "level-below-live"),
        (track("vehicle", top_level=101), None),
    ],
)
def test_what_saves_hold_of_the_live_release(step, code):
    assert [each.code for each in found(validate_against(short(step), short()))] == [code] * bool(code)


def said(before, *steps):
    return [str(each) for section in impact(before, edited(before, *steps)) for each in section.sentences]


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


@pytest.mark.parametrize("seed", range(3))
def test_no_rows_make_a_rule_a_column_a_chart_or_the_report_raise(seed):
    snapshot, blank = wild_snapshot(seed), edited(empty_snapshot(), *MODULES_ON)
    findings = list(validate_against(snapshot, wild_snapshot(seed + 1)))
    assert len({each.name for each in findings}) == len(findings) > 40
    assert all(each.message and each.fingerprint for each in findings)
    for each in (snapshot, blank):
        for entry in each.declared.parts(Grid, {"currencies", "upgrades", "earners"}):
            shown = [
                [column.figures(each) for column in entry.derived],
                [chart(each).as_json() for chart in entry.charts],
            ]
            json.dumps(shown, allow_nan=False, default=str)
    for before, after in ((snapshot, wild_snapshot(seed + 1)), (blank, snapshot), (snapshot, blank)):
        assert all(str(sentence) for section in impact(before, after) for sentence in section.sentences)
