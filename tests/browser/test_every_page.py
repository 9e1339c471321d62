"""axe-core on every page, in Korean, light and dark. Each test answers for some folders of templates, and the first
for all the rest, so a page that none of them reaches fails. So does a console error or a request to another host.
"""

import re
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.template.loader import render_to_string
from django.test.signals import template_rendered
from django.urls import resolve
from playwright.sync_api import Error, expect

from shop.actions.drafts import fork_draft
from shop.actions.promotions import schedule_promotion
from shop.models import Role
from tests.browser.audit import Audit, pages_in
from tests.browser.grid import Grid
from tests.browser.test_import import correct, upload
from tests.building import TRANSLATED, change, delete, row_of, save, stored
from tests.databases import sample_draft
from tests.shop.images.files import folder_of, picture
from tests.shop.shipping.steps import channel, go_live, release, with_a_past

KOREAN = {"locale": "ko-KR", "reduced_motion": "reduce"}
HANGUL = re.compile("[가-힣]")
IDLE_GAME = ("currencies", "upgrades", "earners")
STORE_GAME = ("rewards", "loot", "merchant", "calendar")

SHIPPING = pages_in("shop/shipping/")
SHOP = pages_in("shop/modules/academy/")
IDLE = pages_in(*(f"shop/modules/{name}/" for name in IDLE_GAME))
STORE = pages_in(*(f"shop/modules/{name}/" for name in STORE_GAME), "shop/flows/")
OWN_TABLES = pages_in("shop/modules/team/table_editor", "shop/modules/team/delete_table", "shop/languages/none_yet")
ADMIN = pages_in("admin/")
OUTSIDE = pages_in("4", "5", "registration/", "ninja/", "shop/no_games", "shop/files/new_game")
THE_REST = pages_in("") - SHIPPING - SHOP - IDLE - STORE - OWN_TABLES - ADMIN - OUTSIDE


@pytest.fixture
def draft(db):
    return sample_draft(TRANSLATED)


@pytest.fixture
def owner(member):
    return member("owner", Role.ADMIN)


@pytest.fixture
def page(open_page, owner):
    return open_page(owner, **KOREAN)


@pytest.fixture
def audit(page):
    audit = Audit(page)
    template_rendered.connect(audit.note_template)
    yield audit
    template_rendered.disconnect(audit.note_template)


@pytest.fixture
def fork(draft):
    go_live(draft)
    fork = fork_draft(draft, "cheaper", author=None)
    save(fork, change("wallet_ladder", 7, cost=850))
    return fork


def crawl(audit, draft, wanted):
    """Follows links to one page of each view that is `wanted`."""
    start = draft.url("overview")
    waiting, met = [start], {"overview"}
    while waiting:
        address = waiting.pop(0)
        try:
            assert audit.page.goto(address).status == 200, address
        except Error as error:
            if "Download is starting" not in error.message:
                raise
            continue
        # The overview is the slowest page to check, and every crawl starts there.
        if address != start:
            audit.check()
        links = audit.page.locator(f'a[href^="{start}"]')
        for link in links.evaluate_all("links => links.map((link) => link.getAttribute('href'))"):
            view = resolve(urlsplit(link).path)
            if view.view_name not in met and wanted(view):
                met.add(view.view_name)
                waiting.append(link)


def of_modules(*names):
    return lambda view: view.kwargs.get("module") in names


def is_for_shipping(view):
    return view.func.__module__.startswith("shop.views.shipping")


def test_the_pages_of_every_draft(audit, fork):
    gone = row_of(stored(fork), "gold_prices", "bow.basic").uid
    save(fork, delete("gold_prices", "bow.basic"))
    crawl(audit, fork, lambda view: not (is_for_shipping(view) or of_modules("shop")(view)))
    audit.visit(fork.url("overview"), fork.url("dependents", "items", row_of(stored(fork), "items", "bow.basic").uid))
    audit.visit(fork.url("row", "gold_prices", gone), status=404)
    audit.expect_no_fault(THE_REST)


def test_the_pages_for_shipping(audit, draft):
    fork = with_a_past(draft)
    save(draft, change("wallet_ladder", 7, cost=900))
    schedule_promotion(channel(draft, "production"), release(draft), datetime(2999, 1, 1, tzinfo=UTC), author=None)
    crawl(audit, fork, is_for_shipping)
    audit.visit(*map(fork.url, ("draft_distance", "delete_draft", "members")))
    save(draft, change("gold_prices", "dagger.basic", price=270))
    audit.visit(draft.url("merge", **{"from": fork.name}))
    expect(audit.page.locator("#conflicts")).to_be_visible()
    # Players would lose by this release, so promoting it asks first.
    save(draft, change("wallet_ladder", 7, capacity=1500))
    release(draft)
    audit.page.goto(draft.url("channels"))
    audit.press("#channel-production form:has([value='release:']) button.btn")
    audit.expect_no_fault(SHIPPING)


def test_the_pages_of_the_shop(audit, draft):
    crawl(audit, draft, of_modules("shop"))
    audit.show(audit.page.request.get(draft.url("odds_table", "html")).text())
    audit.expect_no_fault(SHOP)


