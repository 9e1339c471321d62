"""The real server in a process of its own, on the test's database (which needs `transactional_db`)."""

import json
import os
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import takewhile
from pathlib import Path
from time import monotonic, sleep
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.db import connection
from django.test import Client

_CSRF_TOKEN = "t" * 32


def environment():
    """For a command in another process."""
    name = connection.settings_dict["NAME"]
    url = (
        f"sqlite:///{name}"
        if connection.vendor == "sqlite"
        else urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    )
    return os.environ | {"DATABASE_URL": url, "DJANGO_SETTINGS_MODULE": "config.settings"}


@contextmanager
def real_server(*options, **variables):
    """Yields the process, with its `address` as host:port."""
    command = [sys.executable, "manage.py", "serve", "--port", "0", "--json", *options]
    variables = environment() | variables
    with subprocess.Popen(command, cwd=settings.ROOT, env=variables, stdout=subprocess.PIPE, text=True) as process:
        try:
            started = "".join(takewhile(lambda line: line != "}\n", process.stdout)) + "}"
            process.address = urlsplit(json.loads(started)["address"]).netloc
            yield process
        finally:
            process.terminate()


class HttpClient:
    """A signed-in browser, as far as JSON requests and forms go."""

    def __init__(self, server, user):
        signed_in = Client()
        signed_in.force_login(user)
        session = signed_in.cookies[settings.SESSION_COOKIE_NAME].value
        self.connection = HTTPConnection(server.address, timeout=60)
        self.headers = {
            "Cookie": f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={_CSRF_TOKEN}",
            "X-CSRFToken": _CSRF_TOKEN,
            "Content-Type": "application/json",
            "Accept": "application/json",
        }

    def post(self, path, body):
        """(status, the answer's bytes)"""
        self.connection.request("POST", path, json.dumps(body), self.headers)
        response = self.connection.getresponse()
        return response.status, response.read()

    def submit(self, path, **fields):
        """The status of a posted form."""
        headers = self.headers | {"Content-Type": "application/x-www-form-urlencoded", "Accept": "text/html"}
        self.connection.request("POST", path, urlencode(fields), headers)
        response = self.connection.getresponse()
        response.read()
        return response.status


def children_of(server):
    """The process ids of its workers and then its exporter, on Linux."""
    listed = (path.read_text().split() for path in Path(f"/proc/{server.pid}/task").glob("*/children"))
    return [int(pid) for pids in listed for pid in pids if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


@contextmanager
def paused(*pids):
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    try:
        eventually(lambda: all("(stopped)" in Path(f"/proc/{pid}/status").read_text() for pid in pids))
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)


def eventually(condition):
    deadline = monotonic() + 60
    while not condition():
        assert monotonic() < deadline
        sleep(0.02)


def get(address, path, **headers):
    """(the response, its bytes) from host:port."""
    with closing(HTTPConnection(address, timeout=60)) as http:
        http.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        response = http.getresponse()
        return response, response.read()


def manage(*arguments, **variables):
    """A command, run to its end in another process."""
    command = [sys.executable, "manage.py", *map(str, arguments)]
    variables = environment() | variables
    return subprocess.run(command, cwd=settings.ROOT, env=variables, capture_output=True, encoding="utf-8", check=False)
