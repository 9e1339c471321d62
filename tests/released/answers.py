"""What today's code says about a version's data, when it is asked that version's questions."""

import base64
import hmac
import io
import json
from contextlib import nullcontext
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client

from shop.actions.posting import notice_held_back_channels, send_posts
from shop.actions.promotions import make_due_promotions
from shop.actions.reviews import ask_for_approval
from shop.actions.webhooks import post_a_test
from shop.models import Draft, Game, Release, Webhook
from tests.receiver import receiving
from tests.released import offered_names
from tests.released.running import DESIGNER, PASSWORD, at_time, migrated, run, serving

_HEADERS = ("Content-Type", *(f"X-Shopsmith-{name}" for name in ("Release", "Draft", "Revision", "Behind")))


def main(folder, out=None):
    """Opens the database in the data folder and writes its exports to `out`. Without `out`, restores the backup."""
    kept = Path(folder)
    asked = json.loads((kept / "asked.json").read_text(encoding="utf-8"))
    # Version 1.0.0 had nothing that depends on the time, and was asked less.
    is_first = "now" not in asked
    with nullcontext() if is_first else at_time(asked["now"]):
        run("setup") if out else run("restore", kept / "backup.zip")
        with migrated():
            said = _about_the_data(asked)
            if not is_first:
                said |= {"games": _games(), "reads": _asked_of_api(asked["reads"], asked, kept)}
            if out and not is_first:
                said |= {"names": offered_names.names(), "reports": _reports(asked, kept, out)}
    return said


def _browser():
    return Client(headers={"host": "localhost"})


def _statuses(browser, addresses):
    """An old address may lead on to a new one, but not to the sign-in."""
    ends = {address: browser.get(address, follow=True) for address in addresses}
    return {address: "login" in end.request["PATH_INFO"] or end.status_code for address, end in ends.items()}


def _about_the_data(asked):
    browser = _browser()
    browser.post("/login/", {"username": DESIGNER, "password": PASSWORD})
    bundle = browser.get(asked["bundle"], headers={"Authorization": f"Bearer {asked['token']}"})
    return {
        "commands": {" ".join(command): json.loads(run(*command)) for command in asked["commands"]},
        "pages": _statuses(browser, asked["pages"]),
        "bundle": [sha256(bundle.content).hexdigest(), bundle.headers["ETag"]],
        "releases": {
            str(release.number): sha256(
                browser.get(f"/games/academy/main/releases/{release.number}/shop.zip").content
            ).hexdigest()
            for release in Release.objects.filter(game__slug="academy")
        },
        "history": {str(draft): _history(draft) for draft in Draft.objects.all()},
        "comments": {str(draft): [comment.text for comment in draft.comments.all()] for draft in Draft.objects.all()},
        "options": offered_names.options(),
    }


def _history(draft):
    def changes(change_set):
        return [[change.table, change.as_row_change().cells()] for change in change_set.changes.all()[:3]]

    return [
        [each.revision, each.author_name, each.created_at.isoformat(), each.door, each.reason, changes(each)]
        for each in draft.change_sets.all()
    ]


def _games():
    """What only the pages show."""

    def listed(rows, *fields):
        return list(rows.order_by("pk").values_list(*fields))

    return {
        game.slug: {
            "name": game.name,
            "needs approval": game.needs_approval,
            "members": listed(game.memberships, "user__username", "role"),
            "approvals": listed(game.drafts, "name", "approvals__author_name", "approvals__revision"),
            "releases": listed(game.releases, "number", "note", "revision", "sha256", "approved_by"),
            "channels": listed(game.channels, "name", "draft__name", "release__number"),
            "views": listed(game.views, "table", "name", "layout", "query"),
            "webhooks": listed(game.webhooks, "service", "address", "secret", "topics", "language"),
        }
        for game in Game.objects.all()
    }


def _asked_of_api(requests, asked, kept):
    return {
        f"{at} {each['as']} {each.get('get') or each['post']}": _reply(each, asked["secrets"][each["as"]], kept)
        for at, each in enumerate(requests)
    }


def _reply(request, token, kept):
    browser, headers = _browser(), {"Authorization": f"Bearer {token}"}
    if "json" in request:
        reply = browser.post(request["post"], request["json"], "application/json", headers=headers)
    elif "file" in request:
        with (kept / request["file"]).open("rb") as file:
            reply = browser.post(request["post"], request["form"] | {"file": file}, headers=headers)
    else:
        reply = browser.get(request["get"], headers=headers)
    if request.get("if changed"):
        reply = browser.get(request["get"], headers=headers | {"If-None-Match": reply.headers["ETag"]})
    return {
        "status": reply.status_code,
        "headers": {name: reply.headers[name].partition(";")[0] for name in _HEADERS if name in reply.headers},
        "etag is its hash": reply.headers.get("ETag") == f'"{sha256(reply.content).hexdigest()}"' or None,
        "body": _body(reply),
    }


def _body(reply):
    kind = reply.headers.get("Content-Type", "")
    if "json" in kind:
        return reply.json()
    if "zip" in kind:
        with ZipFile(io.BytesIO(reply.content)) as archive:
            return {name: sha256(archive.read(name)).hexdigest() for name in archive.namelist()}
    return sha256(reply.content).hexdigest()


def _reports(asked, kept, out):
    """These go on working with the data, so their order counts."""
    browser = _browser()
    browser.force_login(User.objects.get(username="admin"))
    with receiving() as receiver, serving() as site:
        Webhook.objects.update(address=receiver.address)
        places = {"{out}": str(out), "{kept}": str(kept), "{site}": site}
        reports = {
            "addresses": _statuses(browser, asked["addresses"]),
            "exports": _called(asked["exports"], places),
            "calls": _called(asked["calls"], places),
            "requests": _asked_of_api(asked["requests"], asked, kept),
        }
        with at_time(asked["later"]):
            _let_news_happen(Webhook.objects.get())
            later = _asked_of_api(asked["reads later"], asked, kept)
        return reports | {"later": later, "posts": [_post(each, asked["secrets"]) for each in receiver.received]}


def _called(commands, places):
    return {f"{at} {' '.join(command)}": _call(command, places) for at, command in enumerate(commands)}


def _call(command, places):
    out, code = io.StringIO(), 0
    for name, place in places.items():
        command = [word.replace(name, place) for word in command]
    try:
        call_command(*command, stdout=out)
    except CommandError as error:
        code = error.returncode
        assert out.tell(), f"{' '.join(command)}: {error}"
    printed = out.getvalue()
    # No path of this machine gets into the zip.
    for place in (*places.values(), str(settings.HOME)):
        printed = printed.replace(place, "…")
    return {"exit": code, "printed": json.loads(printed) if "--json" in command else None}


def _let_news_happen(webhook):
    main = webhook.game.drafts.get(name="main")
    make_due_promotions(webhook.game)
    notice_held_back_channels()
    ask_for_approval(main, main.revision, author=User.objects.get(username=DESIGNER))
    post_a_test(webhook, author=None)
    send_posts(webhook.pk)


def _post(received, secrets):
    """Checked as docs/webhooks.md tells a receiver to."""
    headers = received.headers
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + received.body
    digest = hmac.digest(base64.b64decode(secrets["webhook"].removeprefix("whsec_")), signed, "sha256")
    return {
        "body": received.json,
        "content type": headers["Content-Type"],
        "sent at": headers["webhook-timestamp"],
        "genuine": headers["webhook-signature"] == "v1," + base64.b64encode(digest).decode(),
    }
