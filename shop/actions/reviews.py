"""Comments and approvals."""

from functools import reduce
from operator import or_

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils.translation import gettext

from economy.text.messages import Message
from shop.actions import news
from shop.actions.edit import locked
from shop.actions.guards import cleaned, game_locked, refusal
from shop.actions.permissions import (
    Author,
    editors_of,
    has_role,
    require_editor,
    require_role,
    signed_by,
    username_of,
)
from shop.models import Approval, Comment, Draft, Role
from shop.snapshots import snapshot_of


def add_comment(
    draft: Draft, text: str, *, author: Author, table: str = "", uid: str = "", column: str = "", key: str = ""
) -> Comment:
    """Every member may comment. `key` names the row when the draft has deleted it."""
    require_role(author, draft.game, Role.VIEWER)
    if not (text := cleaned(text)):
        raise refusal(Message("The comment is empty."))
    snapshot = snapshot_of(draft)
    place = {}
    if table:
        if table not in snapshot.tables or not (uid.isascii() and uid.isalnum() and len(uid) <= 32):
            raise refusal(Message("There is no such change to comment on."))
        row = snapshot.rows(table).by_uid.get(uid)
        key = snapshot.tables[table].key_text(row) if row else cleaned(key)
        place = {"table": table, "uid": uid, "column": cleaned(column), "key": key}
    return draft.comments.create(revision=draft.revision, text=text, **place, **signed_by(author))


def delete_comment(comment: Comment, *, author: Author) -> None:
    game = comment.draft.game
    if not has_role(author, game, Role.VIEWER if author and comment.author_id == author.pk else Role.ADMIN):
        raise PermissionDenied(gettext("Only its author or an admin may delete a comment."))
    comment.delete()


def approve(draft: Draft, revision: int, *, author: Author) -> Approval:
    require_editor(author, draft)
    with locked(draft):
        require_revision(draft, revision)
        return draft.approvals.get_or_create(
            revision=revision, author=author, defaults={"author_name": username_of(author)}
        )[0]


def ask_for_approval(draft: Draft, revision: int, *, author: Author) -> None:
    """The team is told once for each revision."""
    require_editor(author, draft)
    with game_locked(draft.game), locked(draft):
        require_revision(draft, revision)
        asked, is_new = draft.approval_requests.get_or_create(revision=revision, defaults=signed_by(author))
        if is_new:
            news.of_request(asked)


def withdraw_approval(draft: Draft, *, author: Author) -> None:
    require_editor(author, draft)
    with locked(draft):
        draft.approvals.filter(revision=draft.revision, author=author).delete()


def require_revision(draft: Draft, reviewed: int) -> None:
    if draft.revision != reviewed:
        message = Message(
            "You reviewed revision {reviewed}, but {draft} is at revision {now}. Look it over again.",
            reviewed=reviewed,
            draft=draft.name,
            now=draft.revision,
        )
        raise refusal(message, conflict=True)


def standing_approvals(*drafts: Draft) -> list[Approval]:
    """Of the present revisions of one game's drafts, by people who may still give one."""
    if not drafts:
        return []
    present = reduce(or_, (Q(draft=draft, revision=draft.revision) for draft in drafts))
    return list(Approval.objects.filter(present, author__in=editors_of(drafts[0].game)).order_by("pk"))


def lacks_approval(draft: Draft, releaser: Author) -> bool:
    """Whether the game wants a second person and has none. The command line stands for the draft's last editor."""
    if not draft.game.needs_approval:
        return False
    first_person = releaser.pk if releaser else draft.change_sets.values_list("author", flat=True).first()
    return all(approval.author_id == first_person for approval in standing_approvals(draft))
