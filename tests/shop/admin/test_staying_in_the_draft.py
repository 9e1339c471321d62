"""No link, form or redirect of the admin leads into another draft."""

import re
from urllib.parse import urlencode, urljoin, urlsplit

import pytest
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.urls import resolve, reverse

from shop.actions.drafts import fork_draft
from shop.actions.games import create_game
from shop.admin.rows import RowAdmin
from shop.models import Draft, model_of
from tests.building import add, save, stored
from tests.conftest import PASSWORD
from tests.crawling import Page
from tests.shop.admin.test_rows import FormValues, listed

SAVE_BUTTONS = ("_save", "_continue", "_addanother")
# One class serves all tables, so gold prices stand for them. The rest would end the sign-in or the game.
NOT_FOLLOWED = re.compile(
    r"\w+ admin:shop_(?!goldprice|game)|POST admin:(logout|auth_user_(?!add|change$)|shop_game_delete)"
)
BIOME = model_of("biomes")


@pytest.fixture
def fork(draft):
    return fork_draft(draft, "try", author=None)


def home_of(draft):
    return f"/admin/draft/{draft.pk}/"


def address(response):
    return response.wsgi_request.get_full_path()


def link(response, words):
    """Where the first link that starts with these words leads."""
    href = re.search(rf'<a [^>]*?href="([^"]*)"[^>]*>\s*{words}', response.text)[1]
    return urljoin(address(response), href.replace("&amp;", "&"))


def fill(client, shown, **typed):
    return client.post(address(shown), FormValues(shown).values | typed, follow=True)


def ids(draft):
    return {row.id for row in stored(draft).rows("biomes")}


@pytest.mark.parametrize("where", ["fork", "second game"])
@pytest.mark.parametrize("button", SAVE_BUTTONS)
def test_every_added_row_lands_in_the_draft(signed_in, draft, fork, other_draft, where, button):
    chosen, before = fork if where == "fork" else other_draft, ids(draft)
    page = signed_in.get("/admin/shop/biome/", {"draft": chosen.pk}, follow=True)
    for name in ("first", "second"):
        side_bar = re.search(r'href="([^"]*/biome/add/[^"]*)"', page.text)[1]
        page = fill(signed_in, signed_in.get(side_bar, follow=True), id=name, name=name, **{button: "1"})
    assert ({"first", "second"} <= ids(chosen), ids(draft)) == (True, before)


def test_every_link_form_and_redirect_stays_in_the_draft(admin_client, draft, fork, monkeypatch):
    monkeypatch.setattr(RowAdmin, "list_per_page", 4)
    colleague = User.objects.create_user("colleague")
    admin_client.post(f"{home_of(fork)}auth/user/{colleague.pk}/change/", {"username": "minji"})  # A recent action.
    own = home_of(fork), fork.url("overview"), reverse("new_game")
    waiting, seen = [admin_client.get(home_of(fork))], set()
    while waiting:
        page = waiting.pop()
        assert page.status_code < 400, address(page)
        assert all(urlsplit(hop).path.startswith(own) for hop, _ in getattr(page, "redirect_chain", ())), address(page)
        if not address(page).startswith("/admin/") or "text/html" not in page["Content-Type"]:
            continue
        for ask in Page(page.text).asks(address(page)):
            if ask.path.startswith("/static/") or ask.query.keys() == {"draft"}:  # The switch between drafts.
                continue
            assert (ask.fields["next"] if ask.path == "/language/" else ask.path).startswith(own), (ask, address(page))
            view = resolve(ask.path).view_name
            kind = ask.method, view, bool(ask.query), "p" in ask.query, "post" in ask.fields
            if kind not in seen and not NOT_FOLLOWED.match(f"{ask.method} {view}"):
                seen.add(kind)
                waiting += answers(admin_client, page, ask)
    sent = {view.rpartition("_")[2] for method, view, *_ in seen if method == "POST"}
    assert {"add", "change", "changelist", "delete", "import", "export", "language"} <= sent
    assert ("GET", "admin:shop_goldprice_changelist", True, True, False) in seen


def answers(client, page, ask):
    """To each way of sending it. What a form does is taken back."""
    if ask.method == "GET":
        return [client.get(ask.path, ask.query | ask.fields, follow=True)]
    forms = [FormValues(page).values | {button: "1"} for button in SAVE_BUTTONS if button in ask.fields]
    found = []
    for form in forms or [ask.fields | ({"action": "delete_selected"} if "action" in ask.fields else {})]:
        with transaction.atomic():
            found.append(client.post(f"{ask.path}?{urlencode(ask.query)}", form, follow=True))
            transaction.set_rollback(True)
    return found


