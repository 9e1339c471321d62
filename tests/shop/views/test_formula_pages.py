"""The formula editor, a computed cell's explanation and the page of constants, as the server answers them."""

import json
from html import unescape

import pytest

from shop.actions.edit import apply_edits
from shop.models import Door
from tests.building import add, change, row_of, save, stored
from tests.crawling import parsed
from tests.own_tables import own_table


@pytest.fixture
def computed(heroes):
    save(heroes, add("constants", name="base", value="100"))
    save(heroes, add("formulas", table="heroes", column="hp", formula="ultimate.power * base"))
    return heroes


def hps(draft):
    return {row.extra["id"]: row.extra.get("hp") for row in stored(draft).rows("heroes")}


def preview(client, draft, formula, table="heroes", **more):
    return client.post(draft.url("formula_preview", table), {"column": "hp", "formula": formula, **more})


def save_formula(client, draft, formula, seen="", **more):
    body = {"fields": {"column": "hp", "formula": formula, **more}, "seen": seen, "since": draft.stamp}
    return client.post(draft.url("save_formula", "heroes"), body, content_type="application/json")


def attributes_with(response, name):
    return next((attributes for _, attributes in parsed(response.text).elements if name in attributes), None)


def test_a_preview_has_old_and_new_values_and_a_chart_and_writes_nothing(signed_in, heroes):
    response = preview(signed_in, heroes, "=ultimate.power * 80", row=row_of(stored(heroes), "heroes", "bo").uid)
    assert [(each.before, each.after, each.percent) for each in response.context["lines"]] == [
        ("80", "40", "-50.0%"),
        ("120", "120", ""),
    ]
    chart = json.loads(attributes_with(response, "data-chart")["data-chart"])
    assert [each["values"] for each in chart["series"]] == [[80, 120], [40, 120]]
    assert attributes_with(response, "data-sound")["data-value"] == "40"
    assert hps(heroes) == {"bo": 80, "ari": 120}


@pytest.mark.parametrize(
    ("formula", "before", "part"),
    [
        ("1 +\r\nultimate.powr", "1 +\nultimate.", "powr"),
        ('"😀<b>" & ROUN(1)', '"😀<b>" & ', "ROUN"),
        ("1 +", "1 +", ""),
    ],
)
def test_a_fault_is_marked_at_its_place(signed_in, heroes, formula, before, part):
    response = preview(signed_in, heroes, formula)
    fault = attributes_with(response, "data-fault-of")
    assert (fault["data-before"], fault["data-part"]) == (before, part)
    assert not attributes_with(response, "data-sound") and not response.context["proposal"].new_constants
    assert save_formula(signed_in, heroes, formula).status_code == 422


def test_a_circle_is_refused_for_the_column_but_works_out_one_cell(signed_in, heroes):
    response = preview(signed_in, heroes, "hp * 1.1", row=row_of(stored(heroes), "heroes", "bo").uid)
    assert "circle" in response.text and not attributes_with(response, "data-sound")
    assert attributes_with(response, "data-value")["data-value"] == "88"


@pytest.mark.parametrize(("column", "cause"), [("id", "part of the key"), ("gone", "has no column")])
def test_a_column_that_cannot_have_a_formula_says_so(signed_in, heroes, column, cause):
    assert cause in preview(signed_in, heroes, "1", column=column).text
    assert cause in save_formula(signed_in, heroes, "1", column=column).json()["problems"][0]["message"]


