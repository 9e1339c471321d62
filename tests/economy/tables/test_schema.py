"""The schema is a value: a draft's own rows can define a table that no module declares."""

from economy.changes.comparison import compare
from economy.changes.diff import diff, rewind
from economy.tables.snapshot_bytes import from_bytes, to_bytes
from tests.building import add, change, edited, empty_snapshot
from tests.own_tables import cells, hero_snapshot

EMPTY, HEROES = empty_snapshot(), hero_snapshot()


def test_only_the_draft_that_defines_a_table_has_it():
    assert cells(HEROES, "heroes") == [("bo", "Bo", 80, 2, ("ari",)), ("ari", "Ari", 120, 1, ())]
    assert ("heroes" in HEROES.active_tables, "heroes" in EMPTY.tables) == (True, False)


def test_a_snapshot_that_is_stored_and_read_back_keeps_every_table():
    back = from_bytes(EMPTY.declared, to_bytes(HEROES))
    assert back == HEROES != EMPTY
    assert cells(back, "tips") == [("Rest", 1), ("Rest", 1), ("Block", 3)]


def test_a_defined_table_is_taken_back_like_any_other():
    back = rewind(HEROES, diff(EMPTY, HEROES))
    assert (back, back.tables.keys()) == (EMPTY, EMPTY.tables.keys())


def test_revisions_share_a_table_until_its_definition_changes():
    assert edited(HEROES, add("heroes", id="cy")).schema is HEROES.schema
    after = edited(HEROES, change("own_columns", ("heroes", "hp"), label="HP"))
    assert [name for name, table in after.tables.items() if table is not HEROES.tables[name]] == ["heroes"]
    assert after.rows("skills") is HEROES.rows("skills")


def test_the_rows_of_a_table_that_one_side_defines_are_compared_as_added_or_deleted():
    there, back = (
        [each for each in compare(*pair) if each.table.name == "skills"] for pair in [(EMPTY, HEROES), (HEROES, EMPTY)]
    )
    assert [(each.key, each.added) for each in there] == [("2", True), ("1", True)]
    assert [(each.key, each.deleted) for each in back] == [("2", True), ("1", True)]


def test_a_game_has_the_zone_of_the_site_until_it_sets_its_own():
    assert edited(EMPTY, add("game_settings", name="time_zone", value="Europe/Paris")).time_zone.key == "Europe/Paris"
    assert EMPTY.time_zone.key == EMPTY.declared.time_zone
