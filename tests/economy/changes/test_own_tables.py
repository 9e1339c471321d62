"""Editing own tables and their definitions."""

import pytest

from economy.changes import Add, Refused
from economy.checks import validate
from economy.checks.impact import impact
from economy.tables.row_order import places_between
from tests.building import add, change, delete, edited
from tests.own_tables import cells, hero_snapshot, own_table, refers_to, with_edits

BASE = hero_snapshot()


def missing(snapshot):
    return [
        (each.table.name, each.key, each.column)
        for each in validate(snapshot).warnings
        if each.code == "reference-missing"
    ]


def column(table, name, /, **fields):
    return change("own_columns", (table, name), **fields)


def test_a_renamed_key_follows_into_cells_lists_and_chains_of_keys():
    bios = own_table("bios", {"id": refers_to("heroes")}, [("ari",)])
    start = with_edits(BASE, [*bios, *own_table("pages", {"id": "whole", "bio": refers_to("bios")}, [(1, "ARI")])])
    after = edited(start, change("heroes", "ari", id="aria"), change("skills", 2, id=20))
    assert cells(after, "heroes")[0] == ("bo", "Bo", 80, 20, ("aria",))
    assert (cells(after, "hero_skills")[1], cells(after, "pages")) == (("aria", 2, 20), [(1, "aria")])


def test_references_go_on_pointing_at_their_rows_when_another_column_becomes_the_key():
    after = edited(BASE, column("skills", "id", key_position=None), column("skills", "name", key_position=1))
    assert ([row[3] for row in cells(after, "heroes")], missing(after)) == (["Heal", "Slash"], [])


def test_a_reference_that_points_nowhere_is_a_warning_unless_it_is_the_mark_for_none():
    after = edited(BASE, delete("heroes", "ari"), change("heroes", "bo", ultimate=0))
    in_keys = [("hero_skills", "ari/1", "hero"), ("hero_skills", "ari/2", "hero")]
    assert missing(after) == [*in_keys, ("heroes", "bo", "ultimate"), ("heroes", "bo", "rivals")]
    assert missing(edited(after, column("heroes", "ultimate", none_mark="0"), add("heroes", id="ari"))) == []


def test_a_default_fills_new_cells_and_changing_it_changes_none():
    after = edited(BASE, add("own_columns", table="tips", name="cost", type="whole", default="5"))
    after = edited(after, column("tips", "cost", default="7"), add("tips", text="Run"))
    assert [row[2] for row in cells(after, "tips")] == [5, 5, 5, 7]


def test_a_built_in_table_takes_a_column_that_holds_its_target(sample):
    start = with_edits(sample, own_table("moods", {"id": "text"}, [("calm",)]))
    start = edited(
        start, add("own_columns", table="tiers", name="mood", **refers_to("moods")), change("tiers", 1, mood="CALM")
    )
    assert edited(start, change("moods", "calm", id="still")).rows("tiers").find(1).extra == {"mood": "still"}
    with pytest.raises(Refused, match="still used"):
        edited(start, delete("moods", "calm"))


@pytest.mark.parametrize(
    "step, cause",
    [
        (column("heroes", "name", type="whole"), "bo: “Bo”"),
        (column("heroes", "hp", maximum=100), "too large"),
        (column("heroes", "hp", default="many"), "many"),
        (column("tips", "text", key_position=1), "already has “Rest”"),
        (column("tips", "weight", unique=True), "must be unique"),
        (column("heroes", "rivals", required=True), "needs a value"),
        (column("skills", "name", key_position=2), "must therefore be one column"),
        (delete("own_tables", "skills"), "no such table"),
        (add("own_columns", table="heroes", name="HP", type="text"), "already has"),
        (add("own_columns", table="heroes", name="Note", type="text"), "built-in column"),
        (add("own_columns", table="items", name="x", type="text"), "Custom columns"),
        (add("own_columns", table="own_tables", name="x", type="text"), "cannot have columns"),
        (add("own_columns", table="tiers", name="x", type="text", key_position=1), "cannot be changed"),
        (add("own_tables", name="Items"), "built-in table"),
        (add("own_tables", name="heroSkills"), "already has"),
        (add("own_tables", name="1st"), "start with a letter"),
        (add("game_settings", name="time_zone", value="Mars"), "not a time zone"),
    ],
)
def test_what_would_not_fit_is_refused(step, cause):
    with pytest.raises(Refused, match=cause):
        edited(BASE, step)


@pytest.mark.parametrize(
    "tables, columns, cause", [(497, 0, "500"), (5000, 0, "500"), (0, 199, "200"), (0, 5000, "200")]
)
def test_the_limits_are_refused(tables, columns, cause):
    edits = [Add("own_tables", {"name": f"t{number}"}) for number in range(tables)]
    edits += [Add("own_columns", {"table": "tips", "name": f"c{number}", "type": "text"}) for number in range(columns)]
    with pytest.raises(Refused, match=f"at most {cause}"):
        with_edits(BASE, edits)


def test_there_is_always_room_between_two_rows():
    places = places_between(None, None, 2)
    for step in range(200):
        at = step * 7 % (len(places) + 1)
        places[at:at] = places_between(places[at - 1] if at else None, (places[at:] or [None])[0], 1 + step % 2)
    assert places == sorted(set(places))


def test_the_impact_report_says_what_the_game_gets():
    after = edited(
        BASE,
        delete("own_tables", "tips"),
        column("heroes", "name", name="title"),
        change("heroes", "bo", hp=90),
        add("skills", id=3, name="Hex"),
    )
    [section] = impact(BASE, after)
    assert list(map(str, section.sentences)) == [
        "The game loses the table tips.",
        "Heroes loses these columns: name.",
        "Heroes gains these columns: title.",
        "Heroes › Bo › hp is 90, was 80.",
        "New in skills: Hex (3).",
    ]
