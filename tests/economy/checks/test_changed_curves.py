"""Review draws each curve that changes, as it was and as it is."""

import json

import pytest

from economy.checks.changed_curves import Plot, changed_curves
from economy.checks.overlays import MOST_BARS, MOST_POINTS, overlays
from economy.tables.charts import Chart, Series
from shop.samples import SAMPLES
from tests.building import add, change, delete, edited, empty_snapshot, row_of, sample_snapshot
from tests.own_tables import own_table, with_edits


def drawn(before, *steps, plots=()):
    charts = list(changed_curves(before, edited(before, *steps), plots))
    for chart in charts:
        json.dumps(chart.as_json(), allow_nan=False)
    return {str(chart.title): chart for chart in charts}


def at(chart, place):
    return [series.values[list(chart.labels).index(place)] for series in chart.series]


def line(values, labels=None):
    return Chart("Cost", "Level", "Gold", labels or range(len(values)), [Series("Gold", values)])


@pytest.mark.parametrize("sample", SAMPLES)
def test_nothing_is_drawn_without_a_change(sample):
    assert list(changed_curves(sample_snapshot(sample), sample_snapshot(sample).apart())) == []


def test_a_declared_chart_keeps_only_its_changed_series(sample):
    charts = drawn(sample, change("wallet_ladder", 15, cost=9000))
    assert [*charts] == ["Cost and capacity", "Clears to reach each step", "Days to each wallet step"]
    chart = charts["Cost and capacity"]
    assert [(str(each.label), each.earlier) for each in chart.series] == [("Cost", True), ("Cost", False)]
    assert (at(chart, 15), str(chart.caption)) == ([11500, 9000], "Largest change, at Step 15: 11,500 → 9,000.")


def test_a_track_draws_what_changed_of_it():
    store = sample_snapshot("general-store")
    assert at(drawn(store, change("upgrade_tracks", "seal", cost_growth=2000))["Seal › Cost of each level"], 4) == [
        5000,
        6000,
    ]
    assert [*drawn(store, change("upgrade_tracks", "seal", effect_last=30))] == ["Seal › Effect"]
    assert drawn(store, change("upgrade_tracks", "seal", name_en="Sigil")) == {}
    longer = drawn(store, change("upgrade_tracks", "equipment", top_level=60))["Equipment › Effect"]
    assert (at(longer, 60), str(longer.caption)) == ([None, 336], "Points: 60, was 50.")


def test_an_earner_beyond_the_grids_chart_is_drawn():
    fields = {"base_income": 100, "currency": "coin", "track": "vehicle"}
    ships = (add("earners", id=f"ship{each}", name=f"Ship {each}", price=10**8 + each, **fields) for each in range(7))
    charts = drawn(edited(sample_snapshot("delivery"), *ships), change("earners", "ship6", base_income=200))
    assert [*charts] == ["Ship 6 › Income a second"]
    assert at(charts["Ship 6 › Income a second"], 1) == pytest.approx([110, 220])


def test_a_nearer_pity_reaches_everyone_sooner():
    charts = drawn(sample_snapshot("general-store"), change("loot_tables", "seal_roulette", pity=40))
    assert at(charts["Seal Roulette › Tries to the first jackpot"], 40) == [round(100 * (1 - 0.98**40), 2), 100]


