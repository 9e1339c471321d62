from argparse import ArgumentParser
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from economy.checks.validation import Findings, validate, with_findings
from economy.export import ExportBlocked, export_files, files_of
from economy.modules.team.export_rules import text_like_formulas
from economy.tables.game_settings import CSV, EXPORT_TARGETS, TYPESCRIPT, targets_of
from shop.management.base import DataRefused, DraftCommand, WrongCall
from shop.management.findings import finding_lines, findings_document
from shop.management.output import write_whole
from shop.models import Draft, Release
from shop.snapshots import snapshot_of
from shop.versions import find_release, release_snapshot


class Command(DraftCommand):
    help = "Writes the game's data as JSON, TypeScript or CSV. Writes nothing, and exits 1, on any error."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--out", required=True, metavar="DIR", help="made if missing; other files in it stay")
        parser.add_argument(
            "--target", action="append", choices=EXPORT_TARGETS, help=f"may be repeated; default: {TYPESCRIPT}"
        )
        parser.add_argument("--release", metavar="N", help="write this release, as it was stored, instead of the draft")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        # An unset shell variable must not scatter files over the current folder.
        if not options["out"]:
            raise WrongCall("--out needs a folder.")
        folder = Path(options["out"])
        release = None if options["release"] is None else find_release(draft.game, options["release"])
        targets = tuple(options["target"] or ())
        files = _stored(release, targets) if release else self._exported(draft, targets or (TYPESCRIPT,))
        folder.mkdir(parents=True, exist_ok=True)
        write_whole({folder / name: content for name, content in files.items()})
        digests = {name: sha256(content).hexdigest() for name, content in files.items()}
        revision, number = (release.revision, release.number) if release else (draft.revision, None)
        self.report(
            {"out": str(folder), "revision": revision, "release": number, "files": list(files), "sha256": digests},
            f"Wrote {', '.join(files) or 'no files'} to {folder} ({release or draft}, revision {revision}).",
        )

    def _exported(self, draft: Draft, targets: tuple[str, ...]) -> Mapping[str, bytes]:
        snapshot = snapshot_of(draft)
        try:
            files = export_files(snapshot, targets)
        except ExportBlocked as blocked:
            self.report(findings_document(validate(snapshot)), "\n".join(finding_lines(blocked.errors)))
            raise DataRefused(f"{draft} has errors, so nothing was written.") from blocked
        if CSV in targets:
            for line in finding_lines(
                with_findings(Findings([], [], []), snapshot, text_like_formulas(snapshot)).warnings
            ):
                self.stderr.write(line)
        return files


def _stored(release: Release, targets: tuple[str, ...]) -> Mapping[str, bytes]:
    """All that it holds, unless targets are asked for."""
    if not targets:
        return release.files()
    snapshot = release_snapshot(release)
    held = targets_of(snapshot)
    if lacking := [target for target in targets if target not in held]:
        raise DataRefused(f"{release} was made without the target {lacking[0]}. It holds: {', '.join(held)}.")
    wanted = files_of(snapshot, targets)
    return {name: content for name, content in release.files().items() if name in wanted}
