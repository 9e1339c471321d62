"""Two workers on PostgreSQL, behind a real nginx with HTTPS, used from Chromium and from the exported client."""

import json
import os
import random
import re
import subprocess
from hashlib import sha256
from urllib.parse import quote

import pytest
from django.conf import settings
from playwright.sync_api import expect

from economy.modules.academy.hub import Hub
from economy.modules.academy.hub.state import Stack
from economy.modules.items.tables import ITEMS
from shop.models import Role
from shop.views.modules.academy.players.playthrough import Playthrough
from tests.browser.conftest import browser  # noqa: F401
from tests.conftest import PASSWORD
from tests.integration.deployment import NGINX, deployed
from tests.typescript import AS_MODULES, tsc, write_export

MAIN = "/games/academy/main/"
BUNDLE = "/api/v1/games/academy/channels/{}/bundle"
POLL_TWICE = """
import { createShopClient } from "./shop-client.js";
const client = createShopClient({ url: process.argv[1], token: process.argv[2] });
console.log(JSON.stringify([await client.refresh(), await client.refresh(), client.lastError?.message ?? null]));
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not NGINX:
        pytest.skip("No nginx: install it (Debian: apt install nginx).")
    if not os.environ.get("DATABASE_URL", "").startswith("postgres"):
        pytest.skip("Set DATABASE_URL to that of a PostgreSQL superuser.")
    with deployed(tmp_path_factory.mktemp("site"), os.environ["DATABASE_URL"]) as deployment:
        yield deployment


@pytest.fixture
def sign_in(site, browser):  # noqa: F811
    """`sign_in(name)` is a new window, signed in through the form."""
    contexts, faults = [], []

    def signed_in(name):
        contexts.append(browser.new_context(base_url=site.url, ignore_https_errors=True, locale="en-US"))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("response", lambda response: response.status < 500 or faults.append(response.url))
        page.goto(MAIN)
        page.fill("#username", name)
        page.fill("#password", PASSWORD)
        page.press("#password", "Enter")
        page.wait_for_url(MAIN)
        return page

    yield signed_in
    for context in contexts:
        context.close()
    assert faults == []


def post(page, path, **options):
    """As the page's scripts would."""
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    headers = {"X-CSRFToken": cookies[settings.CSRF_COOKIE_NAME], "Origin": page.evaluate("origin")}
    return page.request.post(MAIN + path, headers=headers | options.pop("headers", {}), **options)


def type_first_tier_price(page, price):
    page.goto(f"{MAIN}tables/tiers/")
    expect(page.locator("#grid-frame")).to_have_attribute("aria-busy", "false")
    first_tier_price(page).click()
    page.keyboard.type(price)
    with page.expect_response("**/edits/") as saved:
        page.keyboard.press("Enter")
    assert saved.value.status == 200


def first_tier_price(page):
    heading = page.locator(".tabulator-col").filter(has=page.get_by_text("Price", exact=True)).first
    return page.locator(f'[data-uid] > [tabulator-field="{heading.get_attribute("tabulator-field")}"]').first


def test_the_deployment_check_is_clean_and_the_sign_in_is_secure(site, sign_in):
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING")
    page = sign_in("admin")
    assert {cookie["name"]: cookie["secure"] for cookie in page.context.cookies()} == {
        settings.SESSION_COOKIE_NAME: True,
        settings.CSRF_COOKIE_NAME: True,
    }
    assert page.request.get(MAIN).headers["strict-transport-security"].startswith("max-age=31536000")


def test_an_edit_on_one_worker_is_seen_by_a_colleague_on_the_other(site, sign_in):
    admin = sign_in("admin")
    assert post(admin, "members/", form={"username": "mina", "password": PASSWORD, "role": Role.DESIGNER.value}).ok
    pages = [admin, sign_in("mina")]
    for page in pages:
        page.goto("about:blank")  # An open page polls, and a worker must not be paused in the middle of a request.
    for writer, price in ((0, "19"), (1, "20"), (0, "21")):
        reader = 1 - writer
        with site.only_worker(writer):
            type_first_tier_price(pages[writer], price)
            pages[writer].goto("about:blank")
        with site.only_worker(reader):
            pages[reader].goto(f"{MAIN}tables/tiers/")
            expect(first_tier_price(pages[reader])).to_have_text(price)
            pages[reader].goto("about:blank")
    admin.goto(f"{MAIN}tables/tiers/")
    expect(first_tier_price(admin)).to_have_text("21")
    type_first_tier_price(pages[1], "18")
    expect(first_tier_price(admin)).to_have_text("18")


