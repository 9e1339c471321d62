"""Every URL that the resolver knows, as everybody; and each write of these pages, as the roles on either side of it."""

import re
from itertools import cycle

import pytest
from django.apps import apps
from django.contrib.admindocs.views import simplify_regex
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.urls import URLResolver, get_resolver

from shop.actions.channels import create_channel, last_move_id
from shop.actions.merging import preview_merge
from shop.models import Role, row_models
from tests.building import MODULES, add, row_of, save, stored
from tests.conftest import PASSWORD
from tests.shop.shipping.steps import channel, with_a_past

PUBLIC = re.compile(
    r"/(login/|logout/|messages.js|admin/login/|language/|healthz|favicon.ico|api/v1/(docs|openapi.json)?)$"
)
# Bookkeeping, not the game's data.
NO_ONES_DATA = re.compile(r'"(django_session|shop_goodstate)"')


def routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + simplify_regex(str(each.pattern)).removeprefix("/")
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def every_url(draft):
    """An argument that is not listed here is 1."""
    dagger = row_of(stored(draft), "items", "dagger.basic")
    known = {"game": "academy", "draft": "main", "table": "items", "uid": dagger.uid, "channel": "staging"}
    known |= {"name": "shop-data.json", "app_label": "shop", "format": "csv", "file_format": "csv"}
    known["draft_id"] = draft.pk
    for route in routes(get_resolver().url_patterns):
        if admin := re.match(r"/admin/(?:draft/<int:draft_id>/)?(auth|axes|shop)/(\w+)/<", route):
            first = apps.get_model(*admin.groups())._base_manager.order_by("pk").first()
            known["object_id"] = known["id"] = first.pk if first else 1
        yield re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(known.get(found[1], 1)), route)


def visit(client, method, url, form=None):
    """The response, and what it wrote. That is taken back, so that each visit finds the same game."""
    cookies = client.cookies.output(header="", sep=";")
    statements = []

    def note(execute, sql, *more):
        statements.append(sql)
        return execute(sql, *more)

    with transaction.atomic(), connection.execute_wrapper(note):
        response = getattr(client, method)(url, form)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return response, [
        sql for sql in statements if re.match("INSERT|UPDATE|DELETE", sql) and not NO_ONES_DATA.search(sql)
    ]


def signed_in_as(client, game, role):
    user = User.objects.create_user(f"{game.slug}-{role.name}", password=PASSWORD)
    game.memberships.create(user=user, role=role)
    client.force_login(user)
    return user


SIGNED_IN = ["another game's admin", *(role.name for role in Role)]
# One class serves every table's admin. Everybody walks that of items, and the other tables are dealt out among them.
DEALT_TO = {
    model._meta.model_name: who for model, who in zip(row_models(), cycle(SIGNED_IN)) if model.declared.name != "items"
}


def falls_to(who, url):
    admin = re.match(r"/admin/(draft/\d+/)?shop/(\w+)/", url)
    if admin and admin[1] and admin[2] in DEALT_TO:
        return False  # The same views again, under a draft's address.
    return who == "anonymous" or not admin or DEALT_TO.get(admin[2], who) == who


@pytest.mark.parametrize("who", ["anonymous", *SIGNED_IN])
def test_every_url(client, draft, other_draft, who):
    save(draft, *(add("modules", module=name) for name in MODULES))
    with_a_past(draft)
    role = Role.__members__.get(who)
    if who != "anonymous":
        signed_in_as(client, draft.game if role else other_draft.game, role or Role.ADMIN)
    urls = [url for url in dict.fromkeys(every_url(draft)) if falls_to(who, url)]
    assert {draft.url("channels"), draft.url("table", "items"), "/admin/shop/itemdef/"} <= set(urls)
    form = {"name": "x", "revision": draft.revision, "draft": draft.pk}
    for url in urls:
        # Above a designer, no role adds anything in the admin.
        for method in ("get",) if url.startswith("/admin/") and (role or 0) > Role.DESIGNER else ("get", "post"):
            response, wrote = visit(client, method, url, form if method == "post" else None)
            status, place = response.status_code, (who, method, url)
            assert status < 500, place
            assert "default-src 'self'" in response["Content-Security-Policy"], place
            # An address in the admin that names no draft means one's own game.
            at_home = role is None and response.get("Location", "").startswith(f"/admin/draft/{other_draft.pk}/")
            if method == "get" or ((role or 0) < Role.DESIGNER and not at_home):
                assert wrote == [], place
            if url.startswith("/api/v1/games/"):
                assert status in (401, 405), place
            elif who == "anonymous" and not PUBLIC.match(url):
                asked_to_sign_in = status == 401 if method == "post" else "login/" in response["Location"]
                assert asked_to_sign_in, place
            elif role is None:
                led_to = response.get("Location", "")
                led_up = url.startswith(led_to) and led_to.startswith("/games/academy/main/")
                assert not url.startswith("/games/academy/") or status in (404, 405) or led_up, place
                assert not re.search(b"Academy|dagger", response.getvalue()), place
            elif method == "get" and url.startswith("/games/") and role >= Role.DESIGNER:
                assert status != 403, place


