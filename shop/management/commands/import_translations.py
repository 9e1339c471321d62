from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from economy.languages.answers import Verdict
from shop.actions.translating import import_translations
from shop.management.base import DataRefused, DraftCommand, WrongCall
from shop.models import Draft
from shop.sheets.cells import UnreadableFile, WrongOption
from shop.sheets.opening import open_path
from shop.sheets.returned_workbook import SKIPPED, Note


class Command(DraftCommand):
    help = "Saves the translations in a translator's workbook. One that a colleague has changed meanwhile is kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the workbook, one of its sheets as CSV, or a folder or zip of them")
        super().add_arguments(parser)
        parser.add_argument("--overwrite", action="store_true", help="the file wins over a colleague's translation")
        parser.add_argument("--dry-run", action="store_true", help="report, and save nothing")
        parser.add_argument("--encoding", help="of a CSV file; default: UTF-8, CP949 or UTF-16, as detected")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        revision, dry_run = draft.revision, options["dry_run"]
        try:
            book = open_path(Path(options["file"]), options["encoding"])
            returned = import_translations(draft, book, author=None, overwrite=options["overwrite"], dry_run=dry_run)
        except WrongOption as wrong:
            raise WrongCall(wrong.message) from wrong
        except UnreadableFile as unreadable:
            raise DataRefused(unreadable.message) from unreadable
        counts = {str(name): returned.counts[name] for name in (*Verdict, SKIPPED)}
        notes, problems = _records(returned.notes), _records(returned.problems)
        lines = [f"{each['sheet']}, row {each['row']}: {each['message']}" for each in problems or notes]
        if not problems:
            lines.append(", ".join(f"{name.replace('_', ' ')}: {count:,}" for name, count in counts.items()))
            lines += ["This was a dry run, so nothing was saved."] * dry_run
        document = {"written": draft.revision != revision, "counts": counts, "notes": notes, "problems": problems}
        self.report(document, "\n".join(lines))
        if problems:
            raise DataRefused("Nothing was saved.")


def _records(notes: list[Note]) -> list[dict[str, object]]:
    return [{"sheet": note.sheet, "row": note.row, "message": str(note.message)} for note in notes]
