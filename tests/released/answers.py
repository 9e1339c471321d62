"""What the program says about the data folder in SHOPSMITH_HOME. `python -m tests.released.answers` prints it."""

import io
import json
import os
import sys
from hashlib import sha256
from unittest.mock import patch

import django

PASSWORD = "only in this test"


def run(*arguments):
    from django.core.management import call_command

    out = io.StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


def answers(asked):
    """`asked` has the commands, the pages and the channel's token."""
    from django.test import Client

    from shop.models import Draft, Release

    browser = Client(headers={"host": "localhost"})
    browser.post("/login/", {"username": "기획자", "password": PASSWORD})
    bundle = browser.get(asked["bundle"], headers={"Authorization": f"Bearer {asked['token']}"})
    # Each command would load all the migrations again, only to find them applied.
    with patch("shop.management.base.needs_migrating", return_value=False):
        commands = {" ".join(command): json.loads(run(*command)) for command in asked["commands"]}
    return {
        "commands": commands,
        "pages": {address: browser.get(address).status_code for address in asked["pages"]},
        "bundle": [sha256(bundle.content).hexdigest(), bundle.headers["ETag"]],
        "releases": {
            str(release.number): sha256(
                browser.get(f"/games/academy/main/releases/{release.number}/shop.zip").content
            ).hexdigest()
            for release in Release.objects.all()
        },
        "history": {str(draft): _history(draft) for draft in Draft.objects.all()},
        "comments": {str(draft): [comment.text for comment in draft.comments.all()] for draft in Draft.objects.all()},
        "options": _options(),
    }


def _history(draft):
    def changes(change_set):
        return [[change.table, change.as_row_change().cells()] for change in change_set.changes.all()[:3]]

    return [
        [each.revision, each.author_name, each.created_at.isoformat(), each.door, each.reason, changes(each)]
        for each in draft.change_sets.all()
    ]


def _options():
    from django.core.management import get_commands, load_command_class

    ours = [name for name, app in get_commands().items() if app == "shop" and name not in ("migrate", "makemessages")]
    parsers = {name: load_command_class("shop", name).create_parser("shopsmith", name) for name in ours}
    return {name: dict.fromkeys(parser._option_string_actions, True) for name, parser in parsers.items()}


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    run(*sys.argv[1:])
    print(json.dumps(answers(json.load(sys.stdin))))
