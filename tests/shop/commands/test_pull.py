"""`pull`, against the real API behind a local socket that can spoil its answers."""

import gzip
import json
import os
import re
import shlex
import socket
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.core.management import execute_from_command_line

from economy.tables.game_settings import EXPORT_TARGETS
from shop.actions.tokens import issue_token
from tests.building import change, save
from tests.databases import sample_draft
from tests.server import real_server
from tests.shop.commands.test_out_folder import contents
from tests.shop.shipping.steps import bundle_url, channel, go_live, set_price

EVERYTHING = [*(f"--target={name}" for name in EXPORT_TARGETS), f"--template={settings.ROOT}/examples/templates"]
ROUTES = ("bundle", "definitions", "files")


@dataclass
class Answer:
    status: int
    headers: dict
    body: bytes


@dataclass
class Relay:
    """Has the API's answers ready, since another thread would not see the test's transaction."""

    address: str
    answers: dict = field(default_factory=dict)
    asked: list = field(default_factory=list)


@contextmanager
def relay_server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            relay.asked.append(self.headers["Authorization"])
            waiting = relay.answers[self.path.rpartition("/")[2].removesuffix("?client")]
            if answer := waiting.pop(0) if len(waiting) > 1 else waiting[0]:
                self.send_response(answer.status)
                for header in answer.headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(answer.body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        relay = Relay(f"http://127.0.0.1:{server.server_port}")
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield relay
        finally:
            server.shutdown()


@pytest.fixture
def relay(client):
    def load(draft, name="staging", token=None, **options):
        token = token or issue_token(channel(draft, name), author=None, **options)
        for route in ROUTES:
            headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "gzip"}
            got = client.get(bundle_url(draft, name, route), headers=headers)
            relay.answers.setdefault(route, []).append(Answer(got.status_code, dict(got.headers), got.content))

    with relay_server() as relay:
        relay.load = load
        yield relay


@pytest.fixture
def pull(command, relay, tmp_path):
    def run(*options, url=f"{relay.address}/api/v1/games/g/channels/c/bundle", token="shopsmith_x"):
        return command("pull", "--url", url, "--token", token, "--out", tmp_path / "pulled", *options)

    return run


@pytest.mark.parametrize("name", ["staging", "production"])
def test_it_writes_the_bytes_that_export_game_does(db, command, relay, pull, tmp_path, name):
    go_live(draft := sample_draft("card-rpg"))
    relay.load(draft, name)
    assert pull(*EVERYTHING, "--json").json["release"] == (1 if name == "production" else None)
    command("export_game", "--out", tmp_path / "exported", *EVERYTHING)
    assert contents(tmp_path / "pulled") == contents(tmp_path / "exported")
    assert set(relay.asked) == {"Bearer shopsmith_x"}


def test_check_writes_nothing_and_names_what_differs(draft, relay, pull, tmp_path):
    relay.load(draft)
    folder = tmp_path / "pulled"
    assert (pull("--check").code, folder.exists()) == (1, False)
    pull(EVERYTHING[-1])
    (folder / "mine.ts").write_text("mine")
    assert pull("--check", EVERYTHING[-1]).code == 0
    (folder / "index.ts").unlink()
    (folder / "shop-data.json").write_text("{}")
    before, ran = contents(folder), pull("--check", "--json")
    assert (ran.code, contents(folder)) == (1, before)
    assert (ran.json["missing"], ran.json["changed"]) == (["index.ts"], ["shop-data.json"])
    assert ran.json["left_over"] == ["godot/shop_tables.gd", "lua/shop_data.lua"]
    assert (pull().code, pull("--check").code, (folder / "mine.ts").exists()) == (0, 0, True)


def test_the_lines_for_github_actions_fail_until_the_files_are_pulled(draft, relay, command, tmp_path, monkeypatch):
    relay.load(draft)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHOPSMITH_TOKEN", "shopsmith_x")
    job = (settings.ROOT / "docs" / "builds.md").read_text("utf-8").replace("$SHOPSMITH_URL", f"{relay.address}/bundle")
    check, validate = map(shlex.split, re.findall("- run: shopsmith (.*)", job))
    assert [command(*call).code for call in (check, check[:-1], check, validate)] == [1, 0, 0, 0]


def test_a_save_between_two_requests_does_not_mix_revisions(draft, relay, pull, tmp_path):
    relay.load(draft)
    set_price(draft, 777)
    relay.load(draft)
    del relay.answers["definitions"][0]
    assert pull().code == 0
    assert all(b'"dagger.basic": 777' in contents(tmp_path)[f"pulled/shop-data.{ending}"] for ending in ("json", "ts"))


def test_it_says_when_the_channel_is_behind(draft, relay, pull, capsys):
    save(draft, change("items", "bandage.field", stat_buff=True, shop_pool=True))
    relay.load(draft)
    assert pull("--json").json["behind"] == 1
    assert "holds back" in capsys.readouterr().err


def _without_length(answer, body):
    return Answer(200, {name: value for name, value in answer.headers.items() if name != "Content-Length"}, body)


def _plain(answer):
    return gzip.decompress(answer.body) if "Content-Encoding" in answer.headers else answer.body


SPOILT = {
    "short of its length": (lambda answer: Answer(200, answer.headers, answer.body[:99]), "cut short"),
    "half packed": (lambda answer: _without_length(answer, answer.body[:99]), "cut short"),
    "half plain": (lambda answer: Answer(200, {}, _plain(answer)[:99]), "cut short"),
    "hung up": (lambda answer: None, "cut short"),
    "proxy": (lambda answer: Answer(502, {}, b"<html>"), "502 Bad Gateway"),
}


