"""A merge that was made while someone else was still answering its preview."""

from collections.abc import Mapping
from dataclasses import dataclass

from economy.changes.comparison import Difference, compare
from economy.changes.merge import Answer, Side, merge
from shop.lineage.bases import merge_base
from shop.models import ChangeSet, Draft, Intake
from shop.snapshots import snapshot_at, snapshot_of


@dataclass(frozen=True)
class Overtaken:
    change_set: ChangeSet
    answered: bool
    # From what the draft has now to what those answers would have given.
    differences: list[Difference]


def overtaking_merge(
    source: Draft, into: Draft, seen: str, answers: Mapping[str, Answer], otherwise: Side | None, *, with_release: bool
) -> Overtaken | None:
    """The merge of the two that has been made since the preview `seen`, if there is one and it stands."""
    theirs, ours = _revision_in(seen, source), _revision_in(seen, into)
    if theirs is None or ours is None:
        return None
    own = set(source.checkpoints.values_list("pk", flat=True))
    since = into.intakes.filter(change_set__revision__gt=ours, undone=False).order_by("pk")
    intake = next((each for each in since if _newest_given(each) in own), None)
    if intake is None or intake.change_set is None:
        return None
    base = merge_base(source, into, with_release=with_release, before=intake).snapshot
    wanted = merge(base, snapshot_at(into, ours), snapshot_at(source, theirs), answers, otherwise)
    answered = [conflict for conflict in wanted.conflicts if conflict.answer]
    spots = {spot for conflict in answered for spot in conflict.spots}
    rows = {spot[:2] for spot in spots}

    def was_answered(difference: Difference) -> bool:
        row = difference.table.name, difference.row.uid
        return row in rows and (not difference.column or bool(spots & {(*row, None), (*row, difference.column_name)}))

    differences = compare(snapshot_of(into), wanted.plan.after)
    return Overtaken(intake.change_set, bool(answered), list(filter(was_answered, differences)))


def _newest_given(intake: Intake) -> int:
    return intake.fix.source_id if hasattr(intake, "fix") else int(max(intake.brought))


def _revision_in(seen: str, draft: Draft) -> int | None:
    """`seen` is the stamps of the two drafts, one after the other."""
    stamps = [seen[: len(draft.stamp)], seen[len(draft.stamp) :]] if seen.isalnum() else []
    return draft.change_sets.filter(stamp__in=stamps).values_list("revision", flat=True).first()
