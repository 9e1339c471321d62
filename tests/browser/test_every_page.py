"""Every kind of page, in Korean. The fixture also fails on a console error or a request to another host."""

import re
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.urls import resolve
from playwright.sync_api import Error, expect

from shop.actions.drafts import fork_draft
from shop.models import Role
from tests.browser.accessibility import violations
from tests.browser.grid import Grid
from tests.building import change, save
from tests.conftest import PASSWORD
from tests.databases import sample_draft
from tests.shop.shipping.steps import go_live

KOREAN = {"locale": "ko-KR", "reduced_motion": "reduce"}
HANGUL = re.compile("[가-힣]")


@pytest.fixture
def page(open_page, member):
    return open_page(member("owner", Role.ADMIN), **KOREAN)


@pytest.fixture
def fork(draft):
    go_live(draft)
    fork = fork_draft(draft, "cheaper", author=None)
    save(fork, change("wallet_ladder", 7, cost=850))
    return fork


def expect_none(faults):
    assert not faults, "\n".join(faults)


def crawl(page, draft, wanted):
    """Follows links to one page of each view whose module (None for the draft's own pages) is `wanted`."""
    start = draft.url("overview")
    waiting, met, faults = [start], {"overview"}, []
    while waiting:
        address = waiting.pop(0)
        try:
            assert page.goto(address).status == 200, address
        except Error as error:
            if "Download is starting" not in error.message:
                raise
            continue
        # The overview is the slowest page to check, and every crawl starts there.
        faults += violations(page) if address != start or wanted(None) else []
        links = page.locator(f'a[href^="{start}"]')
        for link in links.evaluate_all("links => links.map((link) => link.getAttribute('href'))"):
            view = resolve(urlsplit(link).path)
            if view.view_name not in met and wanted(view.kwargs.get("module")):
                met.add(view.view_name)
                waiting.append(link)
    expect_none(faults)
    return met


def test_the_pages_of_every_draft(page, fork):
    met = crawl(page, fork, lambda module: module != "shop")
    assert {"table", "row", "table_map", "change_set", "review", "release", "channels", "import_file"} <= met


def test_the_pages_of_the_shop(page, draft):
    assert {"circle", "odds_map", "hub", "simulator"} <= crawl(page, draft, lambda module: module == "shop")


@pytest.mark.parametrize(
    ("sample", "modules"),
    [("delivery", {"currencies", "upgrades", "earners"}), ("skybound", {"rewards", "loot", "merchant"})],
)
def test_the_pages_of_the_other_modules(page, sample, modules):
    assert modules <= crawl(page, sample_draft(sample), lambda module: module in modules)


def test_menus_and_dialogs(page, draft):
    grid = Grid(page, draft, "wallet_ladder", 2, "cost")
    page.click("[data-command=filters]")
    page.click(".draft-menu summary")
    faults = violations(page, with_side_bar=True)
    page.keyboard.press("Escape")
    for keys, typed, shown in (
        ("Control+b", "-15", "#bulk-preview table"),
        ("Control+k", "dagger", "#search-results .chosen"),
        ("?", "", "#keys-dialog"),
    ):
        page.focus("#cell-input")
        grid.press(keys)
        page.keyboard.type(typed)
        expect(page.locator(shown)).to_be_visible()
        faults += violations(page)
        page.evaluate("document.querySelector('dialog[open]').close()")
    page.click("#cell-details [data-accept]")
    expect_none(faults + violations(page))


def test_pages_that_only_a_form_leads_to(page, draft, fork):
    save(draft, change("wallet_ladder", 7, cost=900))
    page.goto(draft.url("merge", **{"from": fork.name}))
    expect(page.locator("#conflicts")).to_be_visible()
    faults = violations(page)
    page.goto(draft.url("import_file"))
    for rows, shown in (("bow.basic,x,7", ".import-problems"), ("bow.basic,15,7", "#import-changes")):
        file = {"name": "items.csv", "mimeType": "text/csv", "buffer": f"id,weight,attack\n{rows}\n".encode()}
        page.set_input_files("[name=import_file]", file)
        expect(page.locator(shown)).to_be_visible()
        faults += violations(page)
    expect_none(faults)


def test_the_admin(open_page, draft):
    page = open_page(User.objects.create_superuser("root", password=PASSWORD), **KOREAN)
    faults = []
    for path in ("", "shop/goldprice/", "shop/goldprice/add/", "shop/goldprice/import/"):
        assert page.goto(f"/admin/{path}").status == 200
        faults += violations(page)
    expect_none(faults)


def test_the_pages_outside_a_draft_are_ours(page):
    def check(response, status):
        assert response.status == status
        expect(page.locator(".lone-card h1")).to_contain_text(HANGUL)
        # The error pages differ only in their words.
        if status in (200, 404):
            expect_none(violations(page))

    def sign_in_wrongly():
        page.fill("#username", "nobody")
        page.fill("#password", "wrong")
        with page.expect_navigation() as navigation:
            page.press("#password", "Enter")
        return navigation.value

    check(page.goto("/new-game/"), 200)
    User.objects.get(username="owner").user_permissions.clear()
    for path, status in (("/?%00", 400), ("/new-game/", 403), ("/nowhere/", 404), ("/login/", 200)):
        check(page.goto(path), status)
    page.context.clear_cookies()
    check(sign_in_wrongly(), 403)
    page.goto("/login/")
    answers = [sign_in_wrongly() for _ in range(settings.AXES_FAILURE_LIMIT)]
    check(answers[-1], 429)
