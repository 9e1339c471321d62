"""A full disk and a database that goes away: a clear message at every door, and nothing lost."""

import errno
import json
import socket
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.db import OperationalError, connection

from tests.building import change, row_of, save, stored
from tests.server import HttpClient, children_of, manage, real_server
from tests.shop.shipping.steps import bearer, bundle_url, price, set_price

AWAY = "The database does not answer. It may be restarting."
FULL = "The server’s disk is full."


@contextmanager
def failing(state, statements=""):
    """As PostgreSQL's driver fails, with this SQLSTATE, on the statements that start so."""

    def refuse(execute, sql, *more):
        if sql.startswith(statements):
            raise OperationalError("no") from type("DriverError", (Exception,), {"sqlstate": state})()
        return execute(sql, *more)

    with connection.execute_wrapper(refuse):
        yield


def disk_full():
    return failing("53100", ("INSERT", "UPDATE", "DELETE"))


@pytest.fixture
def browser(signed_in):
    signed_in.raise_request_exception = False
    return signed_in


def test_every_door_says_that_the_database_is_away(browser, draft):
    page, token = draft.url("overview"), bearer(draft, "staging")
    with failing("57P01"):
        answers = [
            browser.get(page),
            browser.post("/admin/shop/tier/add/"),
            browser.get(page, headers={"HX-Request": "true"}),
            browser.get("/healthz"),
            browser.post(draft.url("table_edits", "tiers"), headers={"Accept": "application/json"}),
            browser.get(bundle_url(draft, "staging"), headers={"Authorization": token}),
        ]
    assert [(each.status_code, AWAY in each.text) for each in answers] == [(503, True)] * 6
    assert "reloading it sends what you entered again" in answers[1].text
    assert [each.text for each in answers[2:4]] == [f"{AWAY}\n"] * 2
    assert [each.json() for each in answers[4:]] == [{"error": AWAY}, {"detail": AWAY}]
    assert browser.get(page).status_code == 200


def test_a_fault_of_ours_is_not_passed_off_as_an_outage(browser, draft):
    with failing("54001"):
        assert browser.get(draft.url("overview")).status_code == 500


@pytest.mark.django_db(transaction=True)
def test_with_a_full_disk_pages_and_the_newest_bundle_are_still_served(browser, draft):
    token = bearer(draft, "staging")
    set_price(draft, 250)
    with disk_full():
        bundle = browser.get(bundle_url(draft, "staging"), headers={"Authorization": token})
        assert bundle.json()["ACADEMY_GOLD_BASIC_PRICES"]["dagger.basic"] == 250
        assert browser.get(draft.url("channels")).status_code == 200


def test_a_session_that_cannot_be_written_is_not_blamed_on_the_request(browser, draft):
    with disk_full():
        response = browser.post(draft.url("hub_move"), {"move": "quick_run"}, headers={"HX-Request": "true"})
    assert (response.status_code, response.text) == (503, f"{FULL}\n")


def test_healthz_names_a_full_disk_but_stays_up(client, db, monkeypatch):
    monkeypatch.setattr("shop.views.home._LEAST_FREE_BYTES", 2**80)
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (200, f"{FULL}\n")


@pytest.mark.parametrize("arguments", [["export_table", "tiers"], ["export_tables"], ["export_game"]])
def test_a_full_disk_leaves_the_earlier_file_whole(command, draft, tmp_path, monkeypatch, arguments):
    def half_written(path, content):
        path.write_text("half", "ascii")
        raise OSError(errno.ENOSPC, "No space left on device")

    def contents():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    assert command(*arguments, "--out", tmp_path / "out").code == 0
    before = contents()
    save(draft, change("tiers", 1, price=21))
    monkeypatch.setattr(Path, "write_bytes", half_written)
    ran = command(*arguments, "--out", tmp_path / "out")
    assert (ran.code, "No space left" in ran.error, contents()) == (2, True, before)


@pytest.mark.parametrize("name", ["validate", "migrate"])
def test_commands_say_so_too(name):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        ran = manage(name, DATABASE_URL=f"postgresql://nobody@127.0.0.1:{silent.getsockname()[1]}/none")
    assert (ran.returncode, AWAY in ran.stderr, "Traceback" in ran.stderr) == (2, True, False)


@pytest.mark.django_db(transaction=True)
def test_a_real_server_saves_a_retried_edit_once_when_the_outage_is_over(draft, designer, capfd):
    """SQLite meets a limit on file sizes. PostgreSQL cuts the server's connections while it is saving."""
    row, revision = row_of(stored(draft), "gold_prices", "dagger.basic"), draft.revision
    body = {"edits": [{"op": "update", "uid": row.uid, "values": {"price": 250}}], "token": "once"}
    with real_server() as server:
        client = HttpClient(server, designer)
        assert client.submit(draft.url("pulse")) == 200
        with _no_room(server) if connection.vendor == "sqlite" else _cut_off():
            status, answer = client.post(draft.url("table_edits", "gold_prices"), body)
        assert (status, price(draft)) == (503, 220)
        assert json.loads(answer)["error"] in (AWAY, "The server cannot write to its disk, which may be full.")
        assert [client.post(draft.url("table_edits", "gold_prices"), body)[0] for _ in range(2)] == [200, 200]
    assert (price(draft), draft.revision) == (250, revision + 1)
    assert "Traceback" not in capfd.readouterr().err


@contextmanager
def _no_room(server):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit a running process.")
    _, most = before = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    for pid in children_of(server):
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, most))
    yield
    for pid in children_of(server):
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def _cut_off():
    with connection.cursor() as cursor:
        cursor.execute(
            """
            CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5); RETURN NEW; END';
            CREATE TRIGGER cut BEFORE UPDATE ON shop_draft FOR EACH ROW EXECUTE FUNCTION cut()
            """
        )
        try:
            yield
        finally:
            cursor.execute("DROP FUNCTION cut CASCADE")