def test_a_reward_track_is_drawn_at_its_new_pace():
    store = sample_snapshot("general-store")
    track = next(row for row in store.rows("reward_tracks") if row.days)
    charts = drawn(store, change("reward_tracks", track.id, pace=track.pace // 2))
    was, now = at(charts[f"{track.name_en} › The step reached, day by day"], 10)
    assert now < was


@pytest.mark.parametrize(
    ("sample", "title"),
    [
        ("general-store", "Seal › Cost of each level"),
        ("general-store", "Seal Roulette › Tries to the first jackpot"),
        ("general-store", "The step reached, day by day"),
        ("delivery", "Income a second"),
        ("academy", "Cost and capacity"),
        ("card-rpg", "Hero levels"),
    ],
)
def test_every_kind_of_curve_is_drawn_when_it_is_new(sample, title):
    charts = list(changed_curves(empty_snapshot(), sample_snapshot(sample)))
    chart = next(each for each in charts if title in str(each.title))
    assert str(chart.caption).startswith("This is new") and not any(each.earlier for each in chart.series)
    json.dumps([each.as_json() for each in charts], allow_nan=False)


def test_a_new_track_is_drawn_and_a_renamed_one_is_not_new():
    store = sample_snapshot("general-store")
    costs = {"currency": "gold", "top_level": 5, "cost_formula": "linear", "cost_first": 100, "cost_growth": 50}
    [(title, chart)] = drawn(store, add("upgrade_tracks", id="pet", name="Pet", **costs)).items()
    assert title == "Pet › Cost of each level"
    assert [each.values for each in chart.series] == [[100, 150, 200, 250]]
    for table in ("upgrade_tracks", "loot_tables", "reward_tracks"):
        assert drawn(store, *(change(table, row.id, id=f"{row.id}_2") for row in store.rows(table))) == {}


def test_a_curve_that_an_event_changes_is_drawn_once_as_it_is_then():
    store = sample_snapshot("general-store")
    key = ("lantern_season", "upgrade_tracks", "seal", "cost_first")
    cheaper = add(
        "event_changes", **dict(zip(("event", "table", "key", "column"), key, strict=True)), how="percent", value="50"
    )
    title = "Seal › Cost of each level · during Lantern Festival Season"
    charts = drawn(
        store, cheaper, change("event_changes", ("weapon_sale", "merchant_offers", "sword.iron", "price"), value="70")
    )
    assert ([*charts], at(charts[title], 2)) == ([title], [2000, 1000])
    on_sale = edited(store, cheaper)
    assert at(drawn(on_sale, change("event_changes", key, value="25"))[title], 2) == [1000, 500]
    assert [*drawn(on_sale, change("upgrade_tracks", "seal", effect_last=30))] == ["Seal › Effect"]
    called_off = [
        delete("event_changes", store.tables["event_changes"].key_of(row))
        for row in on_sale.rows("event_changes")
        if row.event == key[0]
    ]
    assert at(drawn(on_sale, *called_off, delete("events", key[0]))[title], 2) == [1000, 2000]


def test_every_changed_series_is_in_some_chart():
    def fan(factor):
        return Chart("Fan", "", "", [1, 2], [Series(str(each), [each, each * factor]) for each in range(1, 6)])

    assert [[each.label for each in chart.series[::2]] for chart in overlays(fan(2), fan(3))] == [[*"123"], [*"45"]]


def test_a_formula_moves_every_curve_that_follows_it():
    game = sample_snapshot("card-rpg")
    charts = drawn(game, change("constants", "first_exp", value="200"))
    assert [at(chart, 1) for chart in charts.values()] == [[100, 200], [200, 400]]


def test_an_own_table_has_a_curve_for_each_owner_and_a_rename_is_no_change():
    rows = [(hero, level, 10 * level) for hero in ("ari", "bo") for level in (1, 2, 5)]
    columns = {"hero": "text", "level": "whole", "hp": "whole"}
    game = with_edits(empty_snapshot(), own_table("growth", columns, rows, key=("hero", "level")))
    [(title, chart)] = drawn(game, change("growth", ("bo", 5), hp=70)).items()
    assert (title, chart.labels, at(chart, 5)) == ("growth › bo › hp", [1, 2, 5], [50, 70])
    assert drawn(game, change("own_columns", ("growth", "hp"), name="life")) == {}
    assert drawn(game, add("growth", hero="cy", level=1, hp=5)) == {}
    assert [*drawn(game, *(add("growth", hero="cy", level=each, hp=each) for each in (1, 2, 3)))] == [
        "growth › cy › hp"
    ]
    assert drawn(game, *(change("growth", ("bo", level), hero="cy") for level in (1, 2, 5))) == {}


def test_a_saved_chart_is_drawn_and_one_of_a_lost_column_is_not(sample):
    plots = [Plot("items", "weight", "tier"), Plot("items", "gone"), Plot("gone", "weight"), Plot("items", "name")]
    [chart] = drawn(sample, change("items", "bow.basic", weight=77), plots=plots).values()
    assert [each.values for each in chart.series] == [[row_of(sample, "items", "bow.basic").weight], [77]]


def test_one_mistyped_level_in_thousands_is_among_the_points():
    costs = [100.0 + level for level in range(5000)]
    [chart] = overlays(line(costs), line([*costs[:3217], 9.0, *costs[3218:]]))
    assert len(chart.labels) <= MOST_POINTS
    assert (chart.labels[0], chart.labels[-1], at(chart, 3217)) == (0, 4999, [3317, 9])


def test_of_many_bars_those_that_moved_most_are_drawn():
    names = [f"item {number}" for number in range(40)]
    [chart] = overlays(line([1] * 40, names), line([*range(1, 41)], names))
    assert chart.labels == names[-MOST_BARS:]
    assert str(chart.caption) == "Largest change, at item 39: 1 → 40. Drawn: 8 of 39."


def test_what_no_axis_holds_is_left_out():
    [chart] = overlays(line([0, 1, 10**400, float("nan")]), line([0, 2, float("inf"), None]))
    assert (chart.labels, chart.logarithmic) == ([0, 1], False)
    assert next(overlays(line([1, 1e9]), line([1, 2e9]))).logarithmic
