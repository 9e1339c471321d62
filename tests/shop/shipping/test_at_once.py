"""Real server processes on the test's database, whichever kind that is."""

import json
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from threading import Barrier

import pytest

from shop.actions.channels import point_channel, roll_back
from shop.actions.merging import preview_merge
from shop.models import Role
from tests.server import HttpClient, get, real_server
from tests.shop.shipping.steps import bearer, bundle_url, channel, everything, fork, go_live, price, release, set_price

pytestmark = pytest.mark.django_db(transaction=True)


def test_releases_and_merges_at_the_same_moment_all_land(draft, member):
    copies = [fork(draft, name) for name in ("a", "b")]
    user, start = member("publisher", Role.PUBLISHER), Barrier(6)

    def at_once(client, url, fields):
        start.wait()
        return client.submit(url, **fields)

    with real_server("--workers", "2") as server, ThreadPoolExecutor(6) as pool:
        clients, drafts = [HttpClient(server, user) for _ in range(6)], [draft, *copies] * 2
        forms = [{"revision": each.revision} for each in drafts]
        assert list(pool.map(at_once, clients, [each.url("new_release") for each in drafts], forms)) == [302] * 6
        assert sorted(draft.game.releases.values_list("number", flat=True)) == [1, 2, 3, 4, 5, 6]

        # Each into the other, three times over: one of them wins, and no two wait for each other.
        set_price(copies[0], 250)
        set_price(copies[1], 400, "bow.basic")
        pairs = [copies, copies[::-1]] * 3
        urls = [into.url("merge", **{"from": source.name}) for source, into in pairs]
        forms = [{"seen": preview_merge(*pair).seen} for pair in pairs]
        assert sorted(pool.map(at_once, clients, urls, forms)) == [302] * 3 + [409] * 3


def test_a_reader_always_gets_one_whole_bundle_that_matches_its_etag(draft):
    go_live(draft)
    set_price(draft, 250)
    second, tokens = release(draft), {name: bearer(draft, name) for name in ("production", "staging")}
    production, moving = channel(draft, "production"), True

    def read(name):
        while moving:
            response, body = get(server.address, bundle_url(draft, name), Authorization=tokens[name])
            assert (response.status, response.headers["ETag"]) == (200, f'"{sha256(body).hexdigest()}"')
            seen[name].add(json.loads(body)["ACADEMY_GOLD_BASIC_PRICES"]["dagger.basic"])

    seen = {name: set() for name in tokens}
    with real_server("--workers", "2") as server, ThreadPoolExecutor(4) as pool:
        readers = [pool.submit(read, name) for name in [*tokens] * 2]
        try:
            rounds = 0
            while (rounds < 10 or min(map(len, seen.values())) < 2) and not any(each.done() for each in readers):
                point_channel(production, second, author=None)
                set_price(draft, 1)
                roll_back(production, author=None)
                set_price(draft, 300 + (rounds := rounds + 1))
                assert rounds < 2000
        finally:
            moving = False
        for reader in readers:
            reader.result()
    assert seen["production"] == {220, 250}
    assert 1 not in seen["staging"]


@pytest.mark.parametrize("last_write", ["shop_intake", "shop_release"])
def test_a_worker_killed_before_it_commits_leaves_nothing_and_is_replaced(draft, publisher, client, last_write):
    copy = fork(draft)
    set_price(copy, 250)
    set_price(draft, 400, "bow.basic")
    url, form = {
        "shop_intake": (draft.url("merge", **{"from": "try"}), {"seen": preview_merge(copy, draft).seen}),
        "shop_release": (draft.url("new_release"), {"revision": draft.revision}),
    }[last_write]
    with real_server(DJANGO_SETTINGS_MODULE="tests.shop.shipping.dying_settings", DIE_AFTER=last_write) as server:
        browser = HttpClient(server, publisher)
        before = everything()
        assert browser.submit(url, **form) == 503
        assert get(server.address, "/login/")[0].status == 200
    assert everything() == before

    client.force_login(publisher)
    assert client.post(url, form).status_code == 302
    assert (price(draft), draft.game.releases.count()) == ((250, 0) if last_write == "shop_intake" else (220, 1))
