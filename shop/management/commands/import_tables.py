from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.db import connection

from economy.tables.snapshot import Snapshot
from shop.actions.games import blank_game
from shop.actions.importing import create_game_from, propose_game
from shop.management.base import WrongCall, require_database
from shop.management.formula_reports import check_values_only
from shop.management.imports import ImportCommand
from shop.models import MAIN_DRAFT, Game
from shop.sheets.cells import Book
from shop.sheets.options import WHOLE_GAME, ImportOptions
from shop.sheets.proposal import Proposal


class Command(ImportCommand):
    help = "Imports every table of a folder, a zip, a workbook or shop-data.json: all of them or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="path")
        super().add_arguments(parser)
        parser.add_argument("--new-tables", action="store_true", help="make a table of each sheet that is none yet")
        parser.add_argument("--new-game", metavar="SLUG", help="make this game, with every module off, and fill it")

    def import_options(self, snapshot: Snapshot, /, **options: Any) -> ImportOptions:
        return ImportOptions(WHOLE_GAME, new_tables=options["new_tables"] or options["new_game"] is not None)

    def run(self, **options: Any) -> None:
        if (slug := options["new_game"]) is None:
            super().run(**options)
            return
        if options["game"] not in (None, slug) or options["draft"] != MAIN_DRAFT:
            raise WrongCall("--new-game makes its own game and draft, so it takes neither --game nor --draft.")
        if not connection.introspection.table_names():
            # A first command. A database of an older version is left to `setup`, which people run after a backup.
            call_command("migrate", verbosity=0, interactive=False)
        require_database()
        if Game.objects.filter(slug=slug).exists():
            raise WrongCall(f"The game {slug} already exists. To import into it, pass --game instead of --new-game.")
        Game(slug=slug, name=slug).full_clean()

        def imported(book: Book, asked: ImportOptions) -> Proposal:
            if options["dry_run"] or asked.formula_choices:
                check_values_only(proposal := propose_game(book, asked))
            if options["dry_run"]:
                return proposal
            return create_game_from(slug, slug, book, author=None, options=asked, reason=options["reason"])[1]

        self.run_import(blank_game(), imported, **options)
        if not options["dry_run"] and not options["json"]:
            self.stdout.write(f"Made the game {slug}. In the dashboard it is at /games/{slug}/{MAIN_DRAFT}/.")
