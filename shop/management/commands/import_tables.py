from argparse import ArgumentParser
from typing import Any

from shop.management.imports import ImportCommand
from shop.models import Draft
from shop.sheets.options import WHOLE_GAME, ImportOptions


class Command(ImportCommand):
    help = "Imports every table of a workbook, a zip of CSV files or shop-data.json: all of them or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        super().add_arguments(parser)

    def import_options(self, draft: Draft, /, **options: Any) -> ImportOptions:
        return ImportOptions(WHOLE_GAME, options["replace"], options["overwrite"])
