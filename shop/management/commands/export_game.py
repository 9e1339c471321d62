from argparse import ArgumentParser
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from economy.export import ExportBlocked, export_files
from economy.rules import Findings, validate
from shop.management.base import DataRefused, DraftCommand, WrongCall
from shop.management.findings import findings_document, findings_text
from shop.models import Draft
from shop.snapshots import snapshot_of


class Command(DraftCommand):
    help = "Writes the game's data, schema and TypeScript runtime. Writes nothing, and exits 1, on any error."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--out", required=True, metavar="DIR", help="made if missing; other files in it stay")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        # An unset shell variable must not scatter files over the current folder.
        if not options["out"]:
            raise WrongCall("--out needs a folder.")
        snapshot, folder = snapshot_of(draft), Path(options["out"])
        try:
            files = export_files(snapshot)
        except ExportBlocked as blocked:
            errors = Findings(list(blocked.errors), [], [])
            self.report(findings_document(validate(snapshot)), findings_text(errors).rpartition("\n")[0])
            raise DataRefused(f"{draft} has errors, so nothing was written.") from blocked
        _write_all(folder, files)
        digests = {name: sha256(content).hexdigest() for name, content in files.items()}
        self.report(
            {"out": str(folder), "revision": draft.revision, "files": list(files), "sha256": digests},
            f"Wrote {', '.join(files)} to {folder} ({draft}, revision {draft.revision}).",
        )


def _write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    """Staged first, so that a full disk leaves the earlier export whole and a watcher never reads half a file."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in files:
        if (folder / name).is_dir():
            raise WrongCall(f"{folder / name} is a folder, so nothing was written.")
    with TemporaryDirectory(dir=folder, prefix=".shopsmith-") as staging:
        for name, content in files.items():
            Path(staging, name).write_bytes(content)
        for name in files:
            Path(staging, name).replace(folder / name)
