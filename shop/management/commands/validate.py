from typing import Any

from shop.management.base import DataRefused, DraftCommand
from shop.management.findings import findings_document, findings_text
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.versions import release_findings


class Command(DraftCommand):
    help = "Runs every rule on the draft, and checks its targets. Exits 1 on any error."

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        findings = release_findings(draft.game, snapshot_of(draft))
        self.report(findings_document(findings), findings_text(findings))
        if findings.errors:
            raise DataRefused(f"{draft} has errors.")
