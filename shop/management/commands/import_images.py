from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import transaction

from economy.changes import plan_edits
from shop.actions.images import apply_images, store_for_preview
from shop.images.dropped import Dropped, members_of_file, read_images
from shop.images.placing import Placing, WrongPlace, image_column, placing
from shop.images.shrinking import BadImage
from shop.management.base import DataRefused, DraftCommand, WrongCall
from shop.management.tables import find_table
from shop.models import Door, Draft
from shop.sheets.folders import Member, member_path, members_of_folder
from shop.snapshots import snapshot_of


class Command(DraftCommand):
    help = "Gives a table's rows their images, by the names of the files, as one change set."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("table", help="its name or title")
        parser.add_argument("path", help="a folder, a zip, or one PNG, JPEG or WebP file")
        parser.add_argument("--column", default="", help="made if missing; default: the first image column, or image")
        parser.add_argument("--by", default="", metavar="COLUMN", help="names the files; default: what fits best")
        parser.add_argument("--designers-only", action="store_true", help="keep a new column out of the export")
        parser.add_argument("--skip-refused", action="store_true", help="import the others when a file is refused")
        parser.add_argument("--dry-run", action="store_true", help="say what would happen, and write nothing")
        parser.add_argument("--reason", default="", help="kept in the history")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        snapshot = snapshot_of(draft)
        table = find_table(snapshot, options["table"])
        try:
            column, dropped = image_column(table, options["column"]), _read(options["path"])
            only = options["designers_only"]
            placed = placing(snapshot, table, dropped.paths, column=column, by=options["by"], designers_only=only)
        except WrongPlace as wrong:
            raise WrongCall(wrong.message) from wrong
        except BadImage as bad:
            raise DataRefused(bad.message) from bad
        document, lines = _document(placed, dropped), _lines(placed, dropped)
        if why := _why_not(placed, dropped, skips_refused=options["skip_refused"]):
            self.report(document | {"error": why}, "\n".join(lines))
            raise DataRefused(why)
        if options["dry_run"]:
            plan_edits(snapshot, placed.edits)
            return self.report(document, "\n".join([*lines, "This was a dry run, so nothing was written."]))
        kept = placed.images
        with transaction.atomic():
            store_for_preview(draft, [each for each in dropped.images.values() if each.path in kept], author=None)
            saved = apply_images(draft, kept, placed.edits, author=None, door=Door.IMPORT, reason=options["reason"])
        outcome = f"Saved as revision {saved.revision}." if saved else "No cell changed."
        return self.report(document | {"revision": saved and saved.revision}, "\n".join([*lines, outcome]))


def _read(typed: str) -> Dropped:
    if not typed:
        raise WrongCall("Name a folder, a zip or an image.")
    if (path := Path(typed)).is_dir():
        return read_images(members_of_folder(path))
    return read_images(members_of_file(member_path(path.name), Member(path.stat().st_size, path.read_bytes)))


def _why_not(placed: Placing, dropped: Dropped, *, skips_refused: bool) -> str:
    if dropped.refused and not skips_refused:
        return "A file was refused, so nothing was written. Mend it, or add --skip-refused."
    if not placed.images:
        return "No image fits a row, so nothing was written. Name the files after the keys, or add --by COLUMN."
    return ""


def _document(placed: Placing, dropped: Dropped) -> dict[str, object]:
    key, found = placed.table.key_text, placed.found
    return {
        "table": placed.table.name,
        "column": placed.column,
        "by": found.by and found.by.name,
        "matched": [{"key": key(each.row), "file": each.file, "image": each.image} for each in found.matches],
        "changed": len(placed.changing),
        "returned": list(placed.returned),
        "unmatched": found.unmatched,
        "ambiguous": [{"key": key(row), "files": files} for row, files in found.ambiguous],
        "refused": [{"file": file, "cause": str(cause)} for file, cause in dropped.refused.items()],
        "without_image": [key(row) for row in placed.left_bare],
        "revision": None,
    }


def _lines(placed: Placing, dropped: Dropped) -> list[str]:
    key, found = placed.table.key_text, placed.found
    return [
        *(f"refused: {file}: {cause}" for file, cause in dropped.refused.items()),
        *(f"no row: {file}" for file in found.unmatched),
        *(f"several files for {key(row)}: {', '.join(files)}" for row, files in found.ambiguous),
        *([f"Files that cells name already: {len(placed.returned)}."] if placed.returned else []),
        f"{placed.table.name}.{placed.column}, by {found.by.name if found.by else 'key'}: {len(found.matches)} matched,"
        f" {len(placed.changing)} changed, {len(placed.left_bare)} without an image.",
    ]
