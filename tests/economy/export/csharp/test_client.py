"""The C# client under Mono, against a server that misbehaves and against the real one."""

import gzip
import json
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from economy.export import data_file
from shop.actions.channels import point_channel
from tests.building import change, edited, sample_snapshot
from tests.csharp import program, write_csharp
from tests.server import real_server
from tests.shop.shipping.steps import bearer, bundle_url, channel, release, set_price

POLLING = """
    var initial = given["initial"] == null ? null : Load();
    var client = (ShopClient)null;
    var refusal = Attempt(() => client = new ShopClient(
        (string)given["url"], (string)given["token"], initial, intervalMs: 1, timeoutMs: (int)given["timeoutMs"]));
    if (client == null) return refusal;
    var events = new List<string>();
    client.OnUpdate += bundle => events.Add("update");
    client.OnError += error => events.Add("error");
    Func<bool?, object> seen = swapped => new
    {
        swapped, error = client.LastError?.Message, price = client.Current?.Shop.AcademyBasicGoldPrice("dagger.basic"),
        label = new object[] { client.Current?.Release, client.Current?.Draft, client.Current?.Behind },
        etag = client.Current?.Etag, events = events.ToList(),
    };
    var polls = (int)given["polls"];
    if (polls > 0) return Enumerable.Range(0, polls).Select(each => seen(client.Refresh().Result)).ToList();
    var done = new System.Threading.ManualResetEvent(false);
    client.OnUpdate += bundle => { if (bundle.Etag == "last") { client.Stop(); done.Set(); } };
    client.OnError += error => { throw new InvalidOperationException("A listener's own fault."); };
    client.Start();
    return done.WaitOne(60000) ? seen(null) : null;
"""
GOOD = data_file(sample_snapshot())
CHEAP = data_file(edited(sample_snapshot(), change("gold_prices", "dagger.basic", price=9)))


@pytest.fixture(scope="module")
def polls(tmp_path_factory):
    run = program(write_csharp(sample_snapshot(), tmp_path_factory.mktemp("client")), POLLING)
    return lambda url, polls=1, **more: run({"url": url, "token": "secret", "polls": polls, "timeoutMs": 30_000} | more)


def answer(body=b"", status=200, **headers):
    def send(handler):
        handler.send_response(status)
        for name, value in ({"Content_Length": len(body), "ETag": '"x"'} | headers).items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return send


@contextmanager
def serving(*answers):
    """Gives each answer in turn. Yields its address, and the headers of each request."""
    waiting, requests = list(answers), []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.headers)
            waiting.pop(0)(self)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", requests
        finally:
            server.shutdown()


def test_it_sends_the_etag_of_its_good_data_and_swaps_only_what_is_new(polls):
    following = {"X_Shopsmith_Draft": "%EA%B2%A8%EC%9A%B8", "X_Shopsmith_Behind": 2}
    answers = (
        answer(gzip.compress(GOOD), ETag='"1"', Content_Encoding="gzip", X_Shopsmith_Release=3),
        answer(b"{}", ETag='"broken"'),
        answer(status=304, **following),
        answer(CHEAP, ETag='"2"'),
    )
    with serving(*answers) as (url, requests):
        seen = polls(url, 4)
    assert [each["If-None-Match"] for each in requests] == [None, '"1"', '"1"', '"1"']
    assert [(each["swapped"], each["price"], bool(each["error"])) for each in seen] == [
        *((True, 220, False), (False, 220, True), (False, 220, False), (True, 9, False))
    ]
    assert [seen[0]["label"], seen[2]["label"]] == [[3, None, 0], [None, "겨울", 2]]
    assert seen[3]["events"] == ["update", "error", "update"]


