from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from shop.management.base import ShopCommand, WrongCall
from shop.management.commands.setup import how_to_sign_in, set_up

_EVERY_ADDRESS = ("0.0.0.0", "::")
_THREADS = 8


class Command(ShopCommand):
    help = "Sets up what is missing, then serves the dashboard."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s; 0 picks a free one")

    def run(self, **options: Any) -> None:
        host, port = options["host"], options["port"]
        if not 0 <= port <= 65535:
            raise WrongCall("The port is a number from 0 to 65535.")
        # Before set-up, so that a busy port cannot swallow the password that is shown only once.
        try:
            server: Any = create_server(get_wsgi_application(), host=host, port=port, threads=_THREADS)
        except (OSError, ValueError) as error:
            raise WrongCall(f"Cannot listen on {host}:{port} ({error}). Choose another --host or --port.") from error
        installed = set_up([])
        name = "127.0.0.1" if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        address = f"http://{name}:{getattr(server, 'effective_port', port)}/"
        lines = [f"shopsmith is running at {address} (Ctrl+C stops it).", how_to_sign_in(installed)]
        if host in _EVERY_ADDRESS:
            lines.append("Colleagues can reach it under the names in SHOPSMITH_ALLOWED_HOSTS.")
        self.report({"address": address, "password": installed.generated_password}, "\n".join(lines))
        self.stdout.flush()
        server.run()
