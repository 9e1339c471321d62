"""A poll is answered whatever designers and the database are doing."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from threading import Event

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from economy.checks import error_search
from economy.tables import timing
from shop.actions.tokens import revoke_token
from shop.models import ChannelToken, Draft, GoodState
from shop.serving import bundles, grants, served_from
from shop.snapshots import forget_all
from tests.building import change, row_of, save, stored
from tests.economy.modules.calendar.games import ON, day, event, percent
from tests.server import HttpClient, children_of, eventually, get, paused, real_server
from tests.shop.shipping.steps import bearer, bundle_url, go_live, set_price
from tests.shop.test_outages import AWAY, failing


@pytest.fixture
def poll(client, draft):
    client.raise_request_exception = False
    tokens = {name: bearer(draft, name) for name in ("staging", "production")}
    urls = {name: bundle_url(draft, name, "") for name in tokens}
    return lambda name, page="bundle", **headers: client.get(
        urls[name] + page, headers={"Authorization": tokens[name], **headers}
    )


def test_the_bundle_is_compressed_once_and_keeps_the_hash_of_its_plain_bytes(poll, monkeypatch):
    plain = poll("staging", accept_encoding="gzip;q=0, identity")
    monkeypatch.delattr(gzip, "compress")
    packed = poll("staging", accept_encoding="br, gzip")
    unchanged = poll("staging", accept_encoding="gzip", if_none_match=packed["ETag"])
    assert (gzip.decompress(packed.content), packed["Content-Encoding"]) == (plain.content, "gzip")
    assert (unchanged.status_code, plain.get("Content-Encoding"), unchanged.get("Content-Encoding")) == (
        304,
        None,
        None,
    )
    for answer in (plain, packed, unchanged):
        assert answer["ETag"] == f'"{sha256(plain.content).hexdigest()}"'
        assert "Accept-Encoding" in answer["Vary"]


def test_without_the_database_a_channel_serves_what_it_last_served_for_a_time(draft, poll, monkeypatch):
    go_live(draft)
    asks = [(name, page) for name in ("staging", "production") for page in ("bundle", "odds?floor=1&biome=forest")]
    before = [poll(*ask).json() for ask in asks]
    set_price(draft, 250)
    with failing("57P01"):
        assert [poll(*ask).json() for ask in asks] == before
        assert poll("staging", if_none_match=poll("staging")["ETag"]).status_code == 304
        monkeypatch.setattr(grants, "TRUST_SECONDS", 0)
        assert (poll("staging").status_code, poll("staging").json()) == (503, {"detail": AWAY})
    assert poll("staging")["X-Shopsmith-Revision"] == str(draft.revision)


def test_an_outage_revives_no_token(poll):
    assert [poll(name).status_code for name in ("staging", "production")] == [200, 404]
    revoke_token(ChannelToken.objects.get(channel__name="staging"), author=None)
    ChannelToken.objects.filter(channel__name="production").delete()
    assert [poll(name).status_code for name in ("staging", "production")] == [401, 401]
    with failing("57P01"):
        assert [poll(name).status_code for name in ("staging", "production")] == [401, 503]


@pytest.mark.django_db(transaction=True)
def test_a_slow_export_holds_up_only_its_own_channel_and_not_for_long(draft, poll, settings, monkeypatch):
    go_live(draft)
    earlier, may_finish, exports = poll("staging")["ETag"], Event(), []

    def slowly(export):
        exports.append(may_finish.wait(60))
        return export()

    set_price(draft, 250)
    settings.BACKGROUND_THREADS = True
    # The threads that stay would keep their connections to the tests' database.
    monkeypatch.setattr(grants, "read_within", lambda seconds, read: read())
    monkeypatch.setattr("shop.api.note_use", lambda *use: None)
    monkeypatch.setattr(bundles, "in_exporter", slowly)
    with monkeypatch.context() as hurried:
        hurried.setattr("shop.serving.keeping._PATIENCE_SECONDS", 0)
        assert [poll("staging")["ETag"] for _ in range(3)] == [earlier] * 3
    assert poll("production").status_code == 200
    may_finish.set()
    eventually(lambda: poll("staging")["ETag"] != earlier)
    assert exports == [True]


def test_a_good_state_far_back_is_found_without_running_every_rule_on_the_way(draft, monkeypatch):
    good, validated = set_price(draft, 250).revision, []
    set_price(draft, 1)
    for weight in range(1, 61):
        save(draft, change("items", "bow.basic", weight=1000 + weight))
    validate = error_search.validate
    monkeypatch.setattr(error_search, "validate", lambda each: validated.append(each) or validate(each))

    def after_a_restart():
        forget_all()
        with CaptureQueriesContext(connection) as queries:
            served = served_from(draft)
        assert (served.label.revision, served.label.behind) == (good, 61)
        assert row_of(served.snapshot(), "gold_prices", "dagger.basic").price == 250
        return sum('FROM "shop_change"' in query["sql"] for query in queries)

    assert (after_a_restart(), len(validated)) == (2, 2)
    assert after_a_restart() == 1
    # As if a rule had been added since the note was made.
    GoodState.objects.update(revision=good + 1)
    after_a_restart()


def test_staging_catches_up_by_itself_when_the_event_with_the_error_is_over(poll, draft, monkeypatch):
    save(draft, ON, event("sale"), percent("sale", "gold_prices", "dagger.basic", "price", 1))
    assert poll("staging")["X-Shopsmith-Behind"] == "1"
    monkeypatch.setattr(timing, "now", lambda: day(2))
    assert "X-Shopsmith-Behind" not in poll("staging")


@pytest.mark.django_db(transaction=True)
def test_a_real_server_answers_polls_while_every_thread_waits_to_write(draft, designer):
    go_live(draft)
    tokens = {name: bearer(draft, name) for name in ("staging", "production")}
    uid, url = row_of(stored(draft), "items", "bow.basic").uid, draft.url("table_edits", "items")
    urls = {name: bundle_url(draft, name) for name in tokens}
    with real_server() as server, ThreadPoolExecutor(10) as pool:

        def poll(name):
            return get(server.address, urls[name], Authorization=tokens[name])[0]

        # Once the processes have started, or a slow start would use up the saves' patience.
        assert get(server.address, urls["staging"], Authorization=bearer(draft, "staging"))[0].status == 200
        set_price(draft, 250)
        browsers = [HttpClient(server, designer) for _ in range(10)]
        with transaction.atomic():
            Draft.objects.select_for_update(no_key=connection.vendor != "sqlite").get()
            list(ChannelToken.objects.select_for_update())
            edits = [{"edits": [{"op": "update", "uid": uid, "values": {"weight": 900 + n}}]} for n in range(10)]
            saves = [pool.submit(browser.post, url, edit) for browser, edit in zip(browsers, edits, strict=True)]
            assert [poll(name).status for name in tokens] == [200, 200]
            assert get(server.address, "/healthz")[1] == b"ok\n"
            assert not any(each.done() for each in saves)
        assert [each.result()[0] for each in saves] == [200] * 10
        assert poll("staging").headers["X-Shopsmith-Revision"] == str(draft.revision + 10)
        eventually(lambda: not ChannelToken.objects.filter(last_used_at=None).exists())
        with paused(*children_of(server)):
            assert [poll(name).status for name in tokens] == [200, 200]
