from argparse import ArgumentParser
from typing import Any

from economy.checks.validation import Findings, validate, with_findings
from economy.export import DATA_FILE
from economy.modules.team.export_rules import text_like_formulas
from economy.tables.game_settings import CSV
from shop.management.base import DataRefused, DraftCommand
from shop.management.building import Build, add_build_arguments
from shop.management.findings import finding_lines, findings_document
from shop.models import Draft, Release
from shop.snapshots import snapshot_of
from shop.versions import find_release, release_snapshot


class Command(DraftCommand):
    help = "Writes the game's files, for each target and template. Writes nothing, and exits 1, on any error."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add_build_arguments(parser)
        parser.add_argument("--release", metavar="N", help="write this release, as it was stored, instead of the draft")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        build = Build.of(options)
        release = None if options["release"] is None else find_release(draft.game, options["release"])
        files = _released(release, build, whole=not options["target"]) if release else self._exported(draft, build)
        revision, number = (release.revision, release.number) if release else (draft.revision, None)
        document, text = build.write(files, f"{release or draft}, revision {revision}")
        self.report(document | {"revision": revision, "release": number}, text)

    def _exported(self, draft: Draft, build: Build) -> dict[str, bytes]:
        snapshot = snapshot_of(draft)
        if (findings := validate(snapshot)).errors:
            self.report(findings_document(findings), "\n".join(finding_lines(findings.errors)))
            raise DataRefused(f"{draft} has errors, so nothing was written.")
        if CSV in build.targets:
            for line in finding_lines(
                with_findings(Findings([], [], []), snapshot, text_like_formulas(snapshot)).warnings
            ):
                self.stderr.write(line)
        return build.files(snapshot, {})


def _released(release: Release, build: Build, whole: bool) -> dict[str, bytes]:
    snapshot, stored = release_snapshot(release), release.files()
    return build.with_templates(stored, snapshot, stored[DATA_FILE]) if whole else build.files(snapshot, stored)
