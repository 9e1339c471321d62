from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from economy.checks.validation import Findings, validate, validate_at, with_findings
from economy.export import DATA_FILE
from economy.export.left_out import client_view
from economy.modules.team.export_rules import text_like_formulas
from economy.tables.game_settings import CSV, targets_of
from economy.tables.snapshot import Snapshot
from shop.images.stored import require_images, with_images
from shop.management.base import DataRefused, DraftCommand
from shop.management.building import Build, add_build_arguments
from shop.management.findings import finding_lines, findings_document
from shop.models import Draft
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
        whole = release_snapshot(release) if release else self._without_errors(draft, build)
        snapshot = client_view(whole) if options["client"] else whole
        # A release holds only the server's files.
        stored = release.files() if release and snapshot is whole else {}
        if release and not options["target"]:
            build = replace(build, targets=targets_of(snapshot))
        if stored and not options["target"] and options["at"] is None:
            files = build.with_templates(stored, snapshot, stored[DATA_FILE])
        else:
            files = build.files(snapshot, stored)
        require_images(draft.game_id, files)
        files = with_images(draft.game_id, files)
        if CSV in build.targets and not release:
            risky = with_findings(Findings([], [], []), snapshot, text_like_formulas(snapshot)).warnings
            for line in finding_lines(risky):
                self.stderr.write(line)
        for note in build.notes(snapshot):
            self.stderr.write(note)
        if options["client"] and snapshot is whole:
            self.stderr.write("Nothing is server-only, so the client gets all of it.")
        revision, number = (release.revision, release.number) if release else (draft.revision, None)
        document, text = build.write(files, snapshot, f"{release or draft}, revision {revision}")
        self.report(document | {"revision": revision, "release": number}, text)

    def _without_errors(self, draft: Draft, build: Build) -> Snapshot:
        snapshot = snapshot_of(draft)
        findings = validate(snapshot)
        # The time may be over, and so not among those that were checked.
        if (time := build.time.moment(snapshot)) and not findings.errors:
            findings = validate_at(snapshot, time)
        if findings.errors:
            self.report(findings_document(findings), "\n".join(finding_lines(findings.errors)))
            raise DataRefused(f"{draft} has errors, so nothing was written.")
        return snapshot
