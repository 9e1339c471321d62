from argparse import ArgumentParser
from typing import Any

from economy.checks.validation import Findings
from economy.export import ExportBlocked
from shop.actions.releases import release_draft
from shop.management.base import DataRefused, DraftCommand
from shop.management.findings import finding_lines, findings_document
from shop.models import Draft
from shop.release_warnings import warnings_of


class Command(DraftCommand):
    help = "Makes the draft's present revision the next numbered release. Exits 1 on any error."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--note", default="")
        parser.add_argument("--revision", type=int, help="refuse unless the draft is still at this revision")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        try:
            release = release_draft(draft, author=None, note=options["note"], reviewed=options["revision"])
        except ExportBlocked as blocked:
            errors = Findings(list(blocked.errors), [], [])
            self.report(findings_document(errors), "\n".join(finding_lines(errors)))
            raise DataRefused(f"{draft} has errors, so nothing was released.") from blocked
        worded = warnings_of(release)
        warnings = [{"code": code, "message": message} for code, message in worded]
        lines = [f"warning {code}: {message}" for code, message in worded]
        lines.append(f"Release {release.number} is revision {release.revision} of {draft} (SHA-256 {release.sha256}).")
        self.report(
            {"release": release.number, "sha256": release.sha256, "revision": release.revision, "warnings": warnings},
            "\n".join(lines),
        )
