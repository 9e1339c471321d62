"""Own tables are added, changed and deleted on pages, with what that does shown first."""

import pytest

from economy.tables.module import ALWAYS
from shop.actions.edit import apply_edits
from shop.actions.modules import switch_module
from shop.actions.undo import undo
from shop.models import Door
from shop.navigation import links
from tests.building import add, change, delete, row_of, save, stored
from tests.own_tables import cells, hero_edits
from tests.shop.admin.test_rows import FormValues


@pytest.fixture
def game(other_draft):
    switch_module(other_draft, "shop", False, author=None)
    return other_draft


@pytest.fixture
def heroes(game):
    apply_edits(game, hero_edits(), author=None, door=Door.PAGE)
    return game


class Editor:
    """A table's form, opened now."""

    def __init__(self, client, draft, name, page="own_table"):
        self.client, self.table = client, stored(draft).tables[name]
        self.url = draft.url(page, self.table.definition.uid)
        self.page = client.get(self.url)
        self.values = FormValues(self.page).values

    def send(self, key=None, **fields):
        columns = self.table.key_columns if key is None else map(self.table.column_by_name.get, key)
        return self.client.post(self.url, self.values | {"key": [each.definition.uid for each in columns]} | fields)


@pytest.mark.parametrize(
    ("title", "id_type", "name", "key"),
    [("Hero Skills", "whole", "hero_skills", ["id"]), ("items", "", "own_items", [])],
)
def test_a_new_table_is_named_after_its_title(signed_in, game, title, id_type, name, key):
    made = signed_in.post(game.url("new_table"), {"title": title, "group": "전투", "id_type": id_type, "save": "1"})
    table = stored(game).tables[name]
    assert (table.title, table.definition.group, [each.name for each in table.key_columns]) == (title, "전투", key)
    assert made.url == game.url("custom_column", table=name)


def test_a_name_that_is_made_is_shown_before_it_is_saved(signed_in, heroes):
    assert "<code>yeongung</code>" in signed_in.post(heroes.url("new_table"), {"title": "영웅"}).text
    column = {"label": "class", "type": "text"}
    assert "<code>class_</code>" in signed_in.post(heroes.url("custom_column", table="heroes"), column).text


def test_the_side_bar_marks_the_table_that_is_shaped(signed_in, heroes):
    side_bar = Editor(signed_in, heroes, "skills").page.context["side_bar"]
    assert side_bar.current.table == "skills"


def test_a_shared_key_is_told_without_the_children_that_follow_from_it(signed_in, heroes):
    save(heroes, change("heroes", "bo", name="Ari"))
    page = Editor(signed_in, heroes, "heroes").send(key=["name"])
    assert [each.cell.table.name for each in page.context["change"].unfit] == ["heroes"]


@pytest.mark.parametrize(("name", "said"), [("items", "taken by a built-in"), ("Heroes", "already has"), ("", "value")])
def test_a_bad_name_is_refused_once(signed_in, heroes, name, said):
    page = signed_in.post(heroes.url("new_table"), {"name": name, "id_type": "text", "save": "1"})
    assert [said in str(problem.message) for problem in page.context["change"].problems] == [True]


def test_a_rename_carries_references_along_and_keeps_a_colleagues_description(signed_in, heroes):
    editor = Editor(signed_in, heroes, "skills")
    save(heroes, change("own_tables", "skills", about="Theirs"))
    assert editor.send(name="moves", shape="by_key", save="1").url == heroes.url("table", "moves")
    definition = row_of(stored(heroes), "own_tables", "moves")
    assert (definition.about, definition.shape) == ("Theirs", "by_key")
    assert stored(heroes).tables["heroes"].column_by_name["ultimate"].refers_to == "moves"


def test_a_key_that_rows_would_share_links_to_them(signed_in, heroes):
    before = stored(heroes)
    page = Editor(signed_in, heroes, "hero_skills").send(key=["hero"], name="renamed", save="1")
    (unfit,) = page.context["change"].unfit
    assert f"{heroes.url('table', 'hero_skills')}?row={unfit.cell.uid}&amp;column=hero" in page.text
    assert stored(heroes) is before


def test_a_new_key_shows_the_references_that_follow_it_before_it_is_saved(signed_in, heroes):
    editor = Editor(signed_in, heroes, "skills")
    unseen = editor.send(key=["name"], save="1").context
    assert unseen["outdated"]
    assert ("2", "Heal") in [each[1:] for each in unseen["change"].converted]
    editor.send(key=["name"], save="1", fingerprint=unseen["change"].fingerprint)
    assert cells(stored(heroes), "hero_skills")[0] == ("ari", 1, "Slash")


def test_a_colleagues_new_key_is_not_overwritten(signed_in, heroes):
    editor = Editor(signed_in, heroes, "hero_skills")
    Editor(signed_in, heroes, "hero_skills").send(key=[], save="1")
    assert "Someone has changed this" in editor.send(key=["hero", "skill"], save="1").text
    assert stored(heroes).tables["hero_skills"].key_columns == ()


def test_deleting_names_what_refers_to_it_keeps_those_values_and_is_one_undo(signed_in, heroes, designer):
    editor = Editor(signed_in, heroes, "skills", "delete_table")
    assert all(user in editor.page.text for user in ("Heroes › ultimate", "hero_skills › skill"))
    save(heroes, add("skills", id=3, name="Added meanwhile"))
    before, unseen = stored(heroes), editor.send(save="1")
    assert stored(heroes) is before
    editor.send(save="1", fingerprint=unseen.context["change"].fingerprint)
    assert "skills" not in stored(heroes).tables
    assert cells(stored(heroes), "hero_skills") == cells(before, "hero_skills")
    undo(heroes, author=designer, door=Door.PAGE)
    assert stored(heroes) == before


def test_a_table_that_a_colleague_deleted_says_so(signed_in, heroes):
    editor = Editor(signed_in, heroes, "tips")
    save(heroes, delete("own_tables", "tips"))
    assert "Someone has deleted this table" in editor.send(title="Mine", save="1").text


def test_the_time_zone_is_set_and_unset(signed_in, game, settings):
    for typed, status, zone in (("UTC", 302, "UTC"), ("Mars/Base", 422, "UTC"), ("", 302, settings.TIME_ZONE)):
        answer = signed_in.post(game.url("time_zone"), {"zone": typed})
        assert (answer.status_code, stored(game).schema.time_zone) == (status, zone)


def test_a_game_with_every_module_off_says_what_to_do_and_every_page_opens(signed_in, game):
    assert stored(game).modules == {ALWAYS}
    assert "This game has no tables yet" in signed_in.get(game.get_absolute_url()).text
    assert [link.url for link in links(game) if signed_in.get(link.url, follow=True).status_code != 200] == []
