"""Whatever stops a request, the page that sent it is told the true cause."""

import json
import subprocess
import sys

import pytest
from django.conf import settings
from django.test import Client

from shop.actions.channels import last_move_id
from shop.actions.drafts import delete_draft
from tests.conftest import PASSWORD
from tests.crawling import parsed
from tests.server import environment
from tests.shop.shipping.steps import channel, fork, with_a_past

AS_JSON, AS_HTMX = {"Accept": "application/json"}, {"HX-Request": "true"}


def causes(client, url, status):
    """As the grid, htmx and a link get it."""
    answers = [client.get(url, headers=headers) for headers in (AS_JSON, AS_HTMX, {})]
    assert [each.status_code for each in answers] == [status] * 3
    assert answers[0].json()["error"] == answers[1].text.strip()
    assert answers[0].json()["error"] in answers[2].text
    return answers[0].json()["error"]


def test_a_deleted_draft_is_named(signed_in, draft):
    url = fork(draft).url("pulse")
    delete_draft(draft.game.drafts.get(name="try"), author=None)
    assert causes(signed_in, url, 404) == "The draft “try” has been deleted, or never existed."


def test_a_removed_member_is_told_so_and_learns_no_more_than_of_a_game_that_does_not_exist(signed_in, draft, designer):
    designer.memberships.all().delete()
    cause = causes(signed_in, draft.url("pulse"), 404)
    assert cause.startswith("You are not a member of “academy”")
    assert causes(signed_in, "/games/nothing/main/pulse/", 404) == cause.replace("academy", "nothing")
    assert causes(signed_in, "/games/academy/nothing/pulse/", 404) == cause


def test_an_error_page_leads_back_to_the_same_draft(signed_in, draft):
    copy = fork(draft)
    for url, overview in ((copy.url("table", "nothing"), copy), ("/games/academy/nothing/", draft)):
        assert f'href="{overview.get_absolute_url()}"' in signed_in.get(url).text


def test_a_missing_role_is_named_to_htmx_too(client, viewer, draft):
    client.force_login(viewer)
    response = client.post(draft.url("new_token", "staging"), headers=AS_HTMX)
    assert (response.status_code, response.text[:31]) == (403, "This needs the role “Publisher”")


def test_a_save_over_the_limit_names_the_limit(signed_in, draft):
    body = json.dumps({"edits": [], "reason": "x" * 21 * 2**20})
    response = signed_in.post(draft.url("table_edits", "items"), body, "application/json", headers=AS_JSON)
    assert (response.status_code, response.json()["error"][:18]) == (413, "This is over 20 MB")


@pytest.mark.parametrize("checks_csrf", [False, True], ids=["expired", "cookies cleared"])
def test_a_script_is_told_of_an_expired_sign_in_and_not_sent_away(draft, checks_csrf):
    client = Client(enforce_csrf_checks=checks_csrf)
    response = client.post(draft.url("accept_warning"), headers=AS_HTMX)
    assert (response.status_code, response.text) == (401, "Your sign-in has expired.\n")
    assert "HX-Redirect" not in response and settings.CSRF_COOKIE_NAME in response.cookies


def test_a_form_that_meets_an_expired_sign_in_is_held_and_then_done(client, draft, publisher):
    with_a_past(draft)
    url = draft.url("move_channel", "staging")
    form = {"to": "release:1", "seen": str(last_move_id(channel(draft, "staging")))}
    page = client.post(url, form, headers={"Referer": f"http://testserver{draft.url('channels')}"})
    held, sign_in = (ask for ask in parsed(page.text).asks(url) if ask.method == "POST")
    assert (page.status_code, held.path, held.fields) == (401, url, form)
    assert channel(draft, "staging").release is None
    signed = client.post(sign_in.path, sign_in.fields | {"username": "publisher", "password": PASSWORD})
    assert signed["Location"] == draft.url("channels")
    client.post(held.path, held.fields)
    assert channel(draft, "staging").release.number == 1


def test_a_held_form_holds_no_password(client, draft):
    page = client.post(draft.url("members"), {"username": "newcomer", "password": "a first secret"}).text
    assert ("newcomer" in page, "a first secret" in page) == (True, False)


def test_a_form_from_another_site_is_not_held(draft):
    client = Client(enforce_csrf_checks=True)
    response = client.post(draft.url("review"), {"text": "forged"}, headers={"Referer": "http://elsewhere.test/x"})
    assert response["Location"] == "/login/?next=/"


def test_signing_out_after_the_sign_in_has_expired_leads_to_the_plain_sign_in_page(client, db):
    assert client.post("/logout/")["Location"] == "/login/"


@pytest.mark.parametrize(
    ("view", "arguments", "page"),
    [("new_token", ["staging"], "channels"), ("move_channel", ["staging"], "channels"), ("hub_move", [], "hub")],
)
def test_opening_an_address_that_only_takes_forms_leads_to_its_page(signed_in, draft, view, arguments, page):
    response = signed_in.get(draft.url(view, *arguments), follow=True)
    assert (response.status_code, response.redirect_chain[-1][0]) == (200, draft.url(page))


def test_spaces_around_settings_are_slips(db):
    variables = {"SHOPSMITH_ALLOWED_HOSTS": " one.test, two.test three.test,", "SHOPSMITH_TIME_ZONE": "UTC "}
    code = "from config.settings import *; print(ALLOWED_HOSTS[3:], TIME_ZONE)"
    shown = subprocess.check_output([sys.executable, "-c", code], cwd=settings.ROOT, env=environment() | variables)
    assert shown.decode().strip() == "['one.test', 'two.test', 'three.test'] UTC"
