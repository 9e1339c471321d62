"""Answering what needs attention: confirm a value, mend a finding, accept or reopen a warning."""

from collections.abc import Mapping

from economy.changes import Add, Delete, Edit, Update
from economy.checks import Finding, Severity
from economy.tables.accepted_warnings import ACCEPTED_WARNINGS
from economy.tables.provenance import after_confirming
from economy.text.messages import Message
from shop.actions.edit import apply_edits, locked
from shop.actions.guards import refusal
from shop.actions.permissions import Author
from shop.models import ChangeSet, Door, Draft
from shop.snapshots import snapshot_of
from shop.versions import draft_findings, release_findings


def confirm_cells(
    draft: Draft, table_name: str, seen: Mapping[str, Mapping[str, object]], *, author: Author, door: Door
) -> ChangeSet | None:
    """Confirms the values in `seen`, by uid and column. A value that has changed since is refused, not confirmed."""
    with locked(draft) as snapshot:
        table = snapshot.tables[table_name]
        edits = []
        for uid, cells in seen.items():
            row = snapshot[table].by_uid.get(uid)
            settled = after_confirming(table, row, cells) if row else {}
            edits.append(Update(table_name, uid, {**cells, **settled}, seen=cells))
        return apply_edits(draft, edits, author=author, door=door)


def mend_finding(draft: Draft, name: str, fingerprint: str, *, author: Author) -> ChangeSet | None:
    with locked(draft):
        finding = _as_shown(draft, name, fingerprint)
        if finding.mend is None:
            raise refusal(Message("This finding has no one obvious mend."), conflict=True)
        return apply_edits(draft, finding.mend.edits, author=author, door=Door.PAGE, reason=str(finding.problem))


def accept_warning(draft: Draft, name: str, fingerprint: str, reason: str, *, author: Author) -> ChangeSet | None:
    with locked(draft) as snapshot:
        finding = _as_shown(draft, name, fingerprint)
        if finding.severity is Severity.ERROR:
            raise refusal(Message("An error cannot be accepted. It has to be mended."), conflict=True)
        values = {"finding": name, "reason": reason, "fingerprint": fingerprint}
        lapsed = snapshot[ACCEPTED_WARNINGS].find(name)
        edit: Edit = (
            Update(ACCEPTED_WARNINGS.name, lapsed.uid, values) if lapsed else Add(ACCEPTED_WARNINGS.name, values)
        )
        return apply_edits(draft, [edit], author=author, door=Door.PAGE, reason=reason)


def reopen_warning(draft: Draft, name: str, *, author: Author) -> ChangeSet | None:
    with locked(draft) as snapshot:
        row = snapshot[ACCEPTED_WARNINGS].find(name)
        return apply_edits(
            draft, [Delete(ACCEPTED_WARNINGS.name, row.uid)] if row else [], author=author, door=Door.PAGE
        )


def _as_shown(draft: Draft, name: str, fingerprint: str) -> Finding:
    finding = draft_findings(draft).named(name) or release_findings(draft.game, snapshot_of(draft)).named(name)
    if finding is None or finding.fingerprint != fingerprint:
        raise refusal(Message("The values have changed since this finding was shown. Look at it again."), conflict=True)
    return finding
