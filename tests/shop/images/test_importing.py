"""Images come in by the command, by the page and on one row, and stay with their game."""

import json
import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from economy.checks import validate
from economy.tables.faces import face_behind
from shop.actions.samples import load_sample_with_icons
from shop.models import StoredImage
from shop.samples import SAMPLES
from shop.snapshots import snapshot_of
from tests.building import change, row_of, save, stored
from tests.shop.images.files import colour_of, folder_of, picture, zip_of

ICONS = {"dagger.basic.png": picture(), "sword_short.png": picture(), "bow.basic.webp": picture("blue", kind="WEBP")}


def image_of(draft, key, table="items"):
    draft.refresh_from_db()
    return row_of(stored(draft), table, key).extra.get("image")


def uploaded(client, draft, files):
    sent = {"path": [*files], "file": [SimpleUploadedFile("any", content) for content in files.values()]}
    return client.post(draft.url("upload_images"), sent)


def previewed(client, draft, files, **asked):
    """The page, and the form that confirms it."""
    form = {"files": uploaded(client, draft, files).text, **asked}
    page = client.post(draft.url("import_images"), form)
    return page, form | {"confirm": page.context["digest"]}


def test_a_folder_is_one_change_set_and_equal_images_are_stored_once(draft, command, tmp_path):
    folder, revision = folder_of(tmp_path, ICONS | {"nobody.png": picture("green")}), draft.revision
    told = command("import_images", "items", folder, "--json").json
    assert (told["changed"], told["unmatched"], told["revision"]) == (3, ["nobody.png"], revision + 1)
    assert image_of(draft, "dagger.basic") == image_of(draft, "sword.short") != image_of(draft, "bow.basic")
    assert StoredImage.objects.count() == 2
    again = command("import_images", "items", folder, "--json")
    assert (again.code, again.json["changed"], again.json["revision"]) == (0, 0, None)


@pytest.mark.parametrize(
    ("more", "options", "code", "cause"),
    [
        ({}, ["--dry-run"], 0, "dry run"),
        ({"bad.png": b"text"}, [], 1, "not a PNG"),
        ({}, ["--by", "name"], 1, "No image fits"),
        ({}, ["--by", "nothing"], 2, "not one of"),
        ({}, ["--column", "weight"], 2, "not an image column"),
        ({}, ["--column", "a b"], 1, "not an id"),
    ],
)
def test_nothing_is_written(draft, command, tmp_path, more, options, code, cause):
    ran = command("import_images", "items", folder_of(tmp_path, ICONS | more), *options)
    assert (ran.code, StoredImage.objects.count(), image_of(draft, "dagger.basic")) == (code, 0, None)
    assert cause in ran.out + ran.error


@pytest.mark.parametrize(
    ("table", "file", "key"), [("Heroes", "ARI.png", "ari"), ("skills", "2.png", 2), ("skills", "heal.png", 2)]
)
def test_an_own_table_takes_a_zip(heroes, command, tmp_path, table, file, key):
    (tmp_path / "a.zip").write_bytes(zip_of({f"art/{file}": picture(), "bad.gif": b"GIF"}))
    told = command("import_images", table, tmp_path / "a.zip", "--skip-refused", "--json").json
    heroes.refresh_from_db()
    assert face_behind(stored(heroes), table.lower(), key).image == told["matched"][0]["image"]


def test_the_page_previews_and_then_saves_what_it_showed(draft, signed_in):
    files = {"icons.zip": zip_of(ICONS | {"<b>.png": picture("green"), "bad.png": b"x"})}
    page, form = previewed(signed_in, draft, files)
    assert page.context["table"].name == "items"
    assert re.search("Refused files.*bad.png.*Files without a row.*&lt;b&gt;.png.*Novice Dagger", page.text, re.DOTALL)
    assert image_of(draft, "dagger.basic") is None
    save(draft, change("items", "sword.short", id="sword.other"))
    stale = signed_in.post(draft.url("import_images"), form)
    assert (stale.status_code, image_of(draft, "dagger.basic")) == (422, None)
    assert signed_in.post(draft.url("import_images"), form | {"confirm": stale.context["digest"]}).status_code == 302
    assert image_of(draft, "dagger.basic") in signed_in.get(draft.url("history")).text


def test_an_image_that_was_only_previewed_goes_after_a_day(draft, signed_in):
    signed_in.post(draft.url("import_images"), previewed(signed_in, draft, ICONS)[1])
    _, forgotten = previewed(signed_in, draft, {"ring.basic.png": picture("gold"), "dagger.basic.png": picture()})
    StoredImage.objects.exclude(previewed_at=None).update(previewed_at=timezone.now() - timedelta(hours=25))
    uploaded(signed_in, draft, {})
    assert StoredImage.objects.count() == 2
    assert "too long ago" in signed_in.post(draft.url("import_images"), forgotten).text
    assert image_of(draft, "ring.basic") is None


def test_one_row_takes_an_image_which_undo_and_redo_keep(draft, signed_in):
    def drop(content):
        row = row_of(snapshot_of(draft), "items", "dagger.basic").uid
        return signed_in.post(draft.url("set_image", "items"), {"row": row, "file": SimpleUploadedFile("a", content)})

    assert "not a PNG" in drop(b"<svg/>").json()["error"]
    for colour in ("red", "blue"):
        drop(picture(colour))
    for step, colour in (("table_undo", (255, 0, 0, 255)), ("table_redo", (0, 0, 255, 255))):
        signed_in.post(
            draft.url(step, "items"),
            json.dumps({"token": step.removeprefix("table_"), "since": "", "revision": 0}),
            "application/json",
        )
        assert colour_of(signed_in.get(f"/images/academy/{image_of(draft, 'dagger.basic')}").content) == colour


def test_only_members_see_an_image_and_only_designers_bring_one(draft, other_draft, command, client, viewer, tmp_path):
    command("import_images", "items", folder_of(tmp_path, ICONS), "--game=academy")
    path = image_of(draft, "dagger.basic")
    addresses = [f"/images/academy/{path}", f"/images/academy/small/{path}"]
    assert {client.get(each).status_code for each in addresses} == {302}
    client.force_login(viewer)
    assert [client.get(each)["Content-Type"] for each in addresses] == ["image/png", "image/webp"]
    assert client.get(f"/images/other/{path}").url.endswith("missing-image.svg")
    assert uploaded(client, draft, ICONS).status_code == client.post(draft.url("set_image", "items")).status_code == 403
    client.force_login(User.objects.create_user("stranger"))
    assert {client.get(each).status_code for each in addresses} == {404}


@pytest.mark.parametrize("files", ["[", "[]", '{"images": {"a": "../x"}, "refused": {}}', '{"images": {"a": 1}}'])
def test_a_spoilt_list_of_files_is_refused(draft, signed_in, files):
    assert "did not arrive whole" in signed_in.post(draft.url("import_images"), {"files": files}).text


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_item_and_currency_of_a_sample_has_an_icon(db, sample):
    draft = load_sample_with_icons(sample)
    snapshot, kept = stored(draft), set(draft.game.images.filter(previewed_at=None).values_list("path", flat=True))
    faces = [face_behind(snapshot, name, row.id) for name in ("items", "currencies") for row in snapshot.rows(name)]
    assert faces
    assert {face.image for face in faces} <= kept
    assert not validate(snapshot).errors
