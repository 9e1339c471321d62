"""Images through undo and merges."""

import pytest

from shop.actions.undo import redo, undo
from shop.models import Door, StoredImage
from tests.building import row_of, stored
from tests.shop.images.files import colour_of, folder_of, picture
from tests.shop.images.test_exporting import BLUE, GREEN, RED
from tests.shop.shipping.steps import fork

DAGGER, BOW = "dagger.basic", "bow.basic"


@pytest.fixture
def drop(command, tmp_path):
    def run(draft, colour, *keys):
        folder = folder_of(tmp_path / colour, {f"{key}.png": picture(colour) for key in keys})
        assert command("import_images", "items", folder, "--draft", draft.name).code == 0

    return run


def colour(draft, key):
    path = row_of(stored(draft), "items", key).extra.get("image")
    return path and colour_of(bytes(StoredImage.objects.get(path=path, previewed_at=None).content))


def test_undo_takes_back_a_drop_and_the_column_that_it_made(draft, drop):
    before = stored(draft)
    drop(draft, "red", DAGGER, BOW)
    drop(draft, "blue", DAGGER)
    undo(draft, author=None, door=Door.GRID)
    assert colour(draft, DAGGER) == RED
    undo(draft, author=None, door=Door.GRID)
    assert stored(draft) == before
    redo(draft, author=None, door=Door.GRID)
    assert (colour(draft, DAGGER), colour(draft, BOW)) == (RED, RED)


def test_two_drafts_that_each_made_the_image_column_merge_into_one(draft, drop, command):
    other = fork(draft)
    drop(draft, "red", DAGGER)
    drop(other, "blue", BOW)
    assert command("merge_draft", "try").code == 0
    assert (colour(draft, DAGGER), colour(draft, BOW)) == (RED, BLUE)
    assert [column.name for column in stored(draft).tables["items"].image_columns] == ["image"]


@pytest.mark.parametrize(("side", "wanted"), [("ours", BLUE), ("theirs", GREEN)])
def test_two_images_for_one_row_are_a_conflict_that_shows_both(draft, drop, command, signed_in, side, wanted):
    drop(draft, "red", DAGGER)
    draft.refresh_from_db()
    other = fork(draft)
    drop(draft, "blue", DAGGER)
    drop(other, "green", DAGGER)
    [conflict] = command("merge_draft", "try", "--json").json["conflicts"]
    page = signed_in.get(draft.url("merge", **{"from": "try"})).text
    assert all(f'/small/{conflict[each]}"' in page for each in ("base", "ours", "theirs"))
    assert command("merge_draft", "try", "--take", side).code == 0
    assert colour(draft, DAGGER) == wanted