def test_a_long_table_lists_the_chosen_row_and_those_that_fail_and_charts_what_can_be_drawn(signed_in, other_draft):
    edits = own_table("long", {"id": "whole", "hp": "big"}, [(number, 1) for number in range(500)])
    apply_edits(other_draft, edits, author=None, door=Door.GRID)
    chosen = row_of(stored(other_draft), "long", 300).uid
    response = preview(signed_in, other_draft, "IF(id = 450, 1 / 0, 2 ^ id)", table="long", row=chosen)
    *near, failed = response.context["lines"]
    mine = near[len(near) // 2]
    assert (mine.uid, bool(failed.failure)) == (chosen, True)
    chart = json.loads(attributes_with(response, "data-chart")["data-chart"], parse_constant=pytest.fail)
    assert chart["logarithmic"] and chart["series"][1]["values"][:2] == [1, 4]


def test_a_large_table_is_worked_out_whole_only_when_that_is_asked(signed_in, heroes, monkeypatch):
    monkeypatch.setattr("shop.views.grid.formula_editor.MOST_ROWS_AT_A_KEY", 1)
    first = preview(signed_in, heroes, "ultimate * 2")
    assert [each.after for each in first.context["lines"]] == ["4", "2"]
    assert attributes_with(first, "data-partial") and not attributes_with(first, "data-sound")
    assert not any(each.is_changed for each in preview(signed_in, heroes, "PREV(hp) + 1").context["lines"])
    whole = preview(signed_in, heroes, "PREV(hp) + 1", whole="1")
    assert [each.after for each in whole.context["lines"]] == ["2", "1"] and attributes_with(whole, "data-sound")


def test_new_constants_are_saved_with_their_formula_and_undone_with_it(signed_in, heroes):
    formula, revision = "= ultimate.power * 기본 + bonus", heroes.revision
    response = preview(signed_in, heroes, formula, **{"constant.기본": "10"})
    assert response.context["proposal"].new_constants == {"기본": "10", "bonus": ""}
    assert attributes_with(response, "data-fault-of")["data-part"] == "bonus"

    values = {"constant.기본": "10", "constant.bonus": "1", "constant.unused": "5"}
    state = save_formula(signed_in, heroes, formula, **values).json()["state"]
    assert (state["revision"], hps(heroes)) == (revision + 1, {"bo": 6, "ari": 16})
    assert {row.name for row in stored(heroes).rows("constants")} == {"기본", "bonus"}
    column = next(each for each in state["columns"] if each["name"] == "hp")
    assert (column["formula"], column["inputs"]) == ("ultimate.power * 기본 + bonus", ["ultimate"])

    signed_in.post(heroes.url("table_undo", "heroes"), {}, content_type="application/json")
    assert hps(heroes) == {"bo": 80, "ari": 120} and not stored(heroes).rows("constants")


def test_a_colleague_s_formula_is_not_overwritten_unseen_and_removing_keeps_the_values(signed_in, computed):
    refused = save_formula(signed_in, computed, "7")
    assert refused.status_code == 409 and "ultimate.power * base" in refused.json()["problems"][0]["message"]
    assert save_formula(signed_in, computed, "", seen="ultimate.power * base").status_code == 200
    assert not stored(computed).rows("formulas") and hps(computed) == {"bo": 50, "ari": 150}


def test_the_grid_is_sent_only_the_rows_that_another_table_has_moved(signed_in, computed):
    since = computed.stamp
    save(computed, change("skills", 2, power=2))
    state = signed_in.get(computed.url("table_rows", "heroes", since=since)).json()
    assert [row[2:5] for row in state["rows"]] == [["bo", "Bo", 200]] and "columns" not in state


@pytest.mark.parametrize("view", ["table_cell", "row"])
def test_an_overridden_cell_shows_its_inputs_and_the_way_back(signed_in, computed, view):
    save(computed, change("heroes", "bo", hp=7))
    uid, skill = row_of(stored(computed), "heroes", "bo").uid, row_of(stored(computed), "skills", 2).uid
    url = computed.url(view, "heroes", uid) if view == "row" else computed.url(view, "heroes", row=uid, column="hp")
    response = signed_in.get(url)
    assert "The formula gives 50." in response.text
    assert computed.url("table", "skills", column="power", row=skill) in unescape(response.text)
    button = attributes_with(response, "hx-vals")
    save(computed, change("heroes", "bo", hp=8))
    assert signed_in.post(button["hx-post"], json.loads(button["hx-vals"])).status_code == 409
    assert signed_in.post(button["hx-post"], json.loads(button["hx-vals"]) | {"seen": "8"}).status_code == 204
    assert hps(computed)["bo"] == 50


def test_following_a_formula_that_has_gone_does_not_empty_the_cell(signed_in, heroes):
    cell = {"table": "heroes", "row": row_of(stored(heroes), "heroes", "bo").uid, "column": "hp", "seen": "80"}
    assert signed_in.post(heroes.url("follow_formula"), cell).status_code == 409
    assert hps(heroes)["bo"] == 80


def test_a_constant_shows_what_it_moves_and_a_tried_value_its_findings_and_impact(signed_in, computed):
    save(computed, add("formulas", table="hero_skills", column="skill", formula="IF(hero.hp > 100, 1, 2)"))
    save(computed, change("heroes", "ari", hp=500))
    response = signed_in.get(computed.url("constants", **{"try.base": "300"}))
    ((_, value, reach),) = response.context["constants"]
    assert value == "300"
    assert [(str(each.target), each.cells, each.is_direct) for each in reach.columns] == [
        ("heroes.hp", 1, True),
        ("hero_skills.skill", 3, False),
    ]
    assert response.context["count"] == 2
    assert "hp is 150, was 50" in signed_in.get(computed.url("constants_impact", **{"try.base": "300"})).text
    failing = signed_in.get(computed.url("constants", **{"try.base": "many"}))
    assert [each.code for each in failing.context["raised"]] == ["formula-error"]
    assert hps(computed)["bo"] == 50


def test_a_tried_constant_draws_each_changed_curve_once(signed_in, other_draft):
    columns = dict.fromkeys(("level", "exp", "gold", "hp"), "whole")
    edits = own_table("growth", columns, [(level, 1, 1, 1) for level in (1, 2, 3)], key=("level",))
    apply_edits(other_draft, edits, author=None, door=Door.GRID)
    formulas = [add("formulas", table="growth", column=each, formula="level * base") for each in ("exp", "gold", "hp")]
    save(other_draft, add("constants", name="base", value="10"), *formulas)
    page, report = (
        signed_in.get(other_draft.url(view, **{"try.base": "30"})) for view in ("constants", "constants_impact")
    )
    charts = [*(moves.chart for moves, _ in page.context["moved"]), *report.context["curves"]]
    assert sorted(str(chart.title) for chart in charts) == ["growth › exp", "growth › gold", "growth › hp"]
    assert "Nothing changes" not in report.text


def test_a_constant_shows_the_checks_that_name_it_and_the_rows_that_they_would_fail(signed_in, computed):
    save(computed, add("constants", name="cap", value="200"))
    save(computed, add("checks", id="capped", table="heroes", condition="hp <= cap", severity="error", message="Big"))
    response = signed_in.get(computed.url("constants", **{"try.cap": "100"}))
    assert [[row.id for _, row in reach.rows] for *_, reach in response.context["constants"]] == [[], ["capped"]]
    assert [(each.code, each.key) for each in response.context["raised"]] == [("capped", "ari")]


def test_a_constant_is_saved_only_over_the_value_that_was_previewed(signed_in, computed):
    fields = {"uid": row_of(stored(computed), "constants", "base").uid, "value": "200"}
    assert signed_in.post(computed.url("save_constants"), fields | {"seen": "90"}).status_code == 409
    assert signed_in.post(computed.url("save_constants"), fields | {"seen": "100"}).status_code == 204
    assert hps(computed) == {"bo": 100, "ari": 300}
    assert signed_in.post(computed.url("add_constant"), {"name": "BASE", "value": "1"}).status_code == 409


def test_a_viewer_may_try_a_value_but_saves_nothing(client, viewer, computed):
    client.force_login(viewer)
    page = client.get(computed.url("constants", **{"try.base": "200"}))
    assert page.context["count"] == 2 and 'id="save-constants"' not in page.text
    assert save_formula(client, computed, "1", seen="ultimate.power * base").status_code == 403
    assert client.post(computed.url("add_constant"), {"name": "more", "value": "1"}).status_code == 403


def test_the_names_to_complete_have_their_titles_in_both_languages(signed_in, draft):
    names = {
        each["name"]: each for each in signed_in.get(draft.url("formula_names", table="gold_prices")).json()["names"]
    }
    assert names["price"]["titles"] == [["Price", "Price"], ["가격", "가격"]] and names["item"]["leadsTo"] == "items"


@pytest.mark.parametrize(
    ("formula", "look"), [("2 * bonus", "formula-unfinished"), ("2 * bsae", "problems"), ("2 * nope.x", "problems")]
)
def test_a_new_name_is_shown_as_an_error_only_if_it_looks_like_a_slip(signed_in, computed, formula, look):
    assert attributes_with(preview(signed_in, computed, formula), "data-fault-of")["class"] == look
