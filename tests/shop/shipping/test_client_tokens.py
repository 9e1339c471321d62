"""A token for the client, and the commands' `--client`."""

import io
import json
from hashlib import sha256
from zipfile import ZipFile

import pytest

from shop.actions.channels import roll_back
from shop.actions.moves import PlayersWouldLose
from tests.building import add, change, save
from tests.shop.commands.test_out_folder import contents
from tests.shop.commands.test_pull import EVERYTHING, pull, relay  # noqa: F401
from tests.shop.shipping.steps import bearer, bundle_url, channel, go_live

WEIGHT = 987654
HIDE = (add("server_only", table="items", column="weight"), change("items", "bow.basic", weight=WEIGHT))


@pytest.fixture
def secretive(draft):
    save(draft, *HIDE)
    go_live(draft)
    return draft


@pytest.mark.parametrize("name", ["staging", "production"])
def test_no_route_tells_the_client_what_is_server_only(secretive, command, client, name):
    made = command("channel_token", name, "--client", "--json").json
    assert made["left_out"]["columns"] == ["items.weight"]
    assert "generateShopOffers" in made["left_out"]["functions"]
    of_client, of_server = f"Bearer {made['token']}", bearer(secretive, name)

    def get(route, token):
        return client.get(bundle_url(secretive, name, route), headers={"Authorization": token})

    def text(route, token):
        content = get(route, token).content
        if route == "files":
            content = b"".join(map((archive := ZipFile(io.BytesIO(content))).read, archive.namelist()))
        return content.decode()

    for route in ("bundle", "definitions", "files"):
        assert [str(WEIGHT) in text(route, token) for token in (of_server, of_client, of_server)] == [True, False, True]
    bundle = get("bundle", of_client)
    assert bundle["ETag"] == f'"{sha256(bundle.content).hexdigest()}"'
    assert get("bundle?client", of_server).content == get("bundle?client=false", of_client).content == bundle.content
    for route in ("odds?floor=1&biome=forest", "offers?floor=1&biome=forest&seed=1"):
        assert [get(route, token).status_code for token in (of_server, of_client)] == [200, 403]


@pytest.mark.parametrize(("name", "options"), [("staging", []), ("production", ["--release=1"])])
def test_pull_with_such_a_token_writes_what_export_game_does(secretive, command, relay, pull, tmp_path, name, options):  # noqa: F811
    relay.load(secretive, name, for_client=True)
    assert "Server-only functions, left out: generateShopOffers, " in pull(*EVERYTHING).out
    ran = command("export_game", "--out", tmp_path / "exported", "--client", *EVERYTHING, *options, "--json")
    assert ran.json["left_out"]["columns"] == ["items.weight"]
    assert contents(tmp_path / "pulled") == contents(tmp_path / "exported")
    assert not any(str(WEIGHT).encode() in content for content in contents(tmp_path).values() if content)


def test_a_release_is_not_written_as_stored_for_the_client(secretive, command, tmp_path):
    assert len(command("export_game", "--out", tmp_path, "--client", "--release=1", "--json").json["files"]) == 6
    assert "weight" not in json.loads((tmp_path / "shop-data.json").read_bytes())["ITEM_DEFS"][0]


def test_the_clients_file_is_neither_imported_nor_judged_by_its_stand_ins(secretive, command, tmp_path):
    command("export_game", "--out", tmp_path, "--client")
    ran = command("import_tables", tmp_path)
    assert (ran.code, "is for the client" in ran.out) == (1, True)
    ran = command("validate", "--file", tmp_path / "shop-data.json")
    assert (ran.code, "not run server_only: The rules that read items " in ran.out) == (0, True)


def test_the_clients_file_is_validated_where_only_a_teams_own_cells_are_left_out(heroes, command, tmp_path):
    save(heroes, add("modules", module="shop", on=False), change("own_tables", "skills", server_only=True))
    command("export_game", "--out", tmp_path, "--client", "--game", "other")
    ran = command("validate", "--file", tmp_path / "shop-data.json", "--json")
    assert (ran.code, ran.json["findings"], ran.json["not_run"][-1]["code"]) == (0, [], "checks")


def test_a_rollback_to_before_the_mark_asks_first(draft):
    go_live(draft)
    save(draft, *HIDE)
    go_live(draft)
    with pytest.raises(PlayersWouldLose) as stopped:
        roll_back(channel(draft, "production"), author=None)
    assert [loss.code for loss in stopped.value.losses] == ["server-only-exposed"]
