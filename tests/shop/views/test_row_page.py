import pytest

from shop.actions.edit import apply_edits
from shop.models import Door
from tests.building import TABLES, add, change, delete, row_of, save, stored
from tests.own_tables import cells, own_table


class RowPage:
    """Sends the form back as a browser would: every field, as it was drawn or typed."""

    def __init__(self, client, draft, table, key=None):
        row = next(iter(stored(draft).rows(table))) if key is None else row_of(stored(draft), table, key)
        self.client, self.url = client, draft.url("row", table, row.uid)
        self.shown = client.get(self.url)

    def submit(self, buttons=(), **typed):
        context = self.shown.context
        fields = {field.name: field.text.replace("\n", "\r\n") for field in context["fields"]}
        fields |= {f"cell.{name}": text for name, text in typed.items()}
        answer = self.client.post(self.url, {"drawn": context["drawn"], **fields, **dict(buttons)})
        self.shown = self.client.get(self.url) if answer.status_code == 302 else answer
        return answer


@pytest.mark.parametrize("table", [name for name, table in TABLES.items() if table.constant])
def test_every_table_s_form_takes_back_what_it_shows(signed_in, filled_draft, table):
    revision = filled_draft.revision
    assert RowPage(signed_in, filled_draft, table).submit().status_code == 302
    filled_draft.refresh_from_db()
    assert filled_draft.revision == revision


def test_the_form_takes_names_and_a_new_key_is_followed(signed_in, heroes):
    RowPage(signed_in, heroes, "heroes", "ari").submit({"reason": "Lore"}, id="aria", ultimate="heal")
    assert cells(stored(heroes), "heroes") == [("bo", "Bo", 80, 2, ("aria",)), ("aria", "Ari", 120, 2, ())]
    assert heroes.change_sets.first().reason == "Lore"


def test_a_colleague_s_edit_of_another_cell_stays(signed_in, heroes):
    page = RowPage(signed_in, heroes, "heroes", "ari")
    save(heroes, change("heroes", "ari", name="Aria"))
    page.submit(hp="150")
    assert cells(stored(heroes), "heroes")[1][1:3] == ("Aria", 150)


def test_a_conflict_is_told_once_and_keeps_what_was_typed(signed_in, heroes):
    page = RowPage(signed_in, heroes, "heroes", "ari")
    save(heroes, change("heroes", "ari", hp=99))
    refused = page.submit(hp="many")
    assert refused.status_code == 422 and 'value="many"' in refused.text
    conflict = page.submit(hp="150")
    assert conflict.status_code == 409 and "from “120” to “99”" in conflict.text
    assert cells(stored(heroes), "heroes")[1][2] == 99
    page.submit()
    assert cells(stored(heroes), "heroes")[1][2] == 150


def test_what_was_typed_for_a_deleted_row_is_shown(signed_in, heroes):
    page = RowPage(signed_in, heroes, "hero_skills", ("bo", 1))
    save(heroes, delete("hero_skills", ("bo", 1)))
    assert "Meteor" in page.submit(skill="Meteor").text


def test_a_moment_is_edited_in_the_game_s_zone_and_other_text_stays_exact(signed_in, heroes):
    save(heroes, add("game_settings", name="time_zone", value="Asia/Seoul"))
    columns = {"id": "whole", "starts": "datetime", "text": "text", "open": "yes_no"}
    rows = [(1, "2026-12-25T06:00:00Z", "\n a\nb ")]
    apply_edits(heroes, own_table("sales", columns, rows), author=None, door=Door.GRID)
    page = RowPage(signed_in, heroes, "sales")
    assert 'value="2026-12-25 15:00' in page.shown.text
    assert [choice.value for choice in page.shown.context["fields"][3].options] == ["", "TRUE", "FALSE"]
    page.submit(starts="2026-12-26 09:00")
    assert cells(stored(heroes), "sales") == [(1, "2026-12-26T00:00:00Z", "\n a\nb ", None)]


def test_children_and_users_are_counted_and_only_a_few_are_listed(signed_in, heroes):
    save(heroes, *(add("hero_skills", hero="ari", slot=slot, skill=2) for slot in range(3, 61)))
    shown = RowPage(signed_in, heroes, "heroes", "ari").shown
    (children,), (rivals,) = shown.context["users"].children, shown.context["users"].others
    assert (children.table.name, len(children.rows), len(children.lines)) == ("hero_skills", 60, 12)
    assert (rivals.column.name, [row.extra["id"] for row, _ in rivals.lines]) == ("rivals", ["bo"])
    assert f'{heroes.url("table", "hero_skills")}?filter.hero=%3Dari"' in shown.text


def test_deleting_names_the_users_or_deletes(signed_in, draft):
    refused = RowPage(signed_in, draft, "items", "dagger.basic").submit({"delete": ""})
    assert "still used by Gold prices › dagger.basic" in refused.text
    RowPage(signed_in, draft, "items", "rope.silk").submit({"delete": ""})
    assert row_of(stored(draft), "items", "rope.silk") is None


def test_a_viewer_cannot_save(client, heroes, viewer):
    client.force_login(viewer)
    assert RowPage(client, heroes, "heroes", "ari").submit(hp="1").status_code == 403


def test_a_reference_leads_to_its_row_or_says_that_it_is_missing(signed_in, heroes):
    def follow(key):
        return signed_in.get(heroes.url("referred_row", "heroes", column="ultimate", key=key), follow=True)

    assert follow("2").context["row"].extra["name"] == "Heal"
    assert "skills has no “9”" in follow("9").text
