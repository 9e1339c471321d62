import json
import re

import pytest
from django.conf import settings

from tests.conftest import PASSWORD
from tests.server import HttpClient, get, manage, real_server
from tests.shop.shipping.steps import bearer, bundle_url

HTTPS = {"SHOPSMITH_PUBLIC_URL": "https://shop.example.com"}


def test_the_deployment_check_is_clean_behind_https(db):
    assert manage("check", "--deploy", "--fail-level", "WARNING", **HTTPS).stdout.startswith(
        "System check identified no"
    )


@pytest.mark.django_db(transaction=True)
def test_behind_a_proxy_only_https_is_answered_and_a_poll_keeps_its_connection(draft):
    with real_server(**HTTPS) as server:
        plain, _ = get(server.address, "/login/", Host="shop.example.com")
        secure, _ = get(server.address, "/login/", Host="shop.example.com", X_Forwarded_Proto="https")
        assert get(server.address, "/healthz")[0].status == 200
        # Django fails on this before its own handling of errors begins. More of them than a worker has threads.
        broken = [get(server.address, "/login/", Content_Type="a/b; c*=none''%41")[0].status for _ in range(9)]
        assert (min(broken) > 300, 503 in broken, get(server.address, "/login/")[0].status) == (True, False, 301)
        proxied = {"X_Forwarded_Proto": "https", "Authorization": bearer(draft, "staging"), "If_None_Match": "*"}
        polls = [
            get(server.address, bundle_url(draft, "staging"), **proxied, Connection=wish)[0]
            for wish in ("keep-alive", "close")
        ]
    assert [(poll.status, poll.will_close) for poll in polls] == [(304, False), (304, True)]
    assert (plain.status, plain.headers["Location"]) == (301, "https://shop.example.com/login/")
    assert (secure.status, "Secure" in secure.headers["Set-Cookie"]) == (200, True)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("host", "printed"), [("::", "[::1]"), ("", "127.0.0.1")])
def test_serving_on_every_address_prints_one_that_answers(draft, host, printed):
    with real_server("--host", host) as server:
        assert server.address.rpartition(":")[0] == printed
        assert get(server.address, "/healthz")[0].status == 200


@pytest.mark.django_db(transaction=True)
def test_a_simulations_progress_is_passed_on_before_its_end(draft, designer):
    long_one = draft.url("simulator_run", players=100_000, runs=500)
    with real_server() as server:
        browser = HttpClient(server, designer)
        browser.connection.request("GET", long_one, headers=browser.headers)
        progress = browser.connection.getresponse()
        assert json.loads(progress.readline())["done"] < 1
        # An answer that had been gathered first would have a length.
        assert progress.headers["Transfer-Encoding"] == "chunked"
        browser.connection.close()
        whole = get(server.address, draft.url("simulator_run", players=5), **browser.headers)[1]
        assert "html" in json.loads(whole.splitlines()[-1])


@pytest.mark.parametrize("name", ["DATABASE_URL", "SHOPSMITH_PUBLIC_URL"])
def test_a_malformed_variable_is_named_and_not_repeated(db, name):
    ran = manage("check", **{name: "mysql://me:secret@/shop"})
    assert (ran.stderr.startswith(f"{name} must look like"), "secret" in ran.stderr) == (True, False)


def test_the_docs_list_every_variable():
    sources = "".join(
        path.read_text() for folder in ("config", "shop") for path in (settings.ROOT / folder).rglob("*.py")
    )
    docs = (settings.ROOT / "docs" / "running.md").read_text(encoding="utf-8")
    assert {name for name in re.findall(r"SHOPSMITH_[A-Z_]+", sources) if f"| `{name}`" not in docs} == set()


@pytest.mark.parametrize("door", ["/login/", "/admin/login/"])
def test_five_wrong_passwords_lock_that_name_at_that_address(client, designer, colleague, door):
    def attempt(name, password, address="127.0.0.1"):
        client.cookies.clear()
        return client.post(door, {"username": name, "password": password}, REMOTE_ADDR=address).status_code

    assert [attempt("designer", "wrong") for _ in range(5)] == [200] * 4 + [429]
    assert attempt("designer", PASSWORD) == 429
    assert (attempt("colleague", PASSWORD), attempt("designer", PASSWORD, "127.0.0.2")) == (302, 302)


def test_a_nul_in_an_address_is_a_bad_request(draft, signed_in):
    urls = ["/games/academy/%00/", draft.url("history", row="\0")]
    assert [signed_in.get(url).status_code for url in urls] == [400, 400]
