"""Answering what needs attention: confirm a value, mend a finding, accept or reopen a warning."""

from collections.abc import Mapping

from economy.editing import Add, Delete, Edit, Problem, Refused, Update
from economy.messages import Message
from economy.provenance import after_confirming
from economy.rules import Finding, Severity, validate
from economy.schema.team import ACCEPTED_WARNINGS
from economy.snapshot import Snapshot
from shop.actions.edit import apply_edits, locked
from shop.actions.permissions import Author
from shop.models import ChangeSet, Door, Draft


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
    with locked(draft) as snapshot:
        finding = _as_shown(snapshot, name, fingerprint)
        if finding.mend is None:
            raise _refusal(Message("This finding has no one obvious mend."))
        return apply_edits(draft, finding.mend.edits, author=author, door=Door.PAGE, reason=str(finding.problem))


def accept_warning(draft: Draft, name: str, fingerprint: str, reason: str, *, author: Author) -> ChangeSet | None:
    with locked(draft) as snapshot:
        finding = _as_shown(snapshot, name, fingerprint)
        if finding.severity is Severity.ERROR:
            raise _refusal(Message("An error cannot be accepted. It has to be mended."))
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


def _as_shown(snapshot: Snapshot, name: str, fingerprint: str) -> Finding:
    finding = validate(snapshot).named(name)
    if finding is None or finding.fingerprint != fingerprint:
        raise _refusal(Message("The values have changed since this finding was shown. Look at it again."))
    return finding


def _refusal(message: Message) -> Refused:
    return Refused([Problem("", None, None, message, conflict=True)])
