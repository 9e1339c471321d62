"""What the commands share: --game, --draft, --json, and the exit codes."""

import json
import sys
from argparse import ArgumentParser
from typing import Any, NoReturn

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from config.outages import in_one_line, outage_behind
from economy.changes import Refused
from economy.tables.module import ALWAYS
from economy.text.messages import excerpt, listing
from shop.models import MAIN_DRAFT, Draft, Game
from shop.snapshots import snapshot_of
from shop.versions import NoSuchVersion, find_game_draft


class WrongCall(CommandError):
    """Exit 2: an unknown game, draft, table, file, floor or the like."""

    def __init__(self, message: object) -> None:
        super().__init__(str(message), returncode=2)


class DataRefused(CommandError):
    """Exit 1: refused because of the data, and nothing was written."""

    def __init__(self, message: object) -> None:
        super().__init__(str(message), returncode=1)


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


class FailsPlainly(BaseCommand):
    """At a terminal, Django would put the name of the exception's class before its sentence."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except CommandError as error:
            if options.get("traceback") or not getattr(self, "_called_from_command_line", False):
                raise
            self.stderr.write(str(error))
            sys.exit(error.returncode)


class ShopCommand(FailsPlainly):
    """Subclasses implement `run`, and print through `report`."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON document and nothing else")

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **options)
        refuse = parser.error

        def refuse_as_json(message: str) -> NoReturn:
            self.stdout.write(json.dumps({"error": message}))
            refuse(message)

        if parser.called_from_command_line and "--json" in sys.argv:
            parser.error = refuse_as_json  # type: ignore[method-assign]
        return parser

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        self._as_json, self._reported = options["json"], False
        try:
            try:
                self.run(**options)
            except NoSuchVersion as error:
                raise WrongCall(error.message) from error
            except ValidationError as error:
                raise WrongCall(" ".join(error.messages)) from error
            except Refused as error:
                raise DataRefused(error.problems[0].message) from error
            except OSError as error:
                raise WrongCall(f"{error.filename or 'Cannot go on'}: {error.strerror or error}") from error
            except DatabaseError as error:
                outage = outage_behind(error)
                raise WrongCall(in_one_line(*outage) if outage else f"The database cannot be used: {error}") from error
        except CommandError as error:
            if not self._reported:
                self.report({"error": str(error)}, "")
            raise

    def report(self, document: object, text: str) -> None:
        """The result: `document` under --json, else `text`."""
        self._reported = True
        if self._as_json:
            self.stdout.write(json.dumps(document, indent=2))
        elif text:
            self.stdout.write(text)


class DraftCommand(ShopCommand):
    """Subclasses implement `run_on`."""

    # Which must be on in the draft.
    module = ALWAYS

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--game", help="default: the first game")
        parser.add_argument("--draft", default=MAIN_DRAFT, help="default: %(default)s")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        raise NotImplementedError

    def run(self, **options: Any) -> None:
        draft = find_draft(options["game"], options["draft"])
        if self.module not in (snapshot := snapshot_of(draft)).modules:
            raise WrongCall(snapshot.schema.modules[self.module].is_off)
        self.run_on(draft, **options)


def require_database() -> None:
    if needs_migrating():
        raise WrongCall("The database is not set up, or is from an older version. Run the setup command first.")


def find_draft(game_name: str | None, draft_name: str) -> Draft:
    require_database()
    games = {game.slug: game for game in Game.objects.all()}
    if not games:
        raise WrongCall("There is no game yet. Run the setup command first.")
    game = next(iter(games.values())) if game_name is None else games.get(game_name)
    if game is None:
        raise WrongCall(f"There is no game “{excerpt(game_name)}”. Games: {listing(games, most=20)}.")
    return find_game_draft(game, draft_name)
