"""Saving what a page worked out from a draft that may have changed since."""

from collections.abc import Callable, Sequence

from economy.changes import Edit
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from shop.actions.edit import apply_edits, locked
from shop.actions.guards import refusal
from shop.actions.permissions import Author, require_editor
from shop.models import ChangeSet, Door, Draft
from shop.snapshots import snapshot_of


def apply_proposal(
    draft: Draft,
    edits: Sequence[Edit],
    *,
    made_for: str,
    still_holds: Callable[[Snapshot], bool],
    author: Author,
    reason: str = "",
    token: str = "",
) -> ChangeSet | None:
    """As `apply_edits`, for edits that were worked out at the stamp `made_for`.

    If the draft has moved on, they are saved only when `still_holds` for it as it is now, so that a colleague's
    unrelated edit does not stand in the way. That may be slow, and is asked before the draft is locked.
    """
    require_editor(author, draft)
    snapshot = snapshot_of(draft)
    checked = draft.stamp if made_for == draft.stamp or still_holds(snapshot) else None
    with locked(draft):
        if draft.stamp != checked and not (token and draft.change_sets.filter(token=token).exists()):
            raise refusal(
                Message("The draft has changed since this was worked out. Here is the answer for the draft as it is."),
                conflict=True,
            )
        return apply_edits(draft, edits, author=author, door=Door.PAGE, reason=reason, token=token)
