"""Edits and files. Both are tried first, and then saved as one change set by the path that every page takes."""

from collections.abc import Callable
from hashlib import sha256

from django.http import HttpResponse
from ninja import File, Form, Router, UploadedFile

from economy.changes import Plan, Refused, plan_edits
from economy.changes.comparison import compare
from economy.checks.validation import raised_and_cleared
from economy.tables.snapshot import Snapshot
from economy.text.messages import excerpt, listing
from shop.actions.edit import apply_edits, locked
from shop.actions.guards import clean_reason
from shop.actions.importing import ImportRefused, apply_import, propose_import
from shop.actions.permissions import require_editor
from shop.actions.rule_guard import require_role_for_rules
from shop.management.differences import difference_record
from shop.management.findings import finding_record
from shop.management.import_reports import import_document
from shop.management.tables import find_table
from shop.models import ChangeSet, Door, Draft
from shop.older_values import older_values
from shop.script_api import shapes
from shop.script_api.access import DRAFT, OwnersRequest, find_draft
from shop.script_api.named_rows import edits_of, refusal_of
from shop.script_api.reading import answer
from shop.script_api.refusals import Declined
from shop.sheets.cells import MOST_BYTES, UnreadableFile, WrongOption
from shop.sheets.opening import open_book
from shop.sheets.options import WHOLE_GAME, Corrections, ImportOptions
from shop.sheets.proposal import Proposal
from shop.snapshots import snapshot_at, snapshot_of
from shop.versions import findings_in

# For each cause.
_MOST_PROBLEMS = 100

router = Router()


class _Write:
    """What the two routes share: the role, the repeat, the base revision and the answer."""

    def __init__(self, request: OwnersRequest, game: str, draft: str, asked: shapes.Saving) -> None:
        self.draft, self.asked = find_draft(request, game, draft), asked
        require_editor(request.auth, self.draft)
        # Only here would a misplaced or misspelt `dry_run` go unnoticed.
        # Edits are JSON, also when `curl -d` calls them a form.
        form = request.POST if isinstance(asked, shapes.Importing) else ()
        if stray := [*request.GET, *(name for name in form if name not in type(asked).model_fields)]:
            known = listing(type(asked).model_fields, most=20)
            raise Declined(422, f"“{excerpt(stray[0])}” is no option here. Send these in the body: {known}.")
        clean_reason(asked.reason)
        mine = f"{request.auth.pk} {asked.request_id}".encode(errors="replace")
        self.token = sha256(mine).hexdigest() if asked.request_id else ""

    def earlier(self) -> ChangeSet | None:
        is_known = self.token and not self.asked.dry_run
        return self.draft.change_sets.filter(token=self.token).first() if is_known else None

    def require_base(self, draft: Draft) -> None:
        if (base := self.asked.base_revision) not in (None, draft.revision):
            detail = f"{draft.name} is at revision {draft.revision}, not {base}. Nothing was saved. Read it again."
            raise Declined(409, detail, revision=draft.revision)

    def finish(self, plan: Plan, save: Callable[[], ChangeSet | None]) -> dict[str, object]:
        if self.asked.dry_run:
            return _outcome(self.draft, self.draft.revision, False, plan.before, plan.after)
        with locked(self.draft) as before:
            if not (earlier := self.earlier()):
                self.require_base(self.draft)
                saved, after = save() is not None, snapshot_of(self.draft)
        return self.repeat(earlier) if earlier else _outcome(self.draft, self.draft.revision, saved, before, after)

    def repeat(self, earlier: ChangeSet) -> dict[str, object]:
        snapshot_of(self.draft)
        before, after = (snapshot_at(self.draft, earlier.revision + step) for step in (-1, 0))
        return _outcome(self.draft, earlier.revision, True, before, after)


