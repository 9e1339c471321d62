from argparse import ArgumentParser
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from economy.checks.validation import validate
from economy.export import ExportBlocked, export_files
from shop.management.base import DataRefused, DraftCommand, WrongCall
from shop.management.findings import finding_lines, findings_document
from shop.management.output import write_whole
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.versions import find_release


class Command(DraftCommand):
    help = "Writes the game's data, schema and TypeScript runtime. Writes nothing, and exits 1, on any error."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--out", required=True, metavar="DIR", help="made if missing; other files in it stay")
        parser.add_argument("--release", metavar="N", help="write this release, as it was stored, instead of the draft")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        # An unset shell variable must not scatter files over the current folder.
        if not options["out"]:
            raise WrongCall("--out needs a folder.")
        folder = Path(options["out"])
        release = None if options["release"] is None else find_release(draft.game, options["release"])
        files = release.files() if release else self._exported(draft)
        folder.mkdir(parents=True, exist_ok=True)
        write_whole({folder / name: content for name, content in files.items()})
        digests = {name: sha256(content).hexdigest() for name, content in files.items()}
        revision, number = (release.revision, release.number) if release else (draft.revision, None)
        self.report(
            {"out": str(folder), "revision": revision, "release": number, "files": list(files), "sha256": digests},
            f"Wrote {', '.join(files)} to {folder} ({release or draft}, revision {revision}).",
        )

    def _exported(self, draft: Draft) -> Mapping[str, bytes]:
        snapshot = snapshot_of(draft)
        try:
            return export_files(snapshot)
        except ExportBlocked as blocked:
            self.report(findings_document(validate(snapshot)), "\n".join(finding_lines(blocked.errors)))
            raise DataRefused(f"{draft} has errors, so nothing was written.") from blocked