def test_each_write_takes_its_role(client, draft, viewer):
    copy = with_a_past(draft)
    create_channel(draft.game, "qa", author=None)
    staging, production = ({"seen": last_move_id(channel(draft, name))} for name in ("staging", "production"))
    later = channel(draft, "staging").scheduled.get()
    writes = [
        (Role.VIEWER, draft.url("review"), {"text": "hm"}),
        (Role.VIEWER, draft.url("personal_tokens"), {"label": "prices"}),
        (Role.DESIGNER, draft.url("drafts"), {}),
        (Role.DESIGNER, copy.url("delete_draft"), {}),
        (Role.DESIGNER, draft.url("merge", **{"from": "try"}), {"seen": preview_merge(copy, draft).seen}),
        (Role.DESIGNER, draft.url("approve"), {"revision": draft.revision}),
        (Role.DESIGNER, draft.url("release", 1), {"name": "fix"}),
        (Role.DESIGNER, draft.url("move_channel", "staging"), {"to": "draft:try", **staging}),
        (Role.PUBLISHER, draft.url("move_channel", "staging"), {"to": "release:1", **staging}),
        (Role.PUBLISHER, draft.url("move_channel", "qa"), {"to": "draft:try", "seen": 0}),
        (Role.PUBLISHER, draft.url("rollback", "production"), production),
        (Role.DESIGNER, draft.url("approve"), {"revision": draft.revision, "ask": ""}),
        (Role.PUBLISHER, draft.url("schedule_promotion", "qa"), {"release": 1, "when": "2999-01-01 09:00"}),
        (Role.PUBLISHER, draft.url("cancel_promotion", "staging"), {"promotion": later.pk}),
        (Role.PUBLISHER, draft.url("new_release"), {"revision": draft.revision}),
        (Role.PUBLISHER, draft.url("new_token", "staging"), {}),
        (Role.PUBLISHER, draft.url("revoke_token", "staging"), {"token": channel(draft, "staging").tokens.get().pk}),
        (Role.ADMIN, draft.url("delete_comment"), {"comment": draft.comments.get().pk}),
        (Role.ADMIN, draft.url("channels"), {"name": "live-jp"}),
        (Role.ADMIN, draft.url("delete_channel", "qa"), {}),
        (Role.ADMIN, draft.url("members"), {"username": "minji", "password": PASSWORD, "role": 2}),
        (Role.ADMIN, draft.url("change_role"), {"user": viewer.pk, "role": 4}),
        (Role.ADMIN, draft.url("approval_rule"), {"needs_approval": "on"}),
    ]
    for role in Role:
        signed_in_as(client, draft.game, role)
        for least, url, form in writes:
            response, wrote = visit(client, "post", url, form)
            assert (response.status_code != 403, bool(wrote)) == (role >= least,) * 2, (role, url, form)


def test_an_admin_adds_members_but_takes_over_no_account_and_cannot_lock_the_game(client, draft, designer):
    me = signed_in_as(client, draft.game, Role.ADMIN)

    def invite(username, password):
        return client.post(draft.url("members"), {"username": username, "password": password, "role": 1})

    assert "too short" in invite("minji", "pw").text
    assert "no account" in invite("minji", "").text
    assert "valid username" in invite("min ji", PASSWORD).text
    outsider = User.objects.create_user("outsider", password=PASSWORD)
    assert "has an account already" in invite("outsider", "another password").text
    assert "is a member already" in invite("designer", "another password").text
    assert all(User.objects.get(pk=user.pk).check_password(PASSWORD) for user in (outsider, designer))
    assert invite("민지", PASSWORD).status_code == 302
    assert User.objects.get(username="민지").check_password(PASSWORD)
    for user in (me, designer):
        client.post(draft.url("change_role"), {"user": user.pk, "remove": ""})
    assert set(draft.game.memberships.values_list("user__username", "role")) == {(me.username, 4), ("민지", 1)}
