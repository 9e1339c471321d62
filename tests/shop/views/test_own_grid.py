import json

import pytest

from shop.actions.edit import apply_edits
from shop.models import Door
from tests.building import add, change, delete, row_of, save, stored
from tests.own_tables import cells, own_table, refers_to
from tests.shop.shipping.steps import go_live
from tests.shop.views.test_grid import post, update

BIG = "123456789012345678901234567890" * 3


def state(client, draft, table, since=None):
    return client.get(draft.url("table_rows", table, since=since)).json()


def make(draft, *table, **fields):
    apply_edits(draft, own_table(*table, **fields), author=None, door=Door.GRID)


def test_the_grid_gets_only_the_names_that_it_shows_and_then_those_that_change(signed_in, heroes):
    save(heroes, *(add("skills", id=number, name=f"Skill {number}") for number in range(10, 20)))
    first = state(signed_in, heroes, "heroes")
    assert (sorted(first["names"]["skills"]), first["names"]["heroes"]) == (
        [[1, ["Slash"]], [2, ["Heal"]]],
        [["ari", ["Ari"]]],
    )
    save(heroes, change("skills", 1, name="Cleave"), change("skills", 2, power=3))
    later = state(signed_in, heroes, "heroes", first["stamp"])
    assert (later["rows"], later["names"]) == ([], {"skills": [[1, ["Cleave"]]], "heroes": []})
    missing = post(signed_in, heroes, "heroes", edits=[update(heroes, "heroes", "bo", ultimate="99")])
    assert [99, None] in missing.json()["state"]["names"]["skills"]


@pytest.mark.parametrize(
    ("form", "typed", "text"),
    [("", "2, sla", "2, 1"), ("a|b", "2|sla", "2|1"), ("[a, b]", "[2, sla]", "[2, 1]"), ("a b", "sla", "1")],
)
def test_a_list_is_completed_and_read_in_its_own_form(signed_in, heroes, form, typed, text):
    listed = {"type": "list", "entry_type": "reference", "references": "skills", "list_form": form}
    make(heroes, "decks", {"id": "whole", "cards": listed}, [(1,)])
    answer = signed_in.get(heroes.url("table_options", "decks", column="cards", typed=typed)).json()
    assert (answer["options"], answer["meant"]) == ([{"key": "1", "name": "Slash", "text": text}], 0)
    post(signed_in, heroes, "decks", edits=[update(heroes, "decks", 1, cards=typed.replace("sla", "Slash"))])
    assert cells(stored(heroes), "decks")[0][1][-1] == 1


def test_a_number_is_never_completed(signed_in, heroes):
    save(heroes, add("skills", id=34, name="Jab"))
    answer = signed_in.get(heroes.url("table_options", "heroes", column="ultimate", typed="3")).json()
    assert ([each["key"] for each in answer["options"]], answer["meant"]) == (["34"], None)


def test_every_type_goes_back_as_the_grid_got_it_without_a_conflict(signed_in, heroes):
    save(heroes, add("game_settings", name="time_zone", value="Asia/Seoul"))
    columns = {"id": "whole", "starts": "datetime", "gold": "big", "open": "yes_no", "skill": refers_to("skills")}
    columns["rates"] = {"type": "list", "entry_type": "decimal", "list_form": "a;b"}
    columns["days"] = {"type": "list", "entry_type": "datetime"}
    make(heroes, "sales", columns, [(1, "2026-12-25T06:00:00Z", BIG, "", 2, "1;0.5", "2026-01-01, 2026-01-02")])
    _, _, *sent = state(signed_in, heroes, "sales")["rows"][0]
    assert sent[1].startswith("2026-12-25 15:00") and sent[2:6] == [BIG, None, 2, "1;0.5"]
    seen = dict(zip(columns, sent, strict=False))
    typed = {"starts": "2026-12-26 09:00", "gold": "1", "open": "FALSE", "skill": "", "rates": "2", "days": ""}
    assert post(signed_in, heroes, "sales", edits=[update(heroes, "sales", 1, seen, **typed)]).status_code == 200
    assert cells(stored(heroes), "sales") == [(1, "2026-12-26T00:00:00Z", "1", False, None, (2.0,), ())]
    late = post(signed_in, heroes, "sales", edits=[update(heroes, "sales", 1, seen, starts="2027-01-01")])
    assert late.json()["problems"][0]["current"].startswith("2026-12-26 09:00")


