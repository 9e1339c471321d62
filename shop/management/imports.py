"""What the import commands share: their options and the run."""

from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from economy.tables.snapshot import Snapshot
from shop.actions.importing import ImportRefused, apply_import, propose_import
from shop.images.stored import lack_in_cells
from shop.management.base import DataRefused, DraftCommand, WrongCall
from shop.management.formula_reports import add_formula_arguments, check_values_only, formula_options
from shop.management.import_reports import import_document, import_lines
from shop.management.putting_back import check_put_back
from shop.models import Draft
from shop.older_values import OlderValue, older_values
from shop.sheets.cells import Book, UnreadableFile, WrongOption
from shop.sheets.opening import open_path
from shop.sheets.options import ImportOptions
from shop.sheets.problems import FileProblem
from shop.sheets.proposal import Proposal
from shop.snapshots import snapshot_of

# For each cause. A person reads the text, and a program the JSON.
_PROBLEMS_IN_TEXT = 10
_PROBLEMS_IN_JSON = 100


class ImportCommand(DraftCommand):
    """Subclasses implement `import_options`."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--dry-run", action="store_true", help="report what would change, and write nothing")
        parser.add_argument("--replace", action="store_true", help="also delete the rows that the file lacks")
        parser.add_argument("--overwrite", action="store_true", help="read an exported workbook as an ordinary file")
        parser.add_argument(
            "--put-back",
            action="append",
            default=[],
            metavar="NAME",
            help="take from the file a cell or row that is listed as back at the download's value, or “all”",
        )
        parser.add_argument("--new-columns", action="store_true", help="make a column of each header that is none yet")
        parser.add_argument("--widen-types", action="store_true", help="give an own table's column a type that fits")
        add_formula_arguments(parser)
        parser.add_argument("--encoding", help="default: UTF-8, CP949 or UTF-16, whichever fits")
        parser.add_argument("--reason", default="", help="for the history; default: the file's name")
        parser.add_argument("--all-problems", action="store_true", help="do not cut long lists of problems short")

    def import_options(self, snapshot: Snapshot, /, **options: Any) -> ImportOptions:
        raise NotImplementedError

    def check_call(self, proposal: Proposal) -> None:
        """Raises WrongCall when the options do not go with the file."""

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        older: list[OlderValue] = []

        def imported(book: Book, asked: ImportOptions) -> Proposal:
            proposal = propose_import(draft, book, asked)
            self.check_call(proposal)
            check_put_back(proposal)
            check_values_only(proposal)
            older.extend(older_values(draft, proposal))
            return (
                proposal
                if options["dry_run"]
                else apply_import(draft, proposal, author=None, reason=options["reason"])[0]
            )

        self.run_import(snapshot_of(draft), imported, older, draft.game_id, **options)

    def run_import(
        self,
        snapshot: Snapshot,
        imported: Callable[[Book, ImportOptions], Proposal],
        older: Sequence[OlderValue] = (),
        game_id: int | None = None,
        /,
        **options: Any,
    ) -> None:
        """Reads the file, hands it to `imported` and reports the outcome."""
        path = Path(options["file"])
        try:
            shared = {
                name: options[name] for name in ("replace", "overwrite", "put_back", "new_columns", "widen_types")
            }
            asked = replace(self.import_options(snapshot, **options), **shared, **formula_options(**options))
            proposal = imported(open_path(path, options["encoding"]), asked)
            if options["dry_run"]:
                proposal.plan()
        except WrongOption as wrong:
            raise WrongCall(wrong.message) from None
        except UnreadableFile as unreadable:
            proposal = Proposal(snapshot, Book(path.name, {}), asked, asked.table, None)
            proposal.problems.append(FileProblem.of(unreadable))
        except ImportRefused as refused:
            proposal = refused.proposal
        older = [] if proposal.problems else older
        everything = len(proposal.problems) if options["all_problems"] else 0
        document = import_document(proposal, older, everything or _PROBLEMS_IN_JSON)
        lines = [*import_lines(proposal, older, everything or _PROBLEMS_IN_TEXT, options["dry_run"])]
        if not proposal.problems and proposal.planned and (lack := lack_in_cells(game_id, proposal.planned.after)):
            document["notes"].append(str(lack))
            lines.append(str(lack))
        self.report(document, "\n".join(lines))
        if proposal.problems:
            raise DataRefused(f"{path.name} is refused, and nothing was written. Problems: {len(proposal.problems):,}.")
