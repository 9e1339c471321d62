import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from economy.export import export_files
from shop.models import Draft, Game
from tests.building import empty_snapshot, row_of, stored
from tests.shop.sheets.files import cells_of


@pytest.fixture
def create(signed_in):
    def post(start, data=None, **fields):
        upload = {"import_file": SimpleUploadedFile("game", data)} if data else {}
        fields = {"name": "새 게임", "slug": "새-게임", "start": start, **upload, **fields}
        return signed_in.post(reverse("new_game"), fields, follow=True)

    return post


def made():
    return stored(Draft.objects.get(game__slug="새-게임"))


def test_empty(create):
    assert "This game has no items yet" in create("empty").text
    assert cells_of(made()) == cells_of(empty_snapshot())


def test_from_a_sample(create, sample):
    create("academy")
    assert cells_of(made()) == cells_of(sample)


@pytest.mark.parametrize("file_format", ["xlsx", "zip"])
def test_from_another_games_file(create, signed_in, draft, file_format):
    create("file", signed_in.get(draft.url("export_tables", format=file_format)).content)
    assert cells_of(made()) == cells_of(stored(draft))


@pytest.mark.parametrize(
    ("keep", "extra", "said"),
    [("on", {"attack": 3}, "Custom columns: attack (Whole number)"), ("", {}, "Ignored columns: attack")],
)
def test_from_the_games_present_data_with_fields_of_its_own(create, sample, keep, extra, said):
    document = json.loads(export_files(sample)["shop-data.json"])
    document["ITEM_DEFS"][0]["attack"] = 3
    assert said in create("file", json.dumps(document).encode(), keep_unknown_columns=keep).text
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
        ("nope", None, {}, "valid choice"),
    ],
)
def test_a_refusal_leaves_no_game(create, other_draft, start, data, fields, said):
    page = create(start, data, **fields)
    assert (page.status_code, said in page.text, Game.objects.count()) == (422, True, 1)


def test_only_those_who_may_create_games(create, signed_in, viewer):
    signed_in.force_login(viewer)
    assert (create("empty").status_code, Game.objects.count()) == (403, 0)