def test_a_bulk_change_keeps_every_digit_of_a_big_number(signed_in, heroes):
    make(heroes, "costs", {"id": "whole", "gold": "big"}, [(1, BIG)])
    selection = json.dumps({"rows": [row_of(stored(heroes), "costs", 1).uid], "columns": ["gold"]})
    asked = {"operation": "percent", "amount": "15", "selection": selection}
    (cell,) = signed_in.post(heroes.url("table_bulk", "costs"), asked).context["cells"]
    assert cell[2] == str((int(BIG) * 115 + 50) // 100)


def test_rows_are_inserted_and_moved_without_touching_others(signed_in, heroes):
    first, _, last = stored(heroes).rows("tips").uids
    inserted = [{"op": "add", "uid": text, "values": {"text": text}, "above": last} for text in ("a", "b")]
    post(signed_in, heroes, "tips", edits=inserted)
    post(signed_in, heroes, "tips", edits=[{"op": "move", "uid": last, "above": first}, {"op": "move", "uid": "a"}])
    assert [text for text, _ in cells(stored(heroes), "tips")] == ["Block", "Rest", "Rest", "b", "a"]
    assert heroes.change_sets.first().changes.count() == 2


def test_an_open_grid_finds_its_table_after_a_rename(signed_in, heroes):
    locator = signed_in.get(heroes.url("table", "tips")).context["config"]["locatorUrl"]
    since = heroes.stamp
    save(heroes, change("own_tables", "tips", name="hints"))
    assert signed_in.get(locator).json() == {"url": heroes.url("table", "hints")}
    assert len(state(signed_in, heroes, "hints", since)["rows"]) == 3
    save(heroes, delete("own_tables", "hints"))
    assert signed_in.get(locator).json() == {"url": None}


def test_released_values_follow_a_renamed_column(signed_in, heroes):
    assert signed_in.get(heroes.url("table_released", "skills", y="power")).json() == {"rows": []}
    save(heroes, add("modules", module="shop", on=False))
    go_live(heroes)
    save(heroes, change("skills", 1, power=9))
    save(heroes, change("own_columns", ("skills", "power"), name="force"))
    answer = signed_in.get(heroes.url("table_released", "skills", x="id", y="force")).json()
    assert (answer["title"], [row[1:] for row in answer["rows"]]) == ("Release 1", [[2, 0.5], [1, 1.5]])


def save_view(client, draft, name, layout='{"shown": ["note"], "frozen": null, "widths": [["note", 90.5]]}'):
    fields = {"name": name, "layout": layout, "query": "sort=weight&row=abc&view=9"}
    return client.post(draft.url("save_view", "tips"), fields, follow=True)


def test_a_view_is_the_team_s_and_its_address_outlives_the_table_s_rename(signed_in, heroes, viewer):
    save_view(signed_in, heroes, "Notes")
    view = save_view(signed_in, heroes, " Notes ").context["view"]
    assert (heroes.game.views.count(), view.query) == (1, "sort=weight")
    save(heroes, change("own_tables", "tips", name="hints"))
    signed_in.force_login(viewer)
    page = signed_in.get(heroes.url("saved_view", view.pk), follow=True)
    assert page.redirect_chain[0][0] == heroes.url("table", "hints", view=view.pk, sort="weight")
    assert page.context["config"]["view"] == {"shown": ["note"], "frozen": None, "widths": [["note", 90]]}
    assert signed_in.post(heroes.url("saved_view", view.pk)).status_code == 403


def test_a_view_is_deleted_and_a_bad_one_is_refused(signed_in, heroes):
    assert "A view needs a name" in save_view(signed_in, heroes, " ").text
    for layout in ("", "[]", '{"shown": 1, "frozen": 1, "widths": []}', '{"shown": [], "frozen": NaN, "widths": []}'):
        assert save_view(signed_in, heroes, "Bad", layout).status_code == 400
    signed_in.post(heroes.url("saved_view", save_view(signed_in, heroes, "Notes").context["view"].pk))
    assert not heroes.game.views.exists()


def test_the_side_bar_has_own_tables_by_group(signed_in, heroes):
    groups = signed_in.get(heroes.url("history")).context["side_bar"].groups
    listed = [(str(title), [link.table for link in links]) for title, links in groups]
    assert listed == [("Cast", ["heroes"]), ("Tables", ["hero_skills", "skills", "tips"])]


def test_a_definition_may_name_a_built_in_table_whatever_an_own_one_is_called(signed_in, heroes):
    make(heroes, "own_items", {"id": "whole"}, title="items")
    edit = update(heroes, "own_columns", ("heroes", "rivals"), references="items")
    save(heroes, change("heroes", "bo", rivals=""))
    names = post(signed_in, heroes, "own_columns", edits=[edit]).json()["state"]["names"]
    assert stored(heroes).tables["heroes"].column_by_name["rivals"].refers_to == "items"
    assert ["items", ["Items"]] in names["own_tables"]
