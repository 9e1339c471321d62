"""Undo, redo and revert. Each is a new change set, so history is never rewritten."""

from django.db.models import Exists, Max, OuterRef, QuerySet

from economy.changes import Edit
from economy.changes.diff import RowChange
from economy.changes.reverting import carry_others, not_overwritten, only_cell, reverting_edits, reverts_alone
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from shop.actions.edit import apply_edits, locked
from shop.actions.guards import refusal
from shop.actions.permissions import Author, require_editor
from shop.models import Change, ChangeKind, ChangeSet, Door, Draft
from shop.past_definitions import definitions_at
from shop.snapshots import as_usual, snapshot_at


def undo_stack(draft: Draft, author: Author) -> QuerySet[ChangeSet]:
    """The author's changes, latest first, but for those that an undo has taken back or passed over."""
    own, revision = _own(draft, author), OuterRef("revision")
    reaching_back = own.filter(kind=ChangeKind.UNDO, revision__gt=revision, reverts__revision__lte=revision)
    return own.exclude(kind=ChangeKind.UNDO).exclude(Exists(reaching_back))


def redo_stack(draft: Draft, author: Author) -> QuerySet[ChangeSet]:
    """The author's undos since their last new change, latest first, but for those that are redone."""
    own = _own(draft, author)
    last_new = own.filter(kind__in=[ChangeKind.EDIT, ChangeKind.REVERT]).aggregate(last=Max("revision", default=0))
    undos = own.filter(kind=ChangeKind.UNDO, revision__gt=last_new["last"])
    return undos.exclude(reverted_by__kind=ChangeKind.REDO)


def undo(
    draft: Draft, *, author: Author, door: Door, token: str = "", passing: int = 0, after: int = 0
) -> ChangeSet | None:
    """None when there is nothing to undo. Raises Refused when someone else has changed one of the cells since.

    `passing` leaves that many of the latest changes as they are, so that one which is refused does not block the rest.
    Only a change made `after` that revision is taken: the caller has a step of its own there, which was never saved.
    """
    with locked(draft):
        target = undo_stack(draft, author).filter(revision__gt=after)[passing:].first()
        return _take_back(draft, target, ChangeKind.UNDO, author, door, "", token)


def redo(draft: Draft, *, author: Author, door: Door, token: str = "", after: int = 0) -> ChangeSet | None:
    with locked(draft):
        target = redo_stack(draft, author).filter(revision__gt=after).first()
        return _take_back(draft, target, ChangeKind.REDO, author, door, "", token)


def revert(draft: Draft, change_set: ChangeSet, *, author: Author, reason: str = "") -> ChangeSet | None:
    """Takes back any past change set. None when its cells have their old values already."""
    return _take_back(draft, change_set, ChangeKind.REVERT, author, Door.PAGE, reason, "")


def revert_cell(draft: Draft, stored: Change, column: str, *, author: Author, reason: str = "") -> ChangeSet | None:
    """Takes back one cell of a change set. It is an ordinary edit, so a merge that brought the cell stays merged."""
    require_editor(author, draft)
    with locked(draft) as snapshot:
        change = stored.as_row_change()
        revision = stored.change_set.revision
        table = definitions_at(draft, revision).tables.get(change.table)
        entered = change.cells().keys() - set(stored.causes or ())
        if not (table and change.before and change.after and column in entered and reverts_alone(table, column)):
            raise refusal(Message("This cell can only be reverted with the rest of its change."))
        edits = _reverting(draft, snapshot, revision, [only_cell(table, change.before, change.after, column)])
        return apply_edits(draft, edits, author=author, door=Door.PAGE, reason=reason)


def _reverting(draft: Draft, snapshot: Snapshot, revision: int, changes: list[RowChange]) -> list[Edit]:
    then = snapshot_at(draft, revision) if carry_others(snapshot, changes) else definitions_at(draft, revision)
    return reverting_edits(snapshot, changes, then)


def _own(draft: Draft, author: Author) -> QuerySet[ChangeSet]:
    return draft.change_sets.filter(author=author).exclude(door=Door.SETUP)


def _own_changes_since(draft: Draft, author: Author, target: ChangeSet) -> list[RowChange]:
    """What the author has done to the same rows in later changes that still stand, having been passed over."""
    own = _own(draft, author).filter(revision__gt=target.revision)
    standing = own.exclude(kind=ChangeKind.UNDO).filter(reverted_by=None)
    later = Change.objects.filter(change_set__in=standing, uid__in=target.changes.values("uid"))
    return [change.as_row_change() for change in later]


def _take_back(
    draft: Draft, target: ChangeSet | None, kind: ChangeKind, author: Author, door: Door, reason: str, token: str
) -> ChangeSet | None:
    require_editor(author, draft)
    with as_usual(draft), locked(draft) as snapshot:
        if token and (earlier := draft.change_sets.filter(token=token).first()):
            return earlier
        if target is None:
            return None
        changes = [change.as_row_change() for change in target.changes.iterator()]
        if kind is not ChangeKind.REVERT:
            changes = not_overwritten(snapshot, changes, _own_changes_since(draft, author, target))
        edits = _reverting(draft, snapshot, target.revision, changes)
        first, was_undone = target.traced_back()
        # The merge, if any, that this undoes or does again. Its base moves with it.
        merged, undone = draft.intakes.filter(change_set=first), not was_undone
        change_set = apply_edits(
            draft,
            edits,
            author=author,
            door=door,
            reason=reason,
            token=token,
            kind=kind,
            reverts=target,
            # An undo is recorded even when there is nothing left to take back, or the next one would meet it again.
            even_if_empty=kind is not ChangeKind.REVERT or merged.exclude(undone=undone).exists(),
        )
        merged.update(undone=undone)
        return change_set
