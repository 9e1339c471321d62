import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from bench.harness import made_up_items
from economy.tables.values import show_value
from shop.models import row_models
from tests.building import TABLES, add, change, row_of, sample_snapshot, sample_with, save, stored
from tests.shop.shipping.steps import go_live


def post(client, draft, table, view="table_edits", **body):
    return client.post(draft.url(view, table), body, content_type="application/json")


def update(draft, table, key, seen=None, **values):
    return {"op": "update", "uid": row_of(stored(draft), table, key).uid, "values": values, "seen": seen or {}}


def test_every_exported_table_has_rows_in_a_sample():
    empty = [name for name, table in TABLES.items() if table.constant and not sample_snapshot(sample_with(name))[table]]
    # A row would settle what the academy's design leaves open.
    assert empty == ["scrap_prices", "wider_basics"]


def test_a_grid_asks_for_typing_only_where_that_adds_a_row(signed_in, draft, viewer):
    def said(table):
        return "".join(signed_in.get(draft.url(view, table)).text for view in ("table", "table_cell"))

    invitations = ("Type in the row above", "Type or paste in the last row", "Add row")
    assert all(words in said("targets") for words in invitations)
    assert not any(words in said("accepted_warnings") for words in invitations)
    assert "press “Accept…”" in said("accepted_warnings")
    signed_in.force_login(viewer)
    assert not any(words in said("targets") for words in invitations)


def test_every_declared_table_is_stored():
    assert {model.declared.name for model in row_models()} == TABLES.keys()


@pytest.mark.parametrize("table", TABLES)
def test_every_table_s_page_lists_its_rows_and_takes_back_what_it_shows(signed_in, filled_draft, table):
    draft = filled_draft
    snapshot = stored(draft)
    declared = snapshot.tables[table]
    page = signed_in.get(draft.url("table", table)).text
    assert re.search(rf"<h1[^>]*>\s*{re.escape(escape(declared.title))}", page)
    assert re.findall(r"<code title=\"Its name in the game\">([\w.]*)", page) == declared.constant.split()
    assert signed_in.get(draft.url("table_side", table)).status_code == 200
    state = signed_in.get(draft.url("table_rows", table)).json()
    assert {row[0] for row in state["rows"]} == snapshot.rows(table).by_uid.keys()
    names = [column.name for column in declared.columns]
    edits = [
        {"op": "update", "uid": uid, "values": dict(zip(names, map(show_value, cells), strict=False))}
        for uid, _, *cells in state["rows"]
    ]
    assert post(signed_in, draft, table, edits=edits).status_code == 200
    assert stored(draft) == snapshot
    for uid, *_ in state["rows"][:1]:
        assert (
            str(declared.columns[-3].label)
            in signed_in.get(draft.url("table_cell", table, row=uid, column="source")).text
        )


@pytest.mark.parametrize("table", TABLES)
def test_every_table_s_page_opens_in_an_empty_game(signed_in, other_draft, table):
    if TABLES[table].module not in stored(other_draft).modules:
        save(other_draft, add("modules", module=TABLES[table].module))
    for view in ("table", "table_rows", "table_side", "table_cell"):
        assert signed_in.get(other_draft.url(view, table)).status_code == 200


def test_a_save_answers_with_the_findings_and_only_the_rows_that_moved(signed_in, draft):
    edit = update(draft, "wallet_ladder", 14, cost="1")
    state = post(signed_in, draft, "wallet_ladder", edits=[edit], since=draft.stamp).json()["state"]
    assert [row[2] for row in state["rows"]] == [14, 15]  # Step 15's running total follows.
    assert [edit["uid"], "cost", "warning"] in state["marks"]


def test_a_paste_with_bad_cells_names_each_and_saves_none(signed_in, draft):
    before = stored(draft)
    edits = [update(draft, "tiers", 1, price="5"), update(draft, "tiers", 2, price="1.5", arcane_percent="x")]
    response = post(signed_in, draft, "tiers", edits=[*edits, {"op": "add", "uid": "new", "values": {"tier": "4"}}])
    assert response.status_code == 422
    cells = [(problem["uid"], problem["column"]) for problem in response.json()["problems"]]
    assert cells == [(edits[1]["uid"], "price"), (edits[1]["uid"], "arcane_percent"), ("new", "price")]
    assert stored(draft) == before


def test_a_new_row_that_only_lacks_cells_waits_without_being_an_error(signed_in, draft):
    response = post(signed_in, draft, "tiers", edits=[{"op": "add", "uid": "new", "values": {"tier": "4"}}])
    assert (response.status_code, response.json()["problems"][0]["column"]) == (202, "price")
    assert row_of(stored(draft), "tiers", 4) is None


def test_a_stale_cell_is_refused_with_both_values(signed_in, draft):
    response = post(signed_in, draft, "tiers", edits=[update(draft, "tiers", 1, seen={"price": 17}, price="30")])
    [problem] = response.json()["problems"]
    assert (response.status_code, problem["current"], problem["entered"]) == (409, 18, "30")


def test_a_paste_of_over_50_000_cells_points_to_import(signed_in, draft):
    edits = [{"op": "add", "uid": f"r{tier}", "values": {"tier": tier}} for tier in range(50_001)]
    response = post(signed_in, draft, "tiers", edits=edits)
    assert (response.status_code, "Use Import" in response.json()["error"]) == (400, True)


