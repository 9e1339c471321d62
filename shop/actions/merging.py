"""Merging one draft into another, as one change set."""

from collections.abc import Mapping
from dataclasses import dataclass

from economy.diff import diff
from economy.merge import Answer, Conflict, Merged, Side, merge
from economy.messages import Message
from shop.actions.edit import locked, save_plan
from shop.actions.guards import clean_reason, game_locked, refusal
from shop.actions.permissions import Author, require_editor
from shop.lineage import Base, checkpoint_of, merge_base
from shop.models import ChangeSet, Door, Draft
from shop.snapshots import snapshot_of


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


def preview_merge(
    source: Draft, into: Draft, answers: Mapping[str, Answer] | None = None, otherwise: Side | None = None
) -> MergePreview:
    if source.pk == into.pk or source.game_id != into.game_id:
        raise refusal(Message("A merge takes two different drafts of one game."))
    ours, theirs, base = snapshot_of(into), snapshot_of(source), merge_base(into, source)
    return MergePreview(base, merge(base.snapshot, ours, theirs, answers, otherwise), _state(source, into))


def merge_draft(
    source: Draft,
    into: Draft,
    *,
    author: Author,
    answers: Mapping[str, Answer] | None = None,
    otherwise: Side | None = None,
    seen: str | None = None,
    reason: str = "",
) -> ChangeSet | None:
    """None when `into` has all of the changes already. With `seen`, refused unless both drafts are as previewed."""
    require_editor(author, into)
    reason = clean_reason(reason)
    with game_locked(into.game), locked(into), locked(source) as theirs:
        if seen is not None and seen != _state(source, into):
            if seen.isalnum() and (clicked_before := into.change_sets.filter(token=seen).first()):
                return clicked_before
            message = Message("One of the drafts has changed since the preview. Look it over again.")
            raise refusal(message, conflict=True)
        preview = preview_merge(source, into, answers, otherwise)
        merged, change_set = preview.merged, None
        if merged.open_conflicts:
            raise Conflicted(merged.open_conflicts)
        # Conflicts that all went our way change no cell, but the decision can still be undone.
        if merged.plan.changes or merged.conflicts:
            route = f"{source.name} r{source.revision} → {into.name}"
            reason = f"{route}: {reason}" if reason else route
            change_set = save_plan(into, merged.plan, author=author, door=Door.MERGE, reason=reason, token=seen or "")
        if change_set or diff(preview.base.snapshot, theirs):
            newest = checkpoint_of(source, theirs)
            brought = {*newest.ancestors, newest.pk} - preview.base.holds
            into.intakes.create(brought=sorted(brought), change_set=change_set)
        return change_set


def _state(source: Draft, into: Draft) -> str:
    return source.stamp + into.stamp
