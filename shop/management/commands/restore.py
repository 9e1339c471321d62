from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from shop.actions.backups import restore
from shop.management.base import ShopCommand


class Command(ShopCommand):
    help = "Replaces the whole database with a backup, from either kind of database. What was there is backed up first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", metavar="FILE", type=Path)

    def run(self, **options: Any) -> None:
        rows, replaced = restore(options["file"])
        kept = f" What was there before is in {replaced}." if replaced else ""
        self.report({"rows": rows, "replaced": replaced and str(replaced)}, f"Restored {rows:,} rows.{kept}")