def test_the_addresses_of_the_first_version_lead_to_their_draft(signed_in, draft, fork):
    row = BIOME.objects.get(draft=fork, id="forest").pk
    for old, new in {
        f"?draft={fork.pk}": "",
        f"shop/biome/?draft={fork.pk}&q=for": "shop/biome/?q=for",
        f"shop/biome/export/?draft={fork.pk}": "shop/biome/export/",
        f"shop/biome/add/?_changelist_filters=draft%3D{fork.pk}": "shop/biome/add/",
        f"shop/biome/add/?_changelist_filters=draft%3D{fork.pk}%26q%3Dx": "shop/biome/add/?_changelist_filters=q%3Dx",
        f"draft/{draft.pk}/shop/biome/{row}/change/": f"shop/biome/{row}/change/",
    }.items():
        assert address(signed_in.get(f"/admin/{old}", follow=True)) == home_of(fork) + new
    assert link(signed_in.get(f"/admin/shop/biome/{row}/change/"), "Home") == home_of(fork)
    assert link(signed_in.get("/admin/shop/biome/"), "Home") == home_of(draft)


def test_a_form_that_the_first_version_showed_is_saved_in_its_draft(signed_in, draft, fork):
    form = {"id": "cave", "name": "동굴", "source": "designed", "_addanother": "1"}
    page = signed_in.post(f"/admin/shop/biome/add/?_changelist_filters=draft%3D{fork.pk}", form, follow=True)
    assert ("cave" in ids(fork), "cave" in ids(draft)) == (True, False)
    assert address(page) == f"{home_of(fork)}shop/biome/add/"


def test_the_filter_switches_between_drafts(signed_in, draft, fork):
    save(fork, add("biomes", id="cave", name="동굴"))
    page = signed_in.get(link(signed_in.get(f"{home_of(draft)}shop/biome/"), r"[^<]* / try"), follow=True)
    assert (address(page), "cave" in listed(page)) == (f"{home_of(fork)}shop/biome/", True)


@pytest.mark.parametrize("in_another_tab", [False, True])
def test_signing_in_again_returns_to_the_draft(client, designer, fork, in_another_tab):
    wanted = home_of(fork)
    sign_in = client.get(wanted).url
    if in_another_tab:
        client.force_login(designer)
        assert client.get(sign_in).url == wanted
    else:
        assert client.post(sign_in, {"username": "designer", "password": PASSWORD}).url == wanted


def test_a_form_of_a_deleted_draft_is_saved_nowhere(signed_in, draft, fork):
    shown, before = signed_in.get(f"{home_of(fork)}shop/biome/add/"), stored(draft)
    Draft.objects.filter(pk=fork.pk).delete()
    assert (fill(signed_in, shown, id="cave", name="동굴").status_code, stored(draft)) == (404, before)


def test_deleting_the_game_that_one_is_in_leads_to_a_page(admin_client, draft, other_draft):
    url = f"{home_of(other_draft)}shop/game/{other_draft.game_id}/delete/"
    assert "deleted successfully" in admin_client.post(url, {"post": "yes"}, follow=True).text


def test_more_drafts_than_are_remembered_each_keep_their_own_links(admin_client, draft, fork, monkeypatch):
    monkeypatch.setattr("config.admin._MOST_URLCONFS", 1)
    for each in (draft, fork, draft):
        assert link(admin_client.get(home_of(each)), "shopsmith") == home_of(each)


def test_a_stranger_learns_no_name(client, draft, fork):
    own = create_game("own", "Own", author=None)
    stranger = User.objects.create_user("stranger")
    own.game.memberships.create(user=stranger, role=4)
    client.force_login(stranger)
    row = BIOME.objects.filter(draft=fork).first().pk
    pages = [f"r/{kind}/{fork.pk}/" for kind in ContentType.objects.values_list("pk", flat=True)]
    pages += [f"shop/biome/{row}/{page}/" for page in ("change", "delete", "history")]
    pages += [f"shop/game/{draft.game_id}/{page}/" for page in ("change", "delete", "history")]
    pages += [f"?draft={fork.pk}", "autocomplete/?app_label=shop&model_name=membership&field_name=game"]
    for url in [start + page for start in ("/admin/", home_of(own)) for page in pages] + [home_of(fork)]:
        answer = client.get(url, follow=True)
        assert not re.search("academy|/try/|forest", f"{answer.redirect_chain} {answer.text}", re.IGNORECASE), url
