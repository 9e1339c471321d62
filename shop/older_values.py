"""Where a file that cannot remember its export, such as a CSV, would put back what someone has since changed."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from economy.changes import Add, Update
from economy.tables.table import BOOKKEEPING
from economy.text.messages import Message
from shop.models import Change, ChangeSet, Draft
from shop.models.history import MOVED
from shop.sheets.proposal import Proposal

_UIDS_PER_QUERY = 900


@dataclass(frozen=True)
class OlderValue:
    table: str
    uid: str
    key: str
    # None for a deleted row that would come back.
    column: str | None
    # The latest that moved away from it.
    replaced_in: ChangeSet

    @property
    def message(self) -> Message:
        revision, who = self.replaced_in.revision, self.replaced_in.author_name or Message("the command line")
        if self.column is None:
            return Message("Brings back a row deleted in r{revision} by {who}.", revision=revision, who=who)
        return Message("Puts back a value replaced in r{revision} by {who}.", revision=revision, who=who)


def older_values(draft: Draft, proposal: Proposal) -> list[OlderValue]:
    history = Change.objects.filter(change_set__draft=draft).select_related("change_set").order_by("pk")
    updates = [edit for edit in proposal.edits if isinstance(edit, Update)]
    if proposal.exported is None:
        found = [*_older_cells(history, proposal, updates), *_deleted_rows(history, proposal)]
    else:
        # What a download changes, someone changed in it on purpose. But it may be an older copy than the last import.
        again = {cell for part in proposal.parts for cell in part.comparison.imported_again}
        uids = {uid for uid, _ in again}
        older = _older_cells(history, proposal, [edit for edit in updates if edit.uid in uids])
        found = [each for each in older if (each.uid, each.column) in again]
    return list({(older.uid, older.column): older for older in found}.values())


def _older_cells(history: QuerySet[Change], proposal: Proposal, updates: list[Update]) -> Iterator[OlderValue]:
    tables = {edit.uid: edit.table for edit in updates}
    for start in range(0, len(updates), _UIDS_PER_QUERY):
        wanted = {edit.uid: edit.values for edit in updates[start : start + _UIDS_PER_QUERY]}
        for past in history.filter(uid__in=wanted).exclude(columns__in=["", MOVED]):
            table = tables[past.uid]
            key = proposal.snapshot.tables[table].key_text(proposal.snapshot.by_uid(table)[past.uid])
            change = past.as_row_change()
            assert change.before and change.after
            # Before it was overridden, a cell followed its formula, which an edit asks for with None.
            overridden = {*change.after.overrides} - {*change.before.overrides}
            for column, (then, _) in change.cells().items():
                older = (then, None) if column in overridden else (then,)
                if wanted[past.uid].get(column, ...) in older and column not in BOOKKEEPING:
                    yield OlderValue(table, past.uid, key, column, past.change_set)


def _deleted_rows(history: QuerySet[Change], proposal: Proposal) -> Iterator[OlderValue]:
    added = {
        (part.table.name, part.comparison.row_by_uid[edit.uid].key): edit.uid
        for part in proposal.parts
        for edit in part.comparison.edits
        if isinstance(edit, Add)
    }
    for past in history.filter(table__in={table for table, _ in added}, after__isnull=True).iterator():
        table, row = proposal.snapshot.tables[past.table], past.as_row_change().row
        if uid := added.get((past.table, table.key_of(row))):
            yield OlderValue(past.table, uid, table.key_text(row), None, past.change_set)
