"""What holds for several modules at once."""

import json

import pytest

from economy.changes.dependents import dependents
from economy.checks.impact import impact
from economy.checks.validation import against_live, validate, validate_against
from economy.modules.currencies.tables import CURRENCIES
from economy.tables.derived import Grid
from tests.building import add, change, delete, edited, empty_snapshot, row_of, sample_snapshot
from tests.economy.modules.games import MODULES_ON, delivery, short, track, wild_snapshot
from tests.economy.modules.rule_checks import without_placeholders


@pytest.mark.parametrize(("name", "earned"), [("general-store", set()), ("skybound", {"track-beyond-pace"})])
def test_the_samples_have_only_the_warnings_that_they_earn(name, earned):
    codes = {
        each.code for each in validate(sample_snapshot(name)) if each.table.module in ("rewards", "loot", "merchant")
    }
    assert codes == {"unconfirmed-values", *earned}


def test_dependence_is_followed_across_modules():
    store = sample_snapshot("general-store")

    def depending(item):
        rows = dependents(store, store.tables["items"], row_of(store, "items", item))
        return {(each.table.name, each.table.key_text(each.row)) for each in rows}

    assert {("loot_tables", "seal_roulette"), ("merchant_offers", "seal.thunder")} <= depending("seal.thunder")
    assert {("reward_tracks", "season1"), ("loot_tables", "seal_roulette")} <= depending("coupon.rare_seal")


@pytest.mark.parametrize(
    ("table", "key", "stays_in_saves"),
    [
        ("reward_tracks", "season1", True),
        ("stages", "stage1.1", True),
        ("missions", "first.deck", True),
        ("missions", "daily.battle", False),
        ("loot_tables", "seal_roulette", True),
        ("loot_tables", "seals.rare", False),
        ("merchant_offers", "sword.dawn", True),
        ("merchant_offers", "gold.gift", False),
    ],
)
def test_renaming_a_live_row_is_warned_of_where_saves_keep_its_id(table, key, stays_in_saves):
    live = sample_snapshot("general-store")
    findings = against_live(edited(live, change(table, key, id="renamed")), live)
    assert [(each.code, each.key) for each in findings] == [("released-id-removed", key)] * stays_in_saves


def test_dependence_crosses_the_modules():
    snapshot = delivery(add("upgrade_levels", track="vehicle", level=2, cost=12))
    level = row_of(snapshot, "upgrade_levels", ("vehicle", 2))
    found = [each.table.key_text(each.row) for each in dependents(snapshot, snapshot.tables["upgrade_levels"], level)]
    assert found == ["vehicle", "bicycle", "e-kickboard", "kickboard", "scooter"]
    tables = {each.table.name for each in dependents(snapshot, CURRENCIES, row_of(snapshot, "currencies", "coin"))}
    assert tables == {"upgrade_tracks", "upgrade_levels", "earners"}


@pytest.mark.parametrize("name", ["delivery", "skybound", "general-store"])
def test_the_samples_have_no_finding_but_their_placeholders(name):
    assert [each.message for each in without_placeholders(validate(sample_snapshot(name)))] == []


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
    assert [each.code for each in without_placeholders(validate_against(short(step), short()))] == [code] * bool(code)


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
