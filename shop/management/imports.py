"""What the import commands share: their options, the run and the report."""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from economy.text.messages import listing
from shop.actions.importing import ImportRefused, apply_import, propose_import
from shop.management.base import DataRefused, DraftCommand, WrongCall
from shop.management.putting_back import back_at_download_lines, back_at_download_records, check_put_back
from shop.models import Draft
from shop.older_values import OlderValue, older_values
from shop.sheets.cells import MOST_BYTES, Book, UnreadableFile, WrongOption
from shop.sheets.opening import open_book
from shop.sheets.options import WHOLE_GAME, ImportOptions
from shop.sheets.problems import FileProblem, by_cause, first_of_each_cause
from shop.sheets.proposal import Part, Proposal
from shop.snapshots import snapshot_of

# For each cause. A person reads the text, and a program the JSON.
_PROBLEMS_IN_TEXT = 10
_PROBLEMS_IN_JSON = 100
_OLDER_VALUES_IN_TEXT = 10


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
        parser.add_argument("--encoding", help="default: UTF-8, CP949 or UTF-16, whichever fits")
        parser.add_argument("--reason", default="", help="for the history; default: the file's name")
        parser.add_argument("--all-problems", action="store_true", help="do not cut long lists of problems short")

    def import_options(self, draft: Draft, /, **options: Any) -> ImportOptions:
        raise NotImplementedError

    def check_call(self, proposal: Proposal) -> None:
        """Raises WrongCall when the options do not go with the file."""

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        path = Path(options["file"])
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        older: list[OlderValue] = []
        try:
            asked = replace(self.import_options(draft, **options), put_back=options["put_back"])
            book = open_book(path.name, data, options["encoding"])
            proposal = propose_import(draft, book, asked)
            self.check_call(proposal)
            check_put_back(proposal)
            older = older_values(draft, proposal)
            if options["dry_run"]:
                proposal.plan()
            else:
                proposal, _ = apply_import(draft, proposal, author=None, reason=options["reason"])
        except WrongOption as wrong:
            raise WrongCall(wrong.message) from None
        except UnreadableFile as unreadable:
            proposal = Proposal(snapshot_of(draft), Book(path.name, {}), asked, asked.table, None)
            proposal.problems.append(FileProblem.of(unreadable))
        except ImportRefused as refused:
            proposal = refused.proposal
        older = [] if proposal.problems else older
        everything = len(proposal.problems) if options["all_problems"] else 0
        self.report(
            _document(proposal, older, everything or _PROBLEMS_IN_JSON),
            "\n".join(_lines(proposal, older, everything or _PROBLEMS_IN_TEXT, options["dry_run"])),
        )
        if proposal.problems:
            raise DataRefused(f"{path.name} is refused, and nothing was written. Problems: {len(proposal.problems):,}.")


def _document(proposal: Proposal, older: Sequence[OlderValue], most: int) -> dict[str, Any]:
    parts = {part.table.name: _part_document(part) for part in proposal.parts}
    unread: dict[str, Any] = {
        "encoding": None,
        "ignored_columns": [],
        "skipped_rows": [],
        "new_columns": [],
        "new_choices": {},
    }
    return {
        **proposal.counts,
        **({"tables": parts} if proposal.table == WHOLE_GAME else next(iter(parts.values()), unread)),
        "ignored_sheets": proposal.ignored_sheets,
        "notes": [str(note) for note in (proposal.origin_note, *(n for p in proposal.parts for n in p.notes)) if note],
        "older_values": [{"table": each.table, "key": each.key, "column": each.column} for each in older],
        "back_at_download": back_at_download_records(proposal),
        "problem_count": len(proposal.problems),
        "problems": [
            {
                **({"table": problem.table} if proposal.table == WHOLE_GAME else {}),
                "row": problem.row,
                "column": problem.column,
                "value": problem.shown_value,
                "message": _explanation(problem),
            }
            for problem in first_of_each_cause(proposal.problems, most)
        ],
    }


def _part_document(part: Part) -> dict[str, Any]:
    return {
        "sheet": part.sheet.name,
        "header_row": part.header.row,
        "encoding": part.sheet.encoding,
        "ignored_columns": [heading.title for heading in part.ignored],
        "skipped_rows": list(part.body.skipped),
        "new_columns": [
            {"header": each.header, "name": each.name, "type": each.type, "doubt": each.doubt and str(each.doubt)}
            for each in part.shaping.columns
        ],
        "new_choices": part.shaping.new_words,
    }


def _lines(proposal: Proposal, older: Sequence[OlderValue], most: int, dry_run: bool) -> Iterator[str]:
    for part in proposal.parts:
        encoding = f" in {part.sheet.encoding}" if part.sheet.encoding else ""
        yield f"{part.table.name}: read “{part.sheet.name}”{encoding}, with the header in row {part.header.row}."
        if ignored := part.ignored:
            yield f"  Ignored columns: {listing((heading.title for heading in ignored), most=200)}."
        if skipped := part.body.skipped:
            yield f"  Skipped rows: {listing((f'{number} ({why})' for number, why in skipped.items()), most=30)}."
        yield from (f"  {note}" for note in part.notes)
    if proposal.ignored_sheets:
        yield f"Sheets not read: {listing(proposal.ignored_sheets, most=20)}."
    if proposal.origin_note:
        yield str(proposal.origin_note)
    yield from back_at_download_lines(proposal)
    for group in by_cause(proposal.problems):
        yield from (_problem_line(problem, proposal) for problem in group[:most])
        if len(group) > most:
            yield f"  … and {len(group) - most:,} more like these (--all-problems lists them)."
    for each in older[:_OLDER_VALUES_IN_TEXT]:
        yield f"{' '.join(filter(None, (each.table, each.key, each.column)))}: {each.message}"
    if len(older) > _OLDER_VALUES_IN_TEXT:
        yield f"  More older values: {len(older) - _OLDER_VALUES_IN_TEXT:,} (--json lists them)."
    if not proposal.problems:
        counts = " ".join(f"{name.capitalize()}: {count:,}." for name, count in proposal.counts.items())
        yield f"{counts} This was a dry run: nothing was written." if dry_run else counts


def _problem_line(problem: FileProblem, proposal: Proposal) -> str:
    table = problem.table if proposal.table == WHOLE_GAME else None
    place = ", ".join(filter(None, (table, f"row {problem.row}" if problem.row else None, problem.column)))
    return f"{place}: {_explanation(problem)}" if place else _explanation(problem)


def _explanation(problem: FileProblem) -> str:
    # `import_tables` has no option for choosing a sheet.
    has_option = problem.option and problem.table != WHOLE_GAME
    return f"{problem.message} Option: {problem.option}" if has_option else str(problem.message)