def test_the_pages_of_an_idle_game(audit):
    draft = sample_draft("delivery")
    crawl(audit, draft, of_modules(*IDLE_GAME))
    audit.visit(draft.url("table", "earners"))
    audit.expect_no_fault(IDLE)


def test_the_pages_of_a_game_with_a_store(audit):
    draft = sample_draft("general-store")
    crawl(audit, draft, of_modules(*STORE_GAME))
    audit.visit(draft.url("economy_map"), draft.url("worth", of="gold"), draft.url("table", "merchant_offers"))
    audit.visit(draft.url("merchant", id="equipment").replace("/main/", "/main~weapon_sale/"))
    audit.visit(draft.url("loot_odds_table", "html", id="nothing"), status=400)
    audit.show(audit.page.request.get(draft.url("loot_odds_table", "html")).text())
    audit.expect_no_fault(STORE)


def test_the_pages_of_a_game_of_own_tables(audit, heroes):
    table = row_of(stored(heroes), "own_tables", "heroes").uid
    audit.visit(*(heroes.url(view, table) for view in ("own_table", "delete_table")), heroes.url("languages"))
    audit.visit(heroes.url("table", "heroes"), heroes.url("overview"))
    audit.expect_no_fault(OWN_TABLES)


def test_menus_and_dialogs(audit, page, draft):
    grid = Grid(page, draft, "wallet_ladder", 2, "cost")
    page.click("[data-command=filters]")
    page.click(".draft-menu summary")
    audit.check(with_side_bar=True)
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
        audit.check()
        page.evaluate("document.querySelector('dialog[open]').close()")
    page.click("#cell-details [data-accept]")
    audit.check()
    audit.expect_no_fault()


def test_what_only_a_form_leads_to(audit, page, draft, tmp_path):
    page.goto(draft.url("import_file"))
    for files, shown in (
        (upload("items.csv", "id,weight,attack\nbow.basic,x,7\n"), ".import-problems"),
        (upload("items.csv", "id,weight,attack\nbow.basic,15,7\n"), "#import-changes"),
        ([upload("heroes.csv", "id,level\nari,1\n"), upload("skills.csv", "id,power\n7,10\n")], "#new-tables"),
    ):
        correct(page, lambda files=files: page.set_input_files("[name=import_file]", files))
        expect(page.locator(shown)).to_be_visible()
        audit.check()
    page.click("[data-sheet=heroes] button")
    expect(page.locator("[aria-label^='level:']").first).to_be_visible()
    audit.check()

    page.goto(draft.url("import_images"))
    files = {"amulet.ember.png": picture(), "other.png": picture(), "a.gif": b"GIF"}
    page.locator("#image-folder").set_input_files(folder_of(tmp_path / "icons", files))
    expect(page.locator(".image-counts")).to_be_visible()
    audit.check()

    page.goto(draft.url("personal_tokens"))
    page.locator("#content form .btn-primary").click()
    expect(page.locator("#new-token")).to_be_visible()
    audit.check()
    audit.expect_no_fault()


def test_the_admin(audit, page, owner, draft):
    User.objects.filter(pk=owner.pk).update(is_staff=True, is_superuser=True)
    prices = [f"shop/goldprice/{view}" for view in ("add/", "import/", "export/", "")]
    audit.visit(*(f"/admin/{path}" for path in ("", f"auth/user/{owner.pk}/change/", "password_change/", *prices)))
    page.locator(".action-select").first.check()
    page.select_option("[name=action]", "delete_selected")
    audit.press("[name=index]")
    audit.expect_no_fault(ADMIN)


def test_the_pages_outside_a_draft_are_ours(audit, page, owner):
    def check(response, status):
        assert response.status == status
        expect(page.locator(".lone-card h1")).to_contain_text(HANGUL)
        audit.check()

    def sign_in_wrongly():
        page.fill("#username", "nobody")
        page.fill("#password", "wrong")
        with page.expect_navigation() as navigation:
            page.press("#password", "Enter")
        return navigation.value

    page.goto("/api/v1/docs")
    expect(page.locator(".opblock").first).to_be_visible()
    audit.check()
    for failure in ("500.html", "503.html", "registration/expired.html"):
        audit.show(render_to_string(failure, {"cause": "원인", "held": [("name", "x")], "page_before": "/"}))
    check(page.goto("/"), 200)
    for path in ("/new-game/", "/admin/password_change/", "/admin/password_change/done/"):
        check(page.goto(path), 200)
    owner.user_permissions.clear()
    for path, status in (("/?%00", 400), ("/new-game/", 403), ("/nowhere/", 404), ("/login/", 200)):
        check(page.goto(path), status)
    page.context.clear_cookies()
    check(sign_in_wrongly(), 403)
    page.goto("/login/")
    answers = [sign_in_wrongly() for _ in range(settings.AXES_FAILURE_LIMIT)]
    check(answers[-1], 429)
    audit.expect_no_fault(OUTSIDE)
