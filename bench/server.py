"""The real server in processes of its own, and what a browser and a game server send it."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from shop.actions.tokens import issue_token
from shop.models import Channel

_CSRF_TOKEN = "t" * 32


@contextmanager
def running_server(workers: int = 1) -> Iterator[str]:
    """Yields its address, as host:port."""
    command = [sys.executable, "manage.py", "serve", "--port", "0", "--json", "--workers", str(workers)]
    with subprocess.Popen(command, cwd=settings.ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            started = "".join(takewhile(lambda line: line != "}\n", process.stdout or ())) + "}"
            yield urlsplit(json.loads(started)["address"]).netloc
        finally:
            process.terminate()


def browser_headers(user: User) -> dict[str, str]:
    browser = Client()
    browser.force_login(user)
    session = browser.cookies[settings.SESSION_COOKIE_NAME].value
    cookie = f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={_CSRF_TOKEN}"
    return {"Cookie": cookie, "X-CSRFToken": _CSRF_TOKEN}


def poll_of(channel: Channel) -> tuple[str, dict[str, str]]:
    """The path and the headers, with a new token."""
    headers = {"Authorization": f"Bearer {issue_token(channel, author=None)}", "Accept-Encoding": "gzip"}
    return reverse("api:bundle", args=[channel.game.slug, channel.name]), headers
