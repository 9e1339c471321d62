"""The one write path. Grid, admin, import and undo end in `apply_edits`; it and a merge end in `save_plan`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat

from economy.changes import Edit, Plan, plan_edits
from economy.changes.causes import causes_in
from economy.changes.diff import RowChange, moved_rows
from economy.modules import built_in_schema
from economy.tables import new_uid
from economy.tables.snapshot import Snapshot
from shop import snapshots
from shop.actions.guards import clean_reason
from shop.actions.permissions import Author, require_editor, signed_by
from shop.actions.rule_guard import require_role_for_rules
from shop.models import Change, ChangeKind, ChangeSet, Door, Draft, StoredOwnRow, model_of
from shop.models.inserting import insert_records

# Bounds the memory of a large import, and the variables of one SQL statement.
_ROWS_PER_WRITE = 900


@contextmanager
def locked(draft: Draft) -> Iterator[Snapshot]:
    """The draft's present snapshot, which nobody else can change until the block ends. The block is one transaction."""
    snapshots.snapshot_of(draft)  # A cold cache is filled before others are made to wait.
    with transaction.atomic():
        snapshots.lock(draft)
        yield snapshots.snapshot_of(draft)


def apply_edits(
    draft: Draft,
    edits: Sequence[Edit],
    *,
    author: Author,
    door: Door,
    reason: str = "",
    token: str = "",
    kind: ChangeKind = ChangeKind.EDIT,
    reverts: ChangeSet | None = None,
    even_if_empty: bool = False,
    planned: Plan | None = None,
) -> ChangeSet | None:
    """Saves all of the edits as one change set, or raises Refused and saves none. None when nothing differs.

    A `token` that this draft has seen before returns that earlier change set. `draft` is left at the new revision.
    `planned` is a preview's plan of these edits, which is used unless the draft has moved on.
    As of an event, the edits are saved as its changes.
    """
    require_editor(author, draft)
    reason = clean_reason(reason)
    viewpoint = draft.viewpoint
    with snapshots.as_usual(draft), locked(draft) as snapshot:
        if token and (earlier := draft.change_sets.filter(token=token).first()):
            return earlier
        if viewpoint:
            edits, planned = viewpoint.usual_edits(snapshot, edits), None
        plan = planned if planned and planned.before is snapshot else plan_edits(snapshot, edits)
        if not plan.changes and not even_if_empty:
            return None
        return save_plan(draft, plan, author=author, door=door, reason=reason, token=token, kind=kind, reverts=reverts)


def save_plan(
    draft: Draft,
    plan: Plan,
    *,
    author: Author,
    door: Door,
    reason: str,
    token: str,
    kind: ChangeKind = ChangeKind.EDIT,
    reverts: ChangeSet | None = None,
) -> ChangeSet:
    """Writes a plan that was made, and checked, from the draft's snapshot inside `locked`."""
    assert draft.viewpoint is None, "This plan would store a time's or an event's values as the usual ones."
    require_role_for_rules(draft, plan, author, door)
    change_set = ChangeSet.objects.create(
        draft=draft,
        revision=draft.revision + 1,
        stamp=new_uid(),
        door=door,
        reason=reason,
        token=token,
        kind=kind,
        reverts=reverts,
        **signed_by(author),
    )
    write_rows(draft, plan.changes)
    _record_changes(change_set, plan)
    Draft.objects.filter(pk=draft.pk).update(revision=change_set.revision, stamp=change_set.stamp)
    draft.revision, draft.stamp = change_set.revision, change_set.stamp
    snapshots.remember(draft, plan.after)
    return change_set


def _record_changes(change_set: ChangeSet, plan: Plan) -> None:
    """History lists them in this order, so the rows that only followed an edit come after it."""
    moved, causes = moved_rows(plan.changes), causes_in(plan)
    edited = {cause[:2] for of_row in causes.values() for of_cell in of_row.values() for cause in of_cell}
    followed = causes.keys() - edited
    changes = sorted(plan.changes, key=lambda each: (each.table, each.row.uid) in followed) if causes else plan.changes
    for batch in _batches(changes):
        records = [Change.recording(change_set, each, moved, causes.get((each.table, each.row.uid))) for each in batch]
        insert_records(Change, records)


def write_rows(draft: Draft, changes: Sequence[RowChange]) -> None:
    by_table = defaultdict(list)
    for change in changes:
        by_table[change.table].append(change)
    for name, table_changes in by_table.items():
        write = _write_built_in_rows if name in built_in_schema().tables else _write_own_rows
        write(draft, name, table_changes)


def _write_built_in_rows(draft: Draft, name: str, changes: Sequence[RowChange]) -> None:
    model = model_of(name)
    table = model.declared
    stored = model.objects.filter(draft=draft)
    _delete_rows(stored, changes)
    rekeyed = [c for c in changes if c.before and c.after and table.key_of(c.before) != table.key_of(c.after)]
    for batch in _batches(rekeyed):
        # Rows may swap keys, and SQLite checks uniqueness row by row. No real key starts with a space.
        parked = Concat(Value(" "), F("uid"), output_field=TextField())
        stored.filter(uid__in=[change.row.uid for change in batch]).update(match_key=parked)
    for batch in _batches([change for change in changes if change.after]):
        insert_records(model, [model.storing(draft, change.row) for change in batch], replacing=["draft", "uid"])


def _write_own_rows(draft: Draft, name: str, changes: Sequence[RowChange]) -> None:
    _delete_rows(StoredOwnRow.objects.filter(draft=draft, table=name), changes)
    for batch in _batches([change for change in changes if change.after]):
        records = [StoredOwnRow.storing(draft, name, change.row) for change in batch]
        insert_records(StoredOwnRow, records, replacing=["draft", "table", "uid"])


def _delete_rows(stored: QuerySet[Any], changes: Sequence[RowChange]) -> None:
    for batch in _batches([change for change in changes if change.after is None]):
        stored.filter(uid__in=[change.row.uid for change in batch]).delete()


def _batches(changes: Sequence[RowChange]) -> Iterator[Sequence[RowChange]]:
    return (changes[start : start + _ROWS_PER_WRITE] for start in range(0, len(changes), _ROWS_PER_WRITE))