@pytest.mark.parametrize(
    "body",
    ["", "[]", "{", '{"edits": 3}', '{"edits": [{"op": "x", "uid": "a"}]}', '{"edits": [], "reason": 1}', "[" * 9999],
)
def test_a_garbled_request_is_refused(signed_in, draft, body):
    assert signed_in.post(draft.url("table_edits", "tiers"), body, content_type="application/json").status_code == 400


def test_an_expired_sign_in_is_told_apart_from_a_page(client, draft):
    assert client.post(draft.url("table_edits", "tiers"), headers={"Accept": "application/json"}).status_code == 401
    fragment = client.get(draft.url("table_side", "tiers"), headers={"HX-Request": "true"})
    assert (fragment.status_code, fragment.text) == (401, "Your sign-in has expired.\n")


def test_the_number_of_queries_does_not_grow_with_the_table(signed_in, draft):
    def queries_for_saving(weight):
        edit = update(draft, "items", "rope.silk", weight=weight)
        with CaptureQueriesContext(connection) as queries:
            assert post(signed_in, draft, "items", edits=[edit], since=draft.stamp).status_code == 200
        return len(queries)

    with_few = queries_for_saving(1)
    save(draft, *(add("items", **values) for values in made_up_items(1000)))
    assert queries_for_saving(2) == with_few


def test_a_reference_s_drop_down_matches_ids_and_names(signed_in, draft):
    options = signed_in.get(draft.url("table_options", "gold_prices", column="item", typed="chain")).json()["options"]
    face = ["", "armor", "", "uncommon"]
    assert options == [{"key": "armor.chain", "name": "Chain Mail · 사슬 갑옷", "text": "armor.chain", "face": face}]


def test_confirming_settles_a_cell_unless_it_has_changed_since(signed_in, draft):
    uid = row_of(stored(draft), "material_prices", 1).uid
    assert post(signed_in, draft, "material_prices", "table_confirm", seen={uid: {"gold": 3}}).status_code == 409
    post(signed_in, draft, "material_prices", "table_confirm", seen={uid: {"gold": 4}})
    assert row_of(stored(draft), "material_prices", 1).source == "designed"


def preview_bulk(client, draft, steps, columns=("cost",), **fields):
    rows = [row_of(stored(draft), "wallet_ladder", step).uid for step in steps]
    selection = json.dumps({"rows": rows, "columns": columns})
    return client.post(draft.url("table_bulk", "wallet_ladder"), {"selection": selection, **fields}).context


def test_a_bulk_preview_shows_cells_curves_and_findings_and_writes_nothing(signed_in, draft):
    before = stored(draft)
    shown = preview_bulk(signed_in, draft, range(7, 16), operation="percent", amount="-15%", step="10")
    assert [line.after for line in shown["lines"]] == [850, 1190, 1620, 2210, 2980, 4000, 5360, 7230, 9780]
    assert [series.values[0] for series in shown["curve"].series] == [1000, 850]
    assert (shown["raised_count"], shown["cleared_count"]) == (0, 3)
    assert stored(draft) == before


def test_a_bulk_preview_tells_of_a_warning_that_becomes_an_error(signed_in, draft):
    shown = preview_bulk(signed_in, draft, [15], ["pay_source"], operation="set", amount="wallet")
    assert [(each.code, each.severity) for each in shown["raised"]] == [("ladder-unpayable", "error")]
    assert shown["cleared_count"] == 0


def test_a_bulk_preview_tells_what_live_players_would_lose(signed_in, draft):
    go_live(draft)
    shown = preview_bulk(signed_in, draft, [15], ["capacity"], operation="add", amount="-1")
    assert [each.code for each in shown["raised"]] == ["capacity-below-live"]


def test_a_curve_keeps_the_ends_that_are_not_given(signed_in, draft):
    shown = preview_bulk(signed_in, draft, (1, 2, 3), operation="linear")
    assert [(str(line.key), line.after) for line in shown["lines"]] == [("Step 2", 245)]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"operation": "add", "amount": "-999"}, "Step 1: “-829” is too small"),
        ({"operation": "multiply", "amount": "abc"}, "abc"),
        ({"operation": "multiply", "amount": "2", "step": "0"}, "above 0"),
        ({"operation": "multiply", "amount": "1.001", "step": "0.1"}, "170.2"),
        ({"operation": "growth", "amount": "9" * 30}, "too large"),
        ({"operation": "add", "amount": "1", "columns": ["band"]}, "column of numbers"),
    ],
)
def test_a_bad_bulk_change_names_its_cause(signed_in, draft, fields, cause):
    assert cause in preview_bulk(signed_in, draft, (1, 2, 3), **fields)["problems"][0]


def test_undo_and_redo_say_what_they_did(signed_in, designer, draft):
    save(draft, change("gear_prices", 1, gold=6), author=designer)
    undone = post(signed_in, draft, "items", "table_undo").json()["notice"]
    assert undone == "Undone: Gear sell prices › Tier 1 › Gold: 6 → 5"
    assert post(signed_in, draft, "items", "table_redo").json()["notice"].startswith("Redone")
    assert row_of(stored(draft), "gear_prices", 1).gold == 6


def test_the_side_panel_starts_open_only_with_something_to_show(signed_in, draft):
    def opens(table):
        return signed_in.get(draft.url("table", table)).context["config"]["opensSide"]

    save(draft, add("scrap_prices", scrap_tier=1, gold=3, source="placeholder"))
    assert (opens("items"), opens("scrap_prices")) == (True, False)
    save(draft, add("checks", id="dear", table="scrap_prices", condition="gold > 5", severity="warning"))
    assert opens("scrap_prices")
