"""A PostgreSQL that goes silent, or takes no writes."""

import socket
from contextlib import contextmanager, suppress
from threading import Event, Thread
from urllib.parse import urlsplit

import pytest
from django.db import connection

from tests.building import row_of, stored
from tests.server import HttpClient, environment, eventually, get, real_server
from tests.shop.shipping.steps import bearer, bundle_url, set_price
from tests.shop.test_outages import AWAY

# Not a skip, which CI counts as a failure.
__test__ = connection.vendor == "postgresql"
pytestmark = pytest.mark.django_db(transaction=True)
READ_ONLY = b"The database is read-only, so nothing can be saved."


@contextmanager
def proxy():
    """Yields a DATABASE_URL and an event. While that is set, what is sent is taken and never arrives."""
    url, silent = urlsplit(environment()["DATABASE_URL"]), Event()

    def carry(source, target):
        with source, suppress(OSError):
            while data := source.recv(65536):
                if not silent.is_set():
                    target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while near := listener.accept()[0]:
                far = socket.create_connection((url.hostname, url.port or 5432))
                for ends in ((near, far), (far, near)):
                    Thread(target=carry, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=accept, daemon=True).start()
        user = url.netloc.rpartition("@")[0]
        yield url._replace(netloc=f"{user}@127.0.0.1:{listener.getsockname()[1]}").geturl(), silent


def saving(server, draft, designer):
    browser, url = HttpClient(server, designer), draft.url("table_edits", "items")
    edit = {"op": "update", "uid": row_of(stored(draft), "items", "bow.basic").uid, "values": {"weight": 900}}
    return lambda: browser.post(url, {"edits": [edit]})


def test_polls_outlast_a_silence_and_a_save_gives_up(draft, designer):
    url, token = bundle_url(draft, "staging"), bearer(draft, "staging")
    with proxy() as (address, silent), real_server(DATABASE_URL=address, SHOPSMITH_DATABASE_TIMEOUT="3") as server:

        def revision():
            return int(get(server.address, url, Authorization=token)[0].headers["X-Shopsmith-Revision"])

        save = saving(server, draft, designer)
        assert save()[0] == 200
        served = revision()
        silent.set()
        set_price(draft, 250)
        assert [revision() for _ in range(10)] == [served] * 10
        health, said = get(server.address, "/healthz")
        assert (health.status, said.decode()) == (503, f"{AWAY}\n")
        status, said = save()
        assert (status, AWAY in said.decode()) == (503, True)
        silent.clear()
        eventually(lambda: revision() == served + 1)
        eventually(lambda: get(server.address, "/healthz")[1] == b"ok\n")


def test_a_read_only_database_is_polled_as_ever_and_named(draft, designer):
    url, token = bundle_url(draft, "staging"), bearer(draft, "staging")
    # The server's set-up only reads, once there is an administrator.
    type(designer).objects.create_superuser("admin")
    with real_server(PGOPTIONS="-c default_transaction_read_only=on") as server:
        good = set_price(draft, 250).revision
        set_price(draft, 1)
        assert get(server.address, url, Authorization=token)[0].headers["X-Shopsmith-Revision"] == str(good)
        health, said = get(server.address, "/healthz")
        assert (health.status, said) == (200, READ_ONLY + b"\n")
        status, said = saving(server, draft, designer)()
        assert (status, READ_ONLY in said) == (503, True)