@router.post(f"{DRAFT}/edits", url_name="edits", response={200: shapes.Outcome, **shapes.WRITE_REFUSALS})
def edits(request: OwnersRequest, game: str, draft: str, asked: shapes.Edits) -> HttpResponse:
    """Adds, updates and deletes rows of any tables: all of them as one change set, or none. Takes a designer.

    As in the grid, formulas follow, a rename reaches the rows that refer to it, and findings do not stop a save.
    """
    write = _Write(request, game, draft, asked)
    snapshot = snapshot_of(write.draft)
    if earlier := write.earlier():
        return answer(write.repeat(earlier))
    write.require_base(write.draft)
    wanted = edits_of(snapshot, asked.edits)
    try:
        plan = plan_edits(snapshot, wanted)
        require_role_for_rules(write.draft, plan, request.auth, Door.API)
        outcome = write.finish(
            plan,
            lambda: apply_edits(
                write.draft,
                wanted,
                author=request.auth,
                door=Door.API,
                reason=asked.reason,
                token=write.token,
                planned=plan,
            ),
        )
    except Refused as refused:
        raise refusal_of(wanted, refused.problems) from refused
    return answer(outcome)


@router.post(f"{DRAFT}/import", url_name="import", response={200: shapes.Imported, **shapes.WRITE_REFUSALS})
def import_file(
    request: OwnersRequest, game: str, draft: str, file: File[UploadedFile], asked: Form[shapes.Importing]
) -> HttpResponse:
    """Imports a CSV, TSV or XLSX file, a zip of them or `shop-data.json`: all of it or nothing. Takes a designer."""
    write = _Write(request, game, draft, asked)
    if sum(len(files) for _, files in request.FILES.lists()) > 1:
        raise Declined(422, "Send one file. Several tables go in a zip or a workbook.")
    snapshot = snapshot_of(write.draft)
    if earlier := write.earlier():
        return answer(write.repeat(earlier) | {"report": None})
    write.require_base(write.draft)
    try:
        book = open_book(file.name or "", file.read(MOST_BYTES + 1), asked.encoding or None)
        proposal = propose_import(write.draft, book, _options(snapshot, asked), request.auth)
        write.require_base(write.draft)  # Reading the file may have moved it on.
        if (plan := proposal.plan()) is None:
            raise ImportRefused(proposal)
        older = older_values(write.draft, proposal)

        def save() -> ChangeSet | None:
            nonlocal proposal
            proposal, change_set = apply_import(
                write.draft, proposal, author=request.auth, door=Door.API, reason=asked.reason, token=write.token
            )
            return change_set

        outcome = write.finish(plan, save)
    except (UnreadableFile, WrongOption) as wrong:
        raise Declined(422, wrong.message) from wrong
    except ImportRefused as refused:
        raise _refusal_of_file(refused.proposal) from refused
    return answer(outcome | {"report": import_document(proposal, older, _MOST_PROBLEMS)})


def _options(snapshot: Snapshot, asked: shapes.Importing) -> ImportOptions:
    if asked.table and asked.new_tables:
        raise Declined(422, "new_tables names each table after its file or sheet, so it does not go with table.")
    if asked.sheet and not asked.table:
        raise Declined(422, "sheet goes with table.")
    table = find_table(snapshot, asked.table).name if asked.table else WHOLE_GAME
    switches = asked.model_dump(include={"replace", "overwrite", "new_tables", "new_columns", "widen_types"})
    return ImportOptions(table, corrections={table: Corrections(asked.sheet)} if asked.sheet else {}, **switches)


def _refusal_of_file(proposal: Proposal) -> Declined:
    problems = import_document(proposal, [], _MOST_PROBLEMS)["problems"]
    return Declined(422, f"Nothing was saved. {proposal.problems[0].message}", problems=problems)


def _outcome(draft: Draft, revision: int, saved: bool, before: Snapshot, after: Snapshot) -> dict[str, object]:
    changes, findings = compare(before, after), findings_in(draft.game, after)
    raised, cleared = raised_and_cleared(findings_in(draft.game, before), findings)
    return {
        "saved": saved,
        "revision": revision,
        "change_count": len(changes),
        "changes": list(map(difference_record, changes[: shapes.MOST_LISTED])),
        "errors": len(findings.errors),
        "warnings": len(findings.warnings),
        "raised": list(map(finding_record, raised[: shapes.MOST_LISTED])),
        "cleared": list(map(finding_record, cleared[: shapes.MOST_LISTED])),
    }
