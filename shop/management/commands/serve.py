import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.db import connection

from config.server.front import serve
from shop.clock import catch_up
from shop.management.base import ShopCommand, WrongCall
from shop.management.commands.setup import how_to_sign_in, set_up

# A socket on every address of one family is reached under that family's loopback address.
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# Windows cannot wait for many more processes at once.
_MOST_WORKERS = 60


class Command(ShopCommand):
    help = "Sets up what is missing, then serves the dashboard."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s; 0 picks a free one")
        parser.add_argument("--workers", type=int, default=1, help="processes for designers; default: %(default)s")

    def run(self, **options: Any) -> None:
        host, port = options["host"], options["port"]
        if not 0 <= port <= 65535:
            raise WrongCall("The port is a number from 0 to 65535.")
        if not 1 <= options["workers"] <= _MOST_WORKERS:
            raise WrongCall(f"--workers is a number from 1 to {_MOST_WORKERS}.")
        # Before set-up, so that a busy port cannot swallow the password that is shown only once.
        try:
            listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except (OSError, TypeError, ValueError) as error:
            place = f"{_in_url(host)}:{port}"
            raise WrongCall(f"Cannot listen on {place} ({error}). Choose another --host or --port.") from error
        installed = set_up([])
        bound, port = listener.getsockname()[:2]
        name = _in_url(_LOOPBACK_OF.get(bound, host))
        address = f"http://{name}:{port}/"
        lines = [f"shopsmith is running at {address} (Ctrl+C stops it).", how_to_sign_in(installed)]
        if settings.SECURE_SSL_REDIRECT:
            lines.append(f"It answers through the proxy at https://{settings.SECURE_SSL_HOST}/.")
        elif bound in _LOOPBACK_OF:
            lines.append("Colleagues can reach it under the names in SHOPSMITH_ALLOWED_HOSTS.")
        self.report({"address": address, "password": installed.generated_password}, "\n".join(lines))
        self.stdout.flush()
        connection.close()
        catch_up()  # Before the first poll is answered.
        serve(listener, name, options["workers"])


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
