from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from shop.actions.importing import origin_of
from shop.management.base import DraftCommand
from shop.management.output import write_whole
from shop.management.tables import format_of
from shop.models import Draft
from shop.sheets.exporting import GAME_FORMATS, game_file
from shop.snapshots import snapshot_of


class Command(DraftCommand):
    help = "Writes every table: as one workbook, or as a zip of CSV files."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--format", choices=GAME_FORMATS, help="default: as --out ends, else xlsx")
        parser.add_argument("--out", metavar="FILE", required=True)

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        snapshot, out = snapshot_of(draft), options["out"]
        write_whole({Path(out): game_file(snapshot, format_of(options["format"], out, GAME_FORMATS), origin_of(draft))})
        self.report({"file": out, "revision": draft.revision}, f"Wrote {draft} at r{draft.revision} to {out}.")
