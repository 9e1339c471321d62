import io
import json
from zipfile import ZipFile

import pytest
from django.utils.html import escape

from shop.actions.edit import apply_edits
from shop.models import Door
from tests.building import add, change, row_of, save, stored
from tests.own_tables import own_table
from tests.shop.shipping.steps import bearer, bundle_url, go_live

FILES = ["shop-data.json", "shop-data.schema.json", "shop-data.ts", "shop-runtime.ts", "shop-client.ts", "index.ts"]
TIPS = own_table("tips", {"id": "text"}, [("=1+1",)], title="팁/힌트")
FORBID = change("items", "bandage.field", stat_buff=True, shop_pool=True)


def test_command_zip_and_single_files_are_the_same_bytes(draft, command, signed_in, tmp_path):
    save(draft, change("gold_prices", "dagger.basic", price=235))
    assert command("export_game", "--out", tmp_path / "new" / "shop", "--json").json["files"] == FILES
    written = {path.name: path.read_bytes() for path in (tmp_path / "new" / "shop").iterdir()}
    archive = ZipFile(io.BytesIO(signed_in.get(draft.url("game_export_zip")).content))
    assert written == {name: archive.read(name) for name in archive.namelist()}
    assert written == {name: signed_in.get(draft.url("game_export_file", name)).content for name in FILES}
    assert json.loads(written["shop-data.json"])["ACADEMY_GOLD_BASIC_PRICES"]["dagger.basic"] == 235
    assert draft.url("game_export_zip") in signed_in.get(draft.url("game_export")).text


def test_the_command_writes_the_targets_that_it_is_given(draft, command, tmp_path, capsys):
    apply_edits(draft, TIPS, author=None, door=Door.GRID)
    save(draft, add("game_settings", name="targets", value="csv"))

    def written(*options):
        return command("export_game", "--out", tmp_path, "--json", *options).json["files"]

    assert written() == FILES
    assert written("--target", "csv", "--target", "typescript") == [*FILES, "팁_힌트.csv"]
    assert "formula-text" in capsys.readouterr().err
    assert (tmp_path / "팁_힌트.csv").read_bytes() == b"id\n=1+1\n"
    number = go_live(draft).number
    assert written("--release", number) == [*FILES[:2], "팁_힌트.csv"]
    assert written("--release", number, "--target", "csv") == ["팁_힌트.csv"]
    assert written("--release", number, "--target", "typescript") == FILES


def test_targets_chosen_on_the_page_are_in_its_downloads_in_releases_and_on_channels(draft, signed_in):
    apply_edits(draft, TIPS, author=None, door=Door.GRID)
    signed_in.post(draft.url("game_export"), {"target": ["typescript", "csv"]})
    assert "--target typescript --target csv" in signed_in.get(draft.url("game_export")).text
    assert signed_in.get(draft.url("game_export_file", "팁_힌트.csv")).content == b"id\n=1+1\n"
    go_live(draft)
    signed_in.post(draft.url("game_export"), {"target": "typescript"})
    assert not stored(draft).rows("game_settings")
    for name, held in (("production", [*FILES, "팁_힌트.csv"]), ("staging", FILES)):
        url, token = bundle_url(draft, name, "files"), {"Authorization": bearer(draft, name)}
        response = signed_in.get(url, headers=token)
        assert ZipFile(io.BytesIO(response.content)).namelist() == held
        assert signed_in.get(url, headers=token | {"If-None-Match": response["ETag"]}).status_code == 304
        assert signed_in.get(url).status_code == 401


def test_a_viewer_may_read_any_target_but_cannot_save_the_choice(draft, client, viewer):
    client.force_login(viewer)
    assert "class ItemDef" in client.get(draft.url("game_export_file", "ShopData.cs", target="csharp")).text
    assert client.post(draft.url("game_export"), {"target": "csv"}).status_code == 403
    assert not stored(draft).rows("game_settings")


def test_unitys_package_is_kept_apart_from_the_typescript(draft, signed_in, command, tmp_path, capsys):
    page = signed_in.get(draft.url("game_export", target=["typescript", "csharp", "csv"]))
    assert [line.partition(" --out ")[2] for line in page.context["command"].splitlines()] == [
        "shop --target typescript --target csv",
        "shop-unity --target csharp",
    ]
    assert "shop-unity/shop-data.json" in page.text
    for other, warned in (("typescript", True), ("csv", False)):
        assert command("export_game", "--out", tmp_path, "--target", other, "--target", "csharp").code == 0
        assert ("a folder each" in capsys.readouterr().err) == warned


def test_an_error_blocks_the_command(draft, command, tmp_path):
    save(draft, FORBID)
    ran = command("export_game", "--out", tmp_path / "shop")
    assert (ran.code, list(tmp_path.iterdir())) == (1, [])
    assert "circle-forbidden-item (items bandage.field shop_pool)" in ran.out


def test_an_error_blocks_every_download_and_the_page_links_its_cell(draft, signed_in):
    save(draft, FORBID)
    cell = draft.url("table", "items", row=row_of(stored(draft), "items", "bandage.field").uid, column="shop_pool")
    urls = [draft.url("game_export"), draft.url("game_export_zip"), draft.url("game_export_file", "index.ts")]
    responses = [signed_in.get(url) for url in urls]
    assert [response.status_code for response in responses] == [200, 409, 409]
    assert all(escape(cell) in response.text for response in responses)


def test_a_place_that_cannot_take_the_files_is_a_wrong_call(draft, command, tmp_path):
    (tmp_path / "file").write_text("mine")
    (tmp_path / "index.ts").mkdir()
    assert [command("export_game", "--out", out).code for out in (tmp_path / "file", tmp_path, "")] == [2, 2, 2]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "index.ts"]


def test_downloads_need_a_sign_in_and_a_known_name(draft, client, viewer):
    assert client.get(draft.url("game_export_zip")).status_code == 302
    client.force_login(viewer)
    assert client.get(draft.url("game_export_zip")).status_code == 200
    assert client.get(draft.url("game_export_file", "files.py")).status_code == 404


def test_offers_command(draft, command):
    ran = command("offers", "--floor", 7, "--biome", "FOREST", "--seed", 42, "--reroll", 2, "--arcane", "--json")
    assert ran.json["reroll_cost"] == 11
    assert [offer.keys() for offer in ran.json["offers"]] == [{"id", "price"}] * 4


@pytest.mark.parametrize("wrong", ["--floor=0", "--floor=31", "--biome=moon", "--seed=-1", "--reroll=-1"])
def test_offers_of_no_such_shop_is_a_wrong_call(draft, command, wrong):
    ran = command("offers", "--floor=7", "--biome=forest", "--seed=1", wrong, "--json")
    assert ran.code == 2
    assert wrong[2:].partition("=")[0] in ran.json["error"]


def test_a_file_is_read_as_text_a_page_at_a_time(draft, signed_in):
    rows = [("<script>x</script>",), ("y" * 900,), *((f"row{at}",) for at in range(400))]
    apply_edits(draft, own_table("tips", {"text": "text"}, rows, key=()), author=None, door=Door.GRID)
    save(draft, add("game_settings", name="targets", value="csv"))
    first, second = (signed_in.get(draft.url("read_exported_file", "tips.csv", page=at)).text for at in (1, 2))
    assert ("&lt;script&gt;x" in first, "y" * 500 + "…" in first, "row399" in first) == (True, True, False)
    assert "row399" in second
    assert signed_in.get(draft.url("read_exported_file", "index.ts")).status_code == 404