@pytest.mark.parametrize("how", SPOILT)
def test_a_spoilt_reply_is_named_and_leaves_the_folder_as_it_was(draft, relay, pull, tmp_path, how):
    relay.load(draft)
    pull()
    before, (spoil, said) = contents(tmp_path), SPOILT[how]
    set_price(draft, 777)
    go_live(draft)
    for route in ROUTES:
        relay.answers.clear()
        relay.load(draft, "production")
        relay.answers[route] = [spoil(relay.answers[route][0])]
        ran = pull()
        assert (ran.code, said in ran.error, f"/{route}" in ran.error) == (2, True, True), ran.error
    assert contents(tmp_path) == before


def test_a_wrong_token_an_empty_channel_and_another_site_are_told_apart(draft, relay, pull, tmp_path):
    relay.load(draft, token="shopsmith_wrong")
    relay.load(draft, "production")
    relay.answers["bundle"] += [Answer(200, {}, b"<html>Sign in"), Answer(200, {}, b"[]")]
    said = [pull("--json").json["error"] for _ in range(4)]
    assert "refused the token (401). This token is unknown." in said[0]
    assert "serves nothing" in said[1]
    assert "not a shopsmith channel. It answered “<html>Sign in”" in said[2]
    assert "not a shopsmith channel" in said[3]
    assert contents(tmp_path) == {}


def test_a_dead_or_silent_server_is_named(pull, tmp_path):
    with socket.socket() as place:
        place.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{place.getsockname()[1]}/bundle"
        assert "cannot be reached: Connection refused" in pull(url=url).error
        place.listen()
        assert "did not answer within 0.05 seconds" in pull("--timeout=0.05", url=url).error
    assert contents(tmp_path) == {}


def test_at_a_terminal_a_failure_is_its_sentence_alone(db, tmp_path, capsys, monkeypatch):
    # A command that ends closes the database, which is the test's.
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)
    with socket.socket() as place:
        place.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{place.getsockname()[1]}/bundle"
        (tmp_path / "empty.json").write_text("{}")
        for call, code, start in (
            (["pull", "--url", url, "--token", "x", "--out", str(tmp_path)], 2, "The server of "),
            (["validate", "--file", str(tmp_path / "empty.json")], 1, "No rule was run on "),
            (["changepassword", "nobody"], 1, "user 'nobody' does not exist"),
        ):
            with pytest.raises(SystemExit) as ended:
                execute_from_command_line(["shopsmith", *call, "--no-color"])
            assert (ended.value.code, capsys.readouterr().err.startswith(start)) == (code, True)


def test_the_token_follows_a_redirect_only_on_the_same_server(draft, relay, pull):
    relay.load(draft)
    relay.answers["bundle"].insert(0, Answer(302, {"Location": "/moved/bundle"}, b""))
    assert (pull().code, relay.asked) == (0, ["Bearer shopsmith_x"] * 3)
    with relay_server() as other:
        relay.answers["bundle"] = [Answer(302, {"Location": f"{other.address}/bundle"}, b"")]
        assert ("the token is not sent" in pull().error, other.asked) == (True, [])


@pytest.mark.parametrize(
    "wrong", [{"url": "shop/bundle"}, {"url": "http://[/bundle"}, {"url": ""}, {"token": ""}, {"token": "a\nb"}]
)
def test_a_call_that_cannot_work_sends_nothing(pull, relay, wrong, monkeypatch):
    monkeypatch.delenv("SHOPSMITH_TOKEN", raising=False)
    assert (pull(**wrong).code, relay.asked) == (2, [])


def test_on_a_build_machine_it_pulls_and_validates_a_release_of_version_1_0_0(db, tmp_path):
    with ZipFile(settings.ROOT / "tests" / "released" / "1.0.0.zip") as archive:
        archive.extractall(home := tmp_path / "server")
    asked = json.loads((home / "asked.json").read_bytes())
    on_server = {"SHOPSMITH_HOME": str(home), "DATABASE_URL": ""}
    on_builder = {"SHOPSMITH_HOME": str(tmp_path / "none"), "DATABASE_URL": "mysql://of-the-game"}

    def shopsmith(variables, *arguments):
        variables = os.environ | variables | {"DJANGO_SETTINGS_MODULE": "config.settings"}
        call = [sys.executable, settings.ROOT / "manage.py", *arguments, "--json"]
        done = subprocess.run(call, env=variables | {"SHOPSMITH_TOKEN": asked["token"]}, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return json.loads(done.stdout)

    with real_server(**on_server) as server:
        url = f"http://{server.address}{asked['bundle']}"
        pulled = shopsmith(on_builder, "pull", "--url", url, "--out", tmp_path / "pulled", *EVERYTHING)
    shopsmith(on_server, "export_game", f"--release={pulled['release']}", "--out", tmp_path / "exported", *EVERYTHING)
    assert contents(tmp_path / "pulled") == contents(tmp_path / "exported")
    assert pulled["sha256"]["shop-data.json"] == json.loads((home / "answers.json").read_bytes())["bundle"][0]
    assert shopsmith(on_builder, "validate", "--file", tmp_path / "pulled" / "shop-data.json")["errors"] == 0
    assert not (tmp_path / "none").exists()
