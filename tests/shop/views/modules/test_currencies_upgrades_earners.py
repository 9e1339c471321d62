import json
import re
from html import unescape

import pytest

from economy.changes import Put
from shop.actions.edit import apply_edits
from shop.models import Door
from tests.building import add, change, row_of, save, stored
from tests.databases import sample_draft
from tests.economy.modules.games import wild_snapshot

PAGES = {"currencies": "currencies", "upgrades": "upgrade_tracks", "earners": "earners"}


@pytest.fixture
def delivery(db):
    return sample_draft("delivery")


def charts(response):
    def refuse(word):
        raise AssertionError(f"A browser cannot read {word}.")

    found = re.findall(r'data-chart="([^"]*)"', response.text)
    return [json.loads(unescape(each), parse_constant=refuse) for each in found]


def test_the_earners_page_shows_the_designed_answers(signed_in, delivery):
    def page(**query):
        return signed_in.get(delivery.url("earners", **query)).text

    first = page()
    assert "Stay at level 1 and save: 27.27 s. With one upgrade it takes 35.45 s." in first
    assert all(f"{seconds} s<" in first for seconds in ("115", "201.14", "404.56", "1,636.7"))
    assert "Upgrade to level 5, then save: 245.67 s, against 272.73 s" in page(id="e-kickboard")
    assert "Upgrade to level 10, then save: 524.69 s, against 727.27 s" in page(id="e-kickboard", goal="40,000")
    assert re.search(r">1\.65 <[^>]*>→ 1\.8<", page(prestiges=1))
    assert re.search(r">3\.3 <[^>]*>→ 3\.6<", page(prestiges=1, ad=1))


def test_growth_rates_stand_side_by_side_and_costs_lead_to_their_cells(signed_in, db):
    draft = sample_draft("skybound")
    save(draft, add("upgrade_levels", track="HP", level=2, cost=700))
    response = signed_in.get(draft.url("upgrades", id="hp", rates="2, 3", log=1))
    cost, total, effect = charts(response)
    assert [(each["label"], each["values"]) for each in cost["series"]] == [
        ("×2.2724 (now)", [300, 700, 1549, 3520, 8000]),
        ("×2", [300, 700, 1200, 2400, 4800]),
        ("×3", [300, 700, 2700, 8100, 24300]),
    ]
    assert (total["series"][0]["values"][-1], total["logarithmic"], effect["series"][0]["values"][-1]) == (
        14_069,
        True,
        200,
    )
    override = row_of(stored(draft), "upgrade_levels", ("HP", 2))
    assert draft.url("table", "upgrade_levels", row=override.uid, column="cost") in unescape(response.text)


def test_a_gain_is_tried_against_each_way_of_overflowing(signed_in, delivery):
    save(delivery, change("currencies", "coin", maximum=100, overflow="mailbox"))
    response = signed_in.get(delivery.url("currencies", balance=90, gain=30))
    assert [outcome.balance for _, outcome in response.context["outcomes"]] == [100, 90, 100]
    assert [use.table.name for use, _, _ in response.context["uses"]] == ["upgrade_tracks", "earners"]
    assert "90.91 s" in response.text  # The bicycle fills it.


def test_the_grids_show_the_derived_figures(signed_in, delivery):
    def beside(table, key):
        state, uid = signed_in.get(delivery.url("table_rows", table)).json(), row_of(stored(delivery), table, key).uid
        cells = next(row[2:] for row in state["rows"] if row[0] == uid)
        return [cell for column, cell in zip(state["columns"], cells, strict=True) if column.get("derived")]

    save(delivery, change("upgrade_tracks", "vehicle", top_level=5), change("currencies", "coin", maximum=60_000))
    save(delivery, add("upgrade_levels", track="vehicle", level=2, cost=11.5))
    assert beside("earners", "e-kickboard") == [55, 110, 115, "Scooter", 5, 245.67]
    assert beside("upgrade_tracks", "vehicle") == [1.15, 5, 17.49, 57.42, 1.5]
    assert beside("upgrade_levels", ("vehicle", 2)) == [11.5, None, 11.5, 1.2, 0.1, None]
    assert beside("currencies", "coin") == [5, 15_000, 25]
    uid = row_of(stored(delivery), "earners", "e-kickboard").uid
    assert "Upgrade to level 5" in signed_in.get(delivery.url("earners_panel", row=uid)).text


@pytest.mark.parametrize(
    ("view", "query", "cause"),
    [
        ("earners", {"id": "<x>"}, "has no row “&lt;x&gt;”"),
        ("earners", {"goal": "much"}, "is not a number"),
        ("earners", {"goal": "-1"}, "too small"),
        ("earners", {"prestiges": "1.5"}, "not a whole number"),
        ("earners", {"level": "0"}, "has no level 0"),
        ("upgrades", {"rates": "1 2 3 4 5 6"}, "at most 5"),
        ("upgrades", {"rates": "nan"}, "is not a number"),
        ("upgrades", {"rates": "-"}, "needs a value"),
        ("upgrades", {"to": "99999999"}, "is not from"),
        ("currencies", {"gain": "1e999"}, "more than 308 digits"),
    ],
)
def test_a_bad_question_names_its_cause(signed_in, delivery, view, query, cause):
    assert cause in signed_in.get(delivery.url(view, **query)).text


def test_an_empty_game_says_what_to_add_and_a_module_that_is_off_leads_to_its_switch(signed_in, other_draft):
    for view in PAGES:
        assert signed_in.get(other_draft.url(view)).url == other_draft.url("modules", off=view)
    save(other_draft, add("modules", module="earners"))
    for view in PAGES:
        assert "yet. Add one" in signed_in.get(other_draft.url(view)).text
    for view in ("upgrades_panel", "earners_panel"):
        assert "appear here" in signed_in.get(other_draft.url(view)).text


def test_no_rows_break_a_page_or_pass_for_markup(signed_in, other_draft):
    wild = wild_snapshot(0, tracks=12)
    tables = ("modules", "items", "upgrade_levels", *PAGES.values())
    apply_edits(
        other_draft, [Put(name, row) for name in tables for row in wild.rows(name)], author=None, door=Door.GRID
    )
    for view, table in PAGES.items():
        for row in wild.rows(table):
            urls = [other_draft.url(view, id=row.id, rates="0 -3 1e9", to=250, goal=1e9)]
            urls += [other_draft.url(f"{view}_panel", row=row.uid)] if view != "currencies" else []
            for response in map(signed_in.get, urls):
                assert (response.status_code, row.name in response.text) == (200, False)
                charts(response)
