import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command

from shop.actions.install import ADMIN_NAME, Installed, install
from shop.management.base import ShopCommand, needs_migrating
from shop.samples import SAMPLES


def set_up(samples: list[str]) -> Installed:
    if needs_migrating():
        call_command("migrate", verbosity=0, interactive=False)
    return install(samples, os.environ.get("SHOPSMITH_ADMIN_PASSWORD"))


def how_to_sign_in(installed: Installed) -> str:
    if installed.generated_password:
        return f"Sign in as {ADMIN_NAME} with the password {installed.generated_password} (shown only this once)."
    if installed.admin_created:
        return f"Sign in as {ADMIN_NAME} with the password in SHOPSMITH_ADMIN_PASSWORD."
    return f"Sign in with your account. A lost password is reset by the command: changepassword {ADMIN_NAME}"


class Command(ShopCommand):
    help = "Creates or migrates the database, loads sample games, and makes the user admin."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--sample", action="append", default=[], choices=SAMPLES, help="default: academy, if there is no game"
        )

    def run(self, **options: Any) -> None:
        installed = set_up(options["sample"])
        lines = [f"Data folder: {settings.HOME}", *(f"Loaded the sample game {slug}." for slug in installed.loaded)]
        self.report(
            {"home": str(settings.HOME), "loaded": installed.loaded, "password": installed.generated_password},
            "\n".join([*lines, how_to_sign_in(installed)]),
        )
