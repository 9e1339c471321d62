"""Merging one draft into another, as one change set."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

from economy.changes.diff import diff
from economy.changes.merge import Answer, Conflict, Merged, Side, merge
from economy.changes.merge.bases import agreed
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from shop.actions.edit import locked, save_plan
from shop.actions.guards import clean_reason, game_locked, refusal
from shop.actions.hotfixes import record_fix, with_true_causes
from shop.actions.permissions import Author, require_editor, username_of
from shop.actions.reversals import follow_reversals
from shop.lineage import Base, checkpoint_of, merge_base
from shop.models import ChangeSet, Door, Draft
from shop.snapshots import snapshot_of

OUT_OF_DATE = Message("One of the drafts has changed since the preview. Look it over again.")


class Conflicted(Exception):
    """Nothing was merged."""

    def __init__(self, conflicts: list[Conflict]) -> None:
        super().__init__(conflicts[0].message)
        self.conflicts = conflicts


@dataclass(frozen=True)
class MergePreview:
    base: Base
    merged: Merged
    # Names the two revisions that it was made from.
    seen: str


def present_base(source: Draft, into: Draft, *, with_release: bool = False) -> Base:
    follow_reversals(into.game)
    return merge_base(source, into, with_release=with_release)


def without_unmerged_changes(source: Draft, into: Draft) -> Snapshot:
    """`source` but for the changes that it has still to give. A value that both hold is no such change."""
    return agreed(present_base(source, into).snapshot, snapshot_of(source), snapshot_of(into))


def preview_merge(
    source: Draft,
    into: Draft,
    answers: Mapping[str, Answer] | None = None,
    otherwise: Side | None = None,
    *,
    with_release: bool = False,
) -> MergePreview:
    """Of a hotfix only the fix is merged, unless `with_release`."""
    if source.pk == into.pk or source.game_id != into.game_id:
        raise refusal(Message("A merge takes two different drafts of one game."))
    ours, theirs = snapshot_of(into), snapshot_of(source)
    base = present_base(source, into, with_release=with_release)
    merged = merge(base.snapshot, ours, theirs, answers, otherwise)
    if base.release:
        merged = with_true_causes(merged, base, base.release, into)
    return MergePreview(base, merged, _state(source, into))


def merge_draft(
    source: Draft,
    into: Draft,
    *,
    author: Author,
    answers: Mapping[str, Answer] | None = None,
    otherwise: Side | None = None,
    seen: str | None = None,
    reason: str = "",
    with_release: bool = False,
) -> ChangeSet | None:
    """None when `into` has all of the changes already. With `seen`, refused unless both drafts are as previewed."""
    require_editor(author, into)
    reason = clean_reason(reason)
    # Only the same person's same answers are the same request sent twice.
    request = repr((seen, username_of(author), sorted((answers or {}).items()), otherwise, with_release))
    token = sha256(request.encode()).hexdigest() if seen else ""
    with game_locked(into.game), locked(into), locked(source) as theirs:
        if seen is not None and seen != _state(source, into):
            if token and (sent_before := into.intakes.filter(change_set__token=token, undone=False).first()):
                return sent_before.change_set
            raise refusal(OUT_OF_DATE, conflict=True)
        preview = preview_merge(source, into, answers, otherwise, with_release=with_release)
        base, merged, change_set = preview.base, preview.merged, None
        if merged.open_conflicts:
            raise Conflicted(merged.open_conflicts)
        # Conflicts that all went our way change no cell, but the decision can still be undone.
        if merged.plan.changes or merged.conflicts:
            route = f"{source.name} r{source.revision} → {into.name}"
            reason = f"{route}: {reason}" if reason else route
            change_set = save_plan(into, merged.plan, author=author, door=Door.MERGE, reason=reason, token=token)
        if not base.release:
            newest = checkpoint_of(source, theirs)
            if brought := {*newest.ancestors, newest.pk} - base.common:
                into.intakes.create(brought=sorted(brought), change_set=change_set)
        elif change_set or diff(base.snapshot, theirs):
            record_fix(source, theirs, into, base, merged, change_set)
        return change_set


def _state(source: Draft, into: Draft) -> str:
    return source.stamp + into.stamp
