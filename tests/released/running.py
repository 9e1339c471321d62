"""Running the program as a user would, on a data folder of its own and at a fixed time."""

import io
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from datetime import datetime
from importlib import import_module
from pathlib import Path
from threading import Thread
from unittest.mock import patch
from wsgiref.simple_server import WSGIRequestHandler, make_server

import django
from django.conf import settings
from django.core.management import call_command

ROOT = Path(__file__).parents[2]
DESIGNER, PASSWORD = "기획자", "only in this test"


def in_own_process(home, module, *arguments):
    """What the module's `main` returns. None of the caller's settings reach it, and no proxy."""
    variables = {name: value for name, value in os.environ.items() if not name.startswith("SHOPSMITH_")}
    variables |= {"SHOPSMITH_HOME": str(home), "SHOPSMITH_ADMIN_PASSWORD": PASSWORD, "no_proxy": "*"}
    variables |= {"DATABASE_URL": "", "DJANGO_SETTINGS_MODULE": "config.settings"}
    command = [sys.executable, "-m", "tests.released.running", module, *arguments]
    done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def run(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out)
    return out.getvalue()


@contextmanager
def migrated():
    """Each command would load all the migrations again, only to find them applied."""
    with patch("shop.management.base.needs_migrating", return_value=False):
        yield


@contextmanager
def at_time(time):
    moment = datetime.fromisoformat(time)
    with patch("django.utils.timezone.now", lambda: moment), patch("economy.tables.timing.datetime") as of_checks:
        of_checks.now = lambda _zone: moment
        yield


class _Quiet(WSGIRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving():
    """Yields the address of `config.wsgi:application`, on this machine."""
    from config.wsgi import application

    with make_server("127.0.0.1", 0, application, handler_class=_Quiet) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


if __name__ == "__main__":
    django.setup()
    # Without the server's clock, so that nothing is promoted or posted unasked.
    settings.BACKGROUND_THREADS = False
    print(json.dumps(import_module(f"tests.released.{sys.argv[1]}").main(*sys.argv[2:])))
