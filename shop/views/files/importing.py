"""The import page, for the dashboard and the admin."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext

from economy.changes import Plan, Refused
from shop.actions.guards import clean_reason
from shop.actions.importing import apply_import, propose_import
from shop.actions.mappings import remembered_mappings
from shop.actions.permissions import require_editor
from shop.images.stored import lack_in_cells
from shop.models import ChangeSet, Door, Draft
from shop.older_values import older_values
from shop.sheets.cells import Book
from shop.sheets.options import WHOLE_GAME, ImportOptions
from shop.sheets.proposal import Proposal
from shop.snapshots import snapshot_of
from shop.versions import findings_changed
from shop.views.base import Request, draft_view, leave_for, render_page
from shop.views.files.counting import Tally
from shop.views.files.preview import changes_preview
from shop.views.files.visit import FileVisit


@draft_view
def import_page(request: Request, draft: Draft) -> HttpResponse:
    visit = ImportVisit(request, draft, request.POST.get("table", request.GET.get("table", "")), Door.IMPORT)
    if address := visit.run():
        return leave_for(request, address)
    return render_page(request, draft, "shop/files/import.html", visit.context, partial="preview")


class ImportVisit(FileVisit):
    def __init__(self, request: Request, draft: Draft, table: str, door: Door) -> None:
        require_editor(request.user, draft)
        super().__init__(request, snapshot_of(draft), table)
        self._draft, self._door = draft, door
        self.context["draft"] = draft

    def _propose(self, book: Book, options: ImportOptions) -> Proposal:
        options = replace(options, remembered=remembered_mappings(self._draft.game))
        return propose_import(self._draft, book, options, self._request.user, self._earlier)

    def _confirm(self, proposal: Proposal) -> str | None:
        try:
            _, change_set = apply_import(
                self._draft,
                proposal,
                author=self._request.user,
                door=self._door,
                reason=clean_reason(self._posted.get("reason", "")),
                token=self._posted.get("token", "")[:64],
                previewed=self._posted.get("fingerprint", ""),
            )
        except Refused as refused:
            self.context["reason_problem"] = refused.problems[0].message
            return None
        if change_set is None:
            return None
        messages.success(self._request, _notice(change_set, proposal))
        if lack := lack_in_cells(self._draft.game_id, snapshot_of(self._draft)):
            messages.warning(self._request, str(lack))
        if len(proposal.new_tables) == 1 and not proposal.parts:
            return self._draft.url("table", proposal.new_tables[0].name)
        if proposal.new_tables:
            return self._draft.get_absolute_url()
        if proposal.table in (WHOLE_GAME, None):
            return self._draft.url("change_set", change_set.revision)
        return self._draft.url("table", proposal.table)

    def _changes(self, proposal: Proposal, plan: Plan, page: str | None) -> dict[str, object]:
        findings = findings_changed(self._draft.game, plan.before, plan.after)
        return changes_preview(proposal, plan, page, findings, older_values(self._draft, proposal))


def _notice(change_set: ChangeSet, proposal: Proposal) -> str:
    """From the change set, because the second of two clicks finds nothing left to do in the file."""
    tally = Tally.of_change_set(change_set, proposal)
    notice = gettext(
        "Imported as r%(revision)d: %(added)d added, %(changed)d changed, %(deleted)d deleted. Undo takes it back."
    )
    counts = {"added": tally.rows["created"], "changed": tally.rows["updated"], "deleted": tally.rows["deleted"]}
    return " ".join([notice % {"revision": change_set.revision, **counts}, *(f"{each}." for each in tally.shaping)])