def test_a_failed_poll_names_its_cause_and_keeps_the_data(polls):
    packed = gzip.compress(CHEAP)
    causes = [
        ("answered 401: This token was revoked.", answer(b'{"detail": "This token was revoked."}', 401)),
        ("answered 502: <h1>Bad Gateway</h1>", answer(b"<h1>Bad\n Gateway</h1>", 502)),
        ("answered 500", answer(CHEAP, 500)),
        ("answered 304", answer(status=304)),
        ('answered with "<html>Sign in', answer(b"<html>Sign in</html>")),
        ("ends too early", answer(b"")),
        ("but the data has 3", answer(json.dumps(json.loads(CHEAP) | {"formatVersion": 3}).encode())),
        ("127.0.0.1", answer(CHEAP[:9000], Content_Length=len(CHEAP))),
        ("127.0.0.1", answer(packed[:900], Content_Length=len(packed), Content_Encoding="gzip")),
        ("could not be read", lambda handler: None),
    ]
    with serving(*(each for _, each in causes)) as (url, _):
        seen = polls(url, len(causes), initial=True)
    for (cause, _), each in zip(causes, seen, strict=True):
        assert cause in each["error"]
        assert (each["swapped"], each["price"]) == (False, 220)


def test_a_dead_or_stalled_server_is_named(polls):
    def stall(handler):
        answer(GOOD[:100], Content_Length=len(GOOD))(handler)
        handler.rfile.read()

    with socket.socket() as unopened:
        unopened.bind(("127.0.0.1", 0))
        [seen] = polls(f"http://127.0.0.1:{unopened.getsockname()[1]}/")
    assert "could not be read: Connection refused" in seen["error"]
    assert seen["price"] is None
    for fault in (stall, lambda handler: handler.rfile.read()):
        with serving(fault) as (url, _):
            assert polls(url, timeoutMs=500)[0]["error"] == f"{url} did not answer within 500 ms."


def test_a_redirect_keeps_the_token_on_its_own_server_and_takes_it_to_no_other(polls):
    with serving(answer(GOOD)) as (other, at_other):
        answers = (answer(status=301, Location="/moved"), answer(GOOD), answer(status=302, Location=other))
        with serving(*answers, *[answer(status=307, Location="/")] * 6) as (url, requests):
            moved, away, looping = polls(url, 3)
    assert (moved["swapped"], {each["Authorization"] for each in requests}, at_other) == (True, {"Bearer secret"}, [])
    assert f"{url} redirects to {other}" in away["error"]
    assert "X-Forwarded-Proto" in looping["error"]


def test_polling_goes_on_after_a_failure_and_a_listeners_exception(polls):
    answers = (answer(GOOD), answer(status=503), answer(status=304), answer(CHEAP, ETag="last"))
    with serving(*answers) as (url, _):
        seen = polls(url, 0)
    assert (seen["price"], seen["events"]) == (9, ["update", "error", "update"])


def test_a_wrong_call_is_refused_at_once(polls):
    assert polls("shop-data.json").startswith("url must be")
    with serving() as (url, _):
        assert polls(url, token="a\r\nb").startswith("token must be")
        assert polls(url, timeoutMs=0).startswith("timeoutMs must be")


@pytest.mark.django_db(transaction=True)
def test_it_follows_a_channel_of_the_real_server(polls, draft):
    staging, token = channel(draft, "staging"), bearer(draft, "staging").split()[1]
    point_channel(staging, release(draft), author=None)
    with real_server() as server:
        url = f"http://{server.address}{bundle_url(draft, 'staging')}"
        first, again = polls(url, 2, token=token)
        point_channel(staging, draft, author=None)
        set_price(draft, 250)
        [edited_since], [refused] = polls(url, token=token), polls(url)
    assert (first["swapped"], first["price"], first["label"]) == (True, 220, [1, None, 0])
    assert (again["swapped"], again["error"], again["etag"]) == (False, None, first["etag"])
    assert (edited_since["price"], edited_since["label"]) == (250, [None, draft.name, 0])
    assert "answered 401" in refused["error"]
