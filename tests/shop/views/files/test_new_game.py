import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from economy.export import export_files
from shop.models import Draft, Game
from tests.building import TRANSLATED, empty_snapshot, row_of, sample_snapshot, stored
from tests.shop.sheets.files import cells_of, workbook, zip_of


@pytest.fixture
def send(signed_in):
    def post(start, data=None, **fields):
        upload = {"import_file": SimpleUploadedFile("game", data)} if data else {}
        fields = {"name": "새 게임", "slug": "새-게임", "start": start, **upload, **fields}
        return signed_in.post(reverse("new_game"), fields, follow=True)

    return post


@pytest.fixture
def create(send):
    def confirm_any_preview(start, data=None, **fields):
        page = send(start, data, **fields)
        if proposal := page.context.get("proposal"):
            return send(start, data, **fields, confirm=1, fingerprint=proposal.fingerprint)
        return page

    return confirm_any_preview


def made():
    return stored(Draft.objects.get(game__slug="새-게임"))


def test_empty(create):
    assert "This game has no items yet" in create("empty").text
    assert cells_of(made()) == cells_of(empty_snapshot())


def test_from_a_sample(create):
    create("academy")
    cells = cells_of(made())
    assert all(item.pop("image") for item in cells["items"])
    assert cells | {"custom_columns": []} == cells_of(sample_snapshot(TRANSLATED))


@pytest.mark.parametrize("file_format", ["xlsx", "zip"])
def test_from_another_games_file(create, signed_in, draft, file_format):
    create("file", signed_in.get(draft.url("export_tables", format=file_format)).content)
    assert cells_of(made()) == cells_of(stored(draft))


@pytest.mark.parametrize(
    ("keep", "extra", "said"),
    [("on", {"attack": 3}, "attack (Whole number)"), ("", {}, "Not imported: attack")],
)
def test_from_the_games_present_data_with_fields_of_its_own(send, create, sample, keep, extra, said):
    document = json.loads(export_files(sample)["shop-data.json"])
    document["ITEM_DEFS"][0]["attack"] = 3
    assert said in send("file", json.dumps(document).encode(), keep_unknown_columns=keep).text
    create("file", json.dumps(document).encode(), keep_unknown_columns=keep)
    assert row_of(made(), "items", document["ITEM_DEFS"][0]["id"]).extra == extra


@pytest.mark.parametrize(
    ("start", "data", "fields", "said"),
    [
        ("file", b"hours,price\n6,x\n", {}, "not a number"),
        ("file", b"PK\x03\x04", {}, "damaged"),
        ("file", None, {}, "Choose a file"),
        ("empty", b"hours,price\n6,1\n", {}, "not set to start from it"),
        ("empty", None, {"slug": "a/b"}, "slug"),
        ("empty", None, {"slug": "other"}, "already exists"),
        ("file", b"hours,price\n6,1\n", {"slug": "other"}, "already exists"),
        ("nope", None, {}, "valid choice"),
    ],
)
def test_a_refusal_leaves_no_game(create, other_draft, start, data, fields, said):
    page = create(start, data, **fields)
    assert (page.status_code, said in page.text, Game.objects.count()) == (422, True, 1)


ITEMS = workbook(
    items=[["id", "name", "category", "grade"], ["a", "A", "weapon", 1], ["# old"], ["b", "B", "armor", 2]]
)


def test_a_file_is_previewed_before_the_game_has_a_name_and_nothing_is_written(send):
    page = send("file", ITEMS, name="", slug="", keep_unknown_columns="on")
    assert (page.status_code, Game.objects.count()) == (200, 0)
    assert [(str(table.title), table.row_count) for table in page.context["filled_tables"]] == [("Items", 2)]
    assert all(said in page.text for said in ("Whole number (guessed)", "3 (starts with #)", "Custom columns: 1 added"))


def test_the_preview_names_the_encoding_and_a_module_that_is_off(send):
    page = send("file", zip_of({"currencies.csv": "id,name\ngem,반짝이는 보석\n".encode("cp949")}))
    assert all(said in page.text for said in ("Read as cp949", "Its module is off"))


def test_a_guessed_type_can_be_changed_and_only_what_was_previewed_is_made(send, create):
    guessed = send("file", ITEMS, keep_unknown_columns="on").context["proposal"].fingerprint
    as_text = {"items:shown_sheet": "items", "items:title:3": "grade", "items:map:3": "+text"}
    assert send("file", ITEMS, **as_text, confirm=1, fingerprint=guessed).context["outdated"]
    assert not Game.objects.exists()
    create("file", ITEMS, **as_text)
    assert row_of(made(), "items", "b").extra == {"grade": "2"}


def test_cancel_leads_back_to_the_draft_that_one_came_from(signed_in, draft, other_draft):
    def way_back(asked):
        return signed_in.get(reverse("new_game"), {"from": asked}).context["way_back"]

    assert f"?from={other_draft.pk}" in signed_in.get(other_draft.url("spreadsheets")).text
    assert [way_back(other_draft.pk), way_back("x")] == [other_draft.get_absolute_url(), reverse("home")]


def test_only_those_who_may_create_games(create, signed_in, viewer):
    signed_in.force_login(viewer)
    assert (create("empty").status_code, Game.objects.count()) == (403, 0)
