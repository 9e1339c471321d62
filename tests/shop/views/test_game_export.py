import io
import json
from zipfile import ZipFile

import pytest
from django.utils.html import escape

from economy.export import FILES
from tests.building import change, row_of, save, stored

FORBID = change("items", "bandage.field", stat_buff=True, shop_pool=True)


def test_command_zip_and_single_files_are_the_same_bytes(draft, command, signed_in, tmp_path):
    save(draft, change("gold_prices", "dagger.basic", price=235))
    assert command("export_game", "--out", tmp_path / "new" / "shop", "--json").json["files"] == list(FILES)
    written = {path.name: path.read_bytes() for path in (tmp_path / "new" / "shop").iterdir()}
    archive = ZipFile(io.BytesIO(signed_in.get(draft.url("game_export_zip")).content))
    assert written == {name: archive.read(name) for name in archive.namelist()}
    assert written == {name: signed_in.get(draft.url("game_export_file", name)).content for name in FILES}
    assert json.loads(written["shop-data.json"])["ACADEMY_GOLD_BASIC_PRICES"]["dagger.basic"] == 235
    assert draft.url("game_export_zip") in signed_in.get(draft.url("game_export")).text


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
