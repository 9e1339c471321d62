"""A folder of a team's own files, on the import page and as a new game."""

import gzip
import json

import pytest
from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from economy.tables.module import ALWAYS
from shop.actions.undo import undo
from shop.models import Door, Draft
from tests.building import stored
from tests.own_tables import cells

FOLDER = {
    "game/heroes.csv": "id,name,version,skill_id\nari,아리,1.1,1\n# cut,,,\nbo,보,1.10,2\n",
    "game/battle/skills.csv": "id,power\n1,10\n2,20\n",
    "game/arenas.csv": "id,size\nsmall,4\n",
    "game/icon.png": "",
}


class Page:
    def __init__(self, client, url, **fields):
        self.client, self.url, self.fields = client, url, fields

    def drop(self, files, corrections=None, **fields):
        """As folders.js packs them."""
        self.sent, contents = (files, corrections, fields), [text.encode() for text in files.values()]
        packed = {
            "import_file": SimpleUploadedFile("game", gzip.compress(b"".join(contents))),
            "listing": json.dumps(list(zip(files, map(len, contents), strict=True))),
            "new_table_corrections": json.dumps(corrections or {}),
        }
        return self.client.post(self.url, packed | self.fields | fields, headers={"HX-Request": "true"})

    def confirm(self, preview):
        files, corrections, fields = self.sent
        shown = {"fingerprint": preview.context["proposal"].fingerprint, "token": preview.context["token"]}
        return self.drop(files, corrections, **fields | shown | {"confirm": 1})


@pytest.fixture
def page(signed_in, draft):
    return Page(signed_in, draft.url("import_file"))


def test_the_preview_puts_the_doubtful_first_and_lists_what_is_skipped(page):
    preview = page.drop(FOLDER)
    assert [each.sheet for each in preview.context["candidates"]] == ["heroes", "arenas", "skills"]
    heroes = next(table for table in preview.context["proposed"]["tables"] if table["name"] == "heroes")
    assert (heroes["columns"][3]["references"], heroes["columns"][1]["samples"]) == ("skills", "아리 · 보")
    assert heroes["skipped"].startswith("3 (")
    assert "game/icon.png (not a table)" in preview.text
    assert "1 file is an image. Once the tables are in, drop it on the table" in preview.text


def test_corrections_apply_once_and_one_undo_takes_all_back(page, draft, designer):
    before, revision = stored(draft), draft.revision
    columns = {"2": {"type": "text"}, "1": {"skip": True}}
    preview = page.drop(
        FOLDER, {"heroes": {"title": "Cast", "key": [0, 3], "columns": columns}, "arenas": {"skip": True}}
    )
    assert [page.confirm(preview)["HX-Redirect"], page.confirm(preview).status_code] == [draft.get_absolute_url(), 200]
    after = stored(draft)
    assert (draft.revision, set(after.tables) - set(before.tables)) == (revision + 1, {"cast", "skills"})
    assert cells(after, "cast") == [("ari", "1.1", 1), ("bo", "1.10", 2)]
    assert [column.name for column in after.tables["cast"].key_columns] == ["id", "skill_id"]
    undo(draft, author=designer, door=Door.PAGE)
    assert stored(draft) == before


def test_a_correction_that_does_not_fit_refuses_all_and_a_slip_costs_no_other(page, draft):
    before = stored(draft)
    preview = page.drop(FOLDER, {"heroes": {"columns": {"1": {"type": "whole"}}}, "skills": {"skip_rows": "x"}})
    assert all(said in preview.text for said in ("is not a number", "skills: “x” is not a row number"))
    assert preview.context["candidates"][0].problems == 2
    page.confirm(preview)
    assert stored(draft) is before


def test_the_folder_again_is_an_ordinary_import_that_offers_what_is_new(page, draft):
    page.confirm(page.drop(FOLDER))
    assert "This file changes nothing" in page.drop(FOLDER).text
    grown = FOLDER | {"game/battle/skills.csv": "id,power,mana\n1,11,3\n2,20,4\n", "game/pets.csv": "id,legs\ncat,4\n"}
    offered = page.drop(grown).context
    assert (offered["counts"]["updated"], str(offered["new_headers"])) == (1, "skills › mana")
    assert offered["proposal"].ignored_sheets == ["pets"]
    page.confirm(page.drop(grown, new_tables="on", new_columns="on"))
    assert (cells(stored(draft), "skills"), cells(stored(draft), "pets")) == ([(1, 11, 3), (2, 20, 4)], [("cat", 4)])


def test_wide_tables_get_their_controls_when_asked(page):
    header = ",".join(f"c{number}x" for number in range(100))
    files = {f"{name}.csv": f"{header}\n{','.join('1' * 100)}\n" for name in "abc"}
    page.confirm(page.drop(files))
    assert [sheet.has_controls for sheet in page.drop(files).context["sheets"]] == [True, False, False]
    assert 'name="c:map:99"' in page.drop(files, correct="c").text


def test_a_new_game_from_a_folder_has_every_module_off(signed_in):
    page = Page(signed_in, reverse("new_game"), name="Ours", slug="ours", start="file")
    page.confirm(page.drop(FOLDER | {"game/items.csv": "id,grade\nsword,S\n"}))
    game = stored(Draft.objects.get(game__slug="ours"))
    assert (game.modules, cells(game, "own_items")) == ({ALWAYS}, [("sword", "S")])


@pytest.mark.parametrize(
    "fields",
    [{"listing": "[[1, 2]]"}, {"listing": '[["a.csv", 1]]'}, {"listing": "{"}, {"new_table_corrections": '{"a": 1}'}],
)
def test_what_arrives_broken_is_refused(page, fields):
    assert "did not arrive whole" in page.drop(FOLDER, **fields).text


def test_rows_that_a_wider_type_only_converts_are_not_told_as_changed(page):
    page.confirm(page.drop(FOLDER))
    preview = page.drop(FOLDER | {"game/battle/skills.csv": "id,power\n1,10\n2,20.5\n"}, widen_types="on")
    assert (preview.context["counts"]["updated"], preview.context["counts"]["unchanged"]) == (1, 4)
    assert [change.table for change in preview.context["page"]] == ["own_columns", "skills"]
    assert "0 added, 1 changed" in str(list(get_messages(page.confirm(preview).wsgi_request))[-1])
