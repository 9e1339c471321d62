"""shopsmith as docs/running.md sets it up for a team, by that page's own commands and nginx block.

Only the names, ports and paths are the test's: all listens on loopback, in a folder and a database of its own.
"""

import os
import re
import shlex
import shutil
import socket
import subprocess
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from secrets import token_hex
from urllib.parse import quote, urlsplit

from django.conf import settings

from config.server.front import WORKER_THREADS
from tests.conftest import PASSWORD
from tests.server import children_of, eventually, get, manage, paused, real_server

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
_PAGE = (settings.ROOT / "docs" / "running.md").read_text(encoding="utf-8")
_DATABASE_PASSWORD = "p@ss/w#rd?%"
# What /etc/nginx/nginx.conf would give, without a path outside the folder.
_AROUND_THE_BLOCK = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include shop.conf;
}
"""


@dataclass
class Deployment:
    url: str
    # Where shopsmith itself listens, behind nginx.
    plain_url: str
    certificate: Path
    variables: dict
    workers: list

    def run(self, *arguments):
        """What a command prints."""
        done = manage(*arguments, **self.variables)
        assert done.returncode == 0, done.stderr
        return done.stdout

    @contextmanager
    def only_worker(self, number):
        """Pauses the other one, and gives each of its threads a request, so that this one takes all further ones."""
        address = urlsplit(self.plain_url).netloc
        with ExitStack() as waiting, paused(self.workers[1 - number]):
            with paused(self.workers[number]):
                for _ in range(2 * WORKER_THREADS):
                    waiting.enter_context(closing(HTTPConnection(address))).request("GET", "/login/")
                # One connection is taken at a time, so after these the requests above have been handed on.
                for _ in range(2):
                    get(address, "/healthz")
            yield


@contextmanager
def deployed(folder, superuser_url):
    port = _free_port()
    url = f"https://localhost:{port}"
    with _own_database(urlsplit(superuser_url)) as database_url:
        variables = {
            "DATABASE_URL": database_url,
            "SHOPSMITH_PUBLIC_URL": url,
            "SHOPSMITH_HOME": str(folder / "home"),
            "SHOPSMITH_ADMIN_PASSWORD": PASSWORD,
            "SHOPSMITH_SECRET_KEY": settings.SECRET_KEY,
            "DJANGO_ALLOW_ASYNC_UNSAFE": "",  # Set in this process for Playwright.
        }
        with real_server("--workers", "2", **variables) as server, _nginx(folder, port, server.address):
            assert get(server.address, "/healthz")[0].status == 200
            plain_url = f"http://{server.address}".replace("127.0.0.1", "localhost")
            yield Deployment(url, plain_url, folder / "shop.pem", variables, children_of(server)[:2])


def _documented(pattern, replacements):
    text = re.search(pattern, _PAGE, re.MULTILINE)[1]
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new)
    return text


@contextmanager
def _own_database(superuser):
    """Yields the URL of a new role, which may do no more than the page gives it."""
    name = f"shopsmith_nginx_{token_hex(4)}"

    def as_superuser(*command):
        # With no terminal, --pwprompt reads standard input.
        typed = f"{_DATABASE_PASSWORD}\n" * 2
        subprocess.run(command, env=variables, input=typed, text=True, start_new_session=True, check=True)

    host, port = superuser.hostname, superuser.port or 5432
    login = {"PGHOST": host, "PGPORT": str(port), "PGUSER": superuser.username, "PGPASSWORD": superuser.password or ""}
    variables = os.environ | login
    try:
        for program in ("createuser", "createdb"):
            line = _documented(rf"^(?:sudo -u postgres )?({program} .*)", {"shopsmith": name})
            as_superuser(*shlex.split(line, comments=True))
        own = {"shopsmith": name, "PASSWORD": quote(_DATABASE_PASSWORD, safe=""), "127.0.0.1:5432": f"{host}:{port}"}
        yield _documented(r"^export DATABASE_URL=(.*)", own)
    finally:
        as_superuser("dropdb", "--if-exists", "--force", name)
        as_superuser("dropuser", "--if-exists", name)


@contextmanager
def _nginx(folder, port, upstream):
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -keyout shop.key -out shop.pem -subj /CN=localhost"
    subprocess.run([*certify.split(), "-addext", "subjectAltName=DNS:localhost"], cwd=folder, check=True)
    own = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/shop.example.com": str(folder / "shop"),
        "shop.example.com": "localhost",
        "127.0.0.1:8000": upstream,
    }
    (folder / "shop.conf").write_text(_documented(r"^```nginx\n([^`]*)", own))
    (folder / "nginx.conf").write_text(_AROUND_THE_BLOCK)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            eventually((folder / "nginx.pid").exists)  # Written once it listens.
            yield
        finally:
            nginx.terminate()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
