"""Images in the export, in releases, on channels and in backups."""

import io
import json
from email.message import Message
from zipfile import ZipFile

import pytest

from economy.changes import Refused
from shop.actions.game_settings import set_game_setting
from shop.actions.releases import release_draft
from shop.actions.tokens import issue_token
from shop.management.fetching import RemoteChannel
from shop.models import Game, StoredImage
from tests.building import add, change, save
from tests.databases import sample_draft
from tests.shop.commands.test_out_folder import contents
from tests.shop.images.files import colour_of, folder_of, picture
from tests.shop.shipping.steps import bundle_url, channel, go_live

RED, BLUE, GREEN = (255, 0, 0, 255), (0, 0, 255, 255), (0, 128, 0, 255)


@pytest.fixture
def give(command, tmp_path):
    def run(colour, *options, key="dagger.basic"):
        folder = folder_of(tmp_path / colour, {f"{key}.png": picture(colour)})
        return command("import_images", "items", folder, "--json", *options).json["matched"][0]["image"]

    return run


@pytest.fixture
def shipping(draft, give):
    """Red for everyone, blue for the server and green for designers."""
    give("red")
    give("blue", "--column=secret")
    give("green", "--column=sketch", "--designers-only")
    draft.refresh_from_db()
    save(draft, change("custom_columns", "secret", server_only=True))
    set_game_setting(draft, "targets", "images", author=None)
    return draft


def colours(files):
    return {colour_of(content) for name, content in files.items() if name.endswith(".png")}


def on_disk(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


def unzipped(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_cell_is_the_path_of_a_file_that_is_written_only_if_wanted(shipping, command, tmp_path):
    def exported(*options):
        assert command("export_game", "--out", tmp_path / "out", *options).code == 0
        return on_disk(tmp_path / "out")

    files = exported("--target=json", "--target=images")
    dagger = next(item for item in json.loads(files["shop-data.json"])["ITEM_DEFS"] if item["id"] == "dagger.basic")
    assert (colour_of(files[dagger["image"]]), colours(files)) == (RED, {RED, BLUE})
    assert colours(exported("--target=images", "--client")) == {RED}
    assert colours(exported()) == set()


def test_a_release_keeps_its_images_without_a_copy_of_them(shipping, give, command, signed_in, tmp_path):
    release = release_draft(shipping, author=None)
    give("white")
    command("export_game", "--out", tmp_path / "out", "--release=1")
    downloaded = unzipped(signed_in.get(shipping.url("release_zip", 1)).content)
    assert colours(on_disk(tmp_path / "out")) == colours(downloaded) == {RED, BLUE}
    assert colours(release.files()) == set()
    assert colours(unzipped(signed_in.get(shipping.url("game_export_zip")).content)) == {(255,) * 4, BLUE}


@pytest.mark.parametrize("name", ["staging", "production"])
@pytest.mark.parametrize("for_client", [False, True])
def test_a_channel_and_pull_give_what_the_token_may_have(
    shipping, client, command, monkeypatch, tmp_path, name, for_client
):
    go_live(shipping)
    token, asked = issue_token(channel(shipping, name), author=None), []
    base = bundle_url(shipping, name).removesuffix("bundle")

    def get(route):
        asked.append(route)
        return client.get(base + route + "?client" * for_client, headers={"Authorization": f"Bearer {token}"})

    def through_the_api(_, route):
        answer, headers = get(route), Message()
        for header in answer.headers.items():
            headers.add_header(*header)
        return answer.content, headers

    allowed = {RED} if for_client else {RED, BLUE}
    assert colours(unzipped(get("files").content)) == allowed
    answers = {path: get(path) for path in StoredImage.objects.values_list("path", flat=True)}
    assert colours({path: each.content for path, each in answers.items() if each.status_code == 200}) == allowed
    monkeypatch.setattr(RemoteChannel, "_get", through_the_api)
    options = ["--target=json", "--target=images", *["--client"] * for_client]
    pull = ["pull", f"--url=http://testserver{base}bundle", f"--token={token}", "--out", tmp_path / "pulled", *options]
    command(*pull)
    command("export_game", "--out", tmp_path / "exported", *options)
    assert contents(tmp_path / "pulled") == contents(tmp_path / "exported")
    asked.clear()
    assert command(*pull, "--check").code == 0
    assert not [route for route in asked if route.startswith("images/")]


def test_an_image_that_only_an_event_shows_is_exported_and_moved(db, give, command, admin_client, tmp_path):
    draft = sample_draft("general-store")
    festive, _ = give("red", key="sword.iron"), give("blue", key="sword.iron")
    draft.refresh_from_db()
    event = add("events", id="feast", name="Feast", starts="2095-01-01 00:00")
    cell = {"table": "items", "key": "sword.iron", "column": "image"}
    save(draft, event, add("event_changes", event="feast", how="set", value=festive, **cell))
    command("export_game", "--out", tmp_path / "out", "--target=images")
    assert colours(on_disk(tmp_path / "out")) == {RED, BLUE}
    command("export_tables", "--out", tmp_path / "game.xlsx")
    command("import_tables", tmp_path / "game.xlsx", "--new-game=copy")
    (tmp_path / "all.zip").write_bytes(admin_client.get(draft.url("all_images")).content)
    assert command("import_images", "items", tmp_path / "all.zip", "--game=copy").code == 0
    assert command("export_game", "--game=copy", "--out", tmp_path / "again", "--target=images").code == 0
    assert on_disk(tmp_path / "again") == on_disk(tmp_path / "out")


def test_a_workbook_keeps_its_cells_in_another_game_which_then_asks_for_the_files(shipping, command, tmp_path):
    command("export_tables", "--out", tmp_path / "game.xlsx")
    command("export_game", "--out", tmp_path / "out", "--target=images")
    [note] = command("import_tables", tmp_path / "game.xlsx", "--new-game=copy", "--json").json["notes"][-1:]
    assert "3 images that this game does not have" in note
    again = ["export_game", "--game=copy", "--out", tmp_path / "again", "--target=images"]
    assert "2 images that this game does not have" in command(*again).error
    with pytest.raises(Refused):
        release_draft(Game.objects.get(slug="copy").drafts.get(), author=None)
    assert command("import_images", "items", tmp_path / "out", "--game=copy").code == 0
    command(*again)
    assert on_disk(tmp_path / "again") == on_disk(tmp_path / "out")


def test_all_images_follow_a_workbook_as_a_zip(shipping, command, admin_client, tmp_path):
    command("export_tables", "--out", tmp_path / "game.xlsx")
    command("import_tables", tmp_path / "game.xlsx", "--new-game=copy")
    copy = Game.objects.get(slug="copy").drafts.get()
    assert "Download all images”" in admin_client.get(copy.url("import_images")).text
    assert "does not have" not in admin_client.get(shipping.url("import_images")).text
    (tmp_path / "all.zip").write_bytes(admin_client.get(shipping.url("all_images")).content)
    assert command("import_images", "items", tmp_path / "all.zip", "--game=copy").code == 0
    assert colours(unzipped(admin_client.get(copy.url("all_images")).content)) == {RED, BLUE, GREEN}
    assert "does not have" not in admin_client.get(copy.url("import_images")).text