def test_a_file_is_imported_released_promoted_and_polled(site, sign_in):
    page, token = sign_in("admin"), site.run("channel_token", "production").strip()

    def poll(**headers):
        return page.request.get(BUNDLE.format("production"), headers={"Authorization": f"Bearer {token}", **headers})

    def ship(price):
        # Above the 1 MB that nginx takes unless it is told otherwise.
        text = f"item,price\ndagger.basic,{price}\n" + f"{' ' * 1000},\n" * 1500
        page.goto(f"{MAIN}import/?table=gold_prices")
        page.set_input_files(
            "[name=import_file]", {"name": "가격.csv", "mimeType": "text/csv", "buffer": text.encode()}
        )
        page.click("text=Confirm the import")
        expect(page.locator(".alert").first).to_contain_text("1 changed")
        page.goto(f"{MAIN}releases/new/")
        page.click("#release button")
        page.get_by_role("button", name="Promote to production").click()
        expect(page.locator("#channel-production")).to_be_visible()

    ship(230)
    first = poll()
    etag = first.headers["etag"]
    assert (first.json()["ACADEMY_GOLD_BASIC_PRICES"]["dagger.basic"], first.headers["x-shopsmith-release"]) == (
        230,
        "1",
    )
    assert etag == f'"{sha256(first.body()).hexdigest()}"'
    assert poll(**{"If-None-Match": etag}).status == 304
    ship(240)
    second = poll(**{"If-None-Match": etag})
    assert second.json()["ACADEMY_GOLD_BASIC_PRICES"]["dagger.basic"] == 240
    assert second.headers["content-encoding"] == "gzip"
    assert poll(**{"If-None-Match": second.headers["etag"]}).status == 304


def test_the_client_follows_the_redirect_to_https_and_names_an_untrusted_certificate(site, sample, tmp_path):
    assert tsc(write_export(sample, tmp_path), *AS_MODULES, "shop-client.ts") == ""
    (tmp_path / "package.json").write_text('{"type": "module"}')
    token = site.run("channel_token", "staging").strip()

    def poll_twice(**variables):
        command = [
            "node",
            "--input-type=module",
            "--eval",
            POLL_TWICE,
            site.plain_url + BUNDLE.format("staging"),
            token,
        ]
        return json.loads(subprocess.check_output(command, cwd=tmp_path, env=os.environ | variables))

    assert poll_twice(NODE_EXTRA_CA_CERTS=str(site.certificate)) == [True, False, None]
    assert poll_twice()[2] == f"{site.url}{BUNDLE.format('staging')} could not be read: self-signed certificate."


def test_a_save_over_the_size_limit_is_told_the_limit(sign_in):
    page = sign_in("admin")

    def save(megabytes):
        body = json.dumps({"edits": [], "reason": "x" * megabytes * 2**20})
        headers = {"Accept": "application/json", "Content-Type": "application/json"}
        return post(page, "tables/items/edits/", data=body, headers=headers)

    refused = save(21)
    assert (refused.status, refused.json()["error"][:18]) == (413, "This is over 20 MB")
    by_nginx = save(26)
    assert (by_nginx.status, by_nginx.headers["content-type"]) == (413, "text/html")


def test_the_hub_plays_on_with_a_very_full_warehouse(sign_in, sample):
    pick, ids = random.Random(1), [item.id for item in sample[ITEMS]]
    stacks = tuple(Stack(pick.choice(ids), pick.randint(1, 10**6)) for _ in range(1500))
    player = Playthrough(Hub(gold=1000, warehouse=stacks)).token()
    assert len(quote(player)) > 8 * 1024  # Over nginx's limits for a header, both ways.
    page = sign_in("admin")
    answer = post(page, "hub/move/", form={"player": player, "move": "look"}, headers={"HX-Request": "true"})
    assert answer.status == 200
    page.goto(answer.headers["hx-replace-url"])
    page.click("#set-out")
    expect(page.locator(".is-circle .ware")).to_have_count(4)
    page.reload()
    expect(page.locator(".is-circle .ware")).to_have_count(4)
    page.go_back()
    expect(page.locator("#gold")).to_have_text("1,000")
    expect(page.locator("#game")).to_contain_text(re.compile("And 1,?260 more"))
