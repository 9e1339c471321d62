from hashlib import sha256

import pytest

from economy.export import export_files
from shop.actions.tokens import revoke_token
from shop.models import ChannelToken, GoodState
from tests.building import add, save, stored
from tests.shop.shipping.steps import bearer, bundle_url, channel, everything, fork, go_live, set_price


@pytest.fixture
def fetch(client, draft):
    tokens = {name: bearer(draft, name) for name in ("staging", "production")}
    urls = {name: bundle_url(draft, name, "") for name in tokens}

    def get(name, page="bundle", etag="", **query):
        headers = {"Authorization": tokens[name], "If-None-Match": etag}
        return client.get(urls[name] + page, query, headers=headers)

    return get


def served_price(response):
    return response.json()["ACADEMY_GOLD_BASIC_PRICES"]["dagger.basic"]


def test_the_bundle_is_the_exported_data_with_its_hash_as_etag(draft, fetch, django_assert_num_queries):
    response = fetch("staging")
    etag = response["ETag"]
    assert response.content == export_files(stored(draft))["shop-data.json"]
    assert etag == f'"{sha256(response.content).hexdigest()}"'
    for sent in (etag, f"W/{etag}", f'"other", {etag}'):
        with django_assert_num_queries(1):
            unchanged = fetch("staging", etag=sent)
        assert (unchanged.status_code, unchanged["ETag"], unchanged.content) == (304, etag, b"")
    set_price(draft, 250)
    assert served_price(fetch("staging", etag=etag)) == 250


def test_production_serves_nothing_until_a_release_is_promoted_and_then_only_that(draft, fetch):
    assert fetch("production").status_code == 404
    live = go_live(draft)
    set_price(draft, 250)
    response = fetch("production")
    assert (served_price(response), response["ETag"], response["X-Shopsmith-Release"]) == (220, f'"{live.sha256}"', "1")
    assert fetch("production", etag=response["ETag"]).status_code == 304


def test_a_following_channel_serves_the_last_state_without_errors_even_if_nobody_fetched_it(draft, fetch, signed_in):
    fetch("staging")
    good = set_price(draft, 250).revision
    for behind in (1, 2):
        set_price(draft, behind)
        response = fetch("staging")
        assert (served_price(response), response["X-Shopsmith-Revision"]) == (250, str(good))
        assert fetch("staging", etag=response["ETag"])["X-Shopsmith-Behind"] == str(behind)
    GoodState.objects.all().delete()
    assert served_price(fetch("staging")) == 250
    assert "2 newer revisions are held back" in signed_in.get(draft.url("channels")).text
    set_price(draft, 260)
    assert "X-Shopsmith-Behind" not in fetch("staging")


def test_a_korean_drafts_name_fits_in_a_header(draft, fetch, command):
    fork(draft, "시험")
    command("follow", "staging", "--draft", "시험")
    assert fetch("staging")["X-Shopsmith-Draft"] == "%EC%8B%9C%ED%97%98"


def test_a_game_that_never_was_free_of_errors_serves_nothing(client, other_draft):
    response = client.get(bundle_url(other_draft, "staging"), headers={"Authorization": bearer(other_draft, "staging")})
    assert (response.status_code, "free of errors" in response.json()["detail"]) == (404, True)


@pytest.mark.parametrize("page", ["bundle", "offers", "odds"])
def test_only_the_channels_own_unrevoked_token_opens_it(draft, other_draft, signed_in, command, page):
    token = command("channel_token", "staging", "--json").json["token"]
    assert token not in repr(everything())

    def status(authorization, method="GET"):
        url = bundle_url(draft, "staging", page) + "?floor=1&biome=forest&seed=1"
        return signed_in.generic(method, url, headers={"Authorization": authorization}).status_code

    assert (status(f"Bearer {token}"), status(f"Bearer {token}", "POST")) == (200, 405)
    wrong = ["", "Bearer", "Bearer é", token, bearer(draft, "production"), bearer(other_draft, "staging")]
    assert [status(each) for each in wrong] == [401] * len(wrong)
    assert channel(draft, "staging").tokens.get().last_used_at
    revoke_token(ChannelToken.objects.earliest("pk"), author=None)
    assert status(f"Bearer {token}") == 401


def test_a_revoked_token_is_told_so_and_an_unknown_one_is_not(client, draft):
    def refusal(authorization):
        answer = client.get(bundle_url(draft, "staging"), headers={"Authorization": authorization})
        assert (answer.status_code, answer["WWW-Authenticate"]) == (401, "Bearer")
        return answer.json()["detail"]

    revoked = bearer(draft, "staging")
    revoke_token(ChannelToken.objects.get(), author=None)
    assert refusal(revoked).startswith("This token was revoked.")
    assert refusal(revoked[:-1]).startswith("This token is unknown.")
    assert refusal(bearer(draft, "production")).startswith("This token is for the channel production of academy.")
    assert refusal("").startswith("Send this channel's token")


def test_offers_and_odds_are_the_commands_for_what_the_channel_serves(draft, fetch, command):
    place = ["--floor", 7, "--biome", "forge", "--arcane", "--json"]
    offers, odds = command("offers", *place, "--seed", 5, "--reroll", 2).json, command("odds", *place).json
    go_live(draft)
    set_price(draft, 1)
    for name in ("staging", "production"):
        assert fetch(name, "offers", floor=7, biome="forge", arcane=1, seed=5, reroll=2).json() == offers
        assert fetch(name, "odds", floor=7, biome="forge", arcane=1).json() == odds


@pytest.mark.parametrize("wrong", [{"floor": 0}, {"floor": "x"}, {"biome": "moon"}, {"seed": 2**32}])
def test_a_shop_that_cannot_be_is_named(fetch, wrong):
    response = fetch("staging", "offers", **{"floor": 1, "biome": "forest", "seed": 1} | wrong)
    assert (response.status_code, next(iter(wrong)) in response.text) == (422, True)


def test_the_docs_load_nothing_from_elsewhere(client, db):
    assert "//" not in client.get("/api/v1/docs").text
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert [path.rpartition("/")[2] for path in paths if "/channels/" in path] == [
        "bundle",
        "definitions",
        "files",
        "{name}",
        "offers",
        "odds",
    ]


def test_a_game_without_the_shop_has_a_bundle_but_no_circle(draft, fetch):
    save(draft, add("modules", module="shop", on=False))
    assert "BALANCE" not in fetch("staging").json()
    assert fetch("staging", "odds", floor=1, biome="forest").status_code == 404
