from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from shop.actions.backups import back_up, is_set_up
from shop.management.base import ShopCommand, WrongCall


class Command(ShopCommand):
    help = "Writes every game, with its history and releases, and every account to one file. Works while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", metavar="FILE", type=Path)

    def run(self, **options: Any) -> None:
        # A nightly job that looks at the wrong folder must not replace a good backup with an empty one.
        if not is_set_up():
            raise WrongCall("The database is not set up, so there is nothing to back up.")
        rows = back_up(options["file"])
        self.report({"file": str(options["file"]), "rows": rows}, f"Wrote {rows:,} rows to {options['file']}.")
