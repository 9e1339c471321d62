"""The tables and columns that a draft had at a past revision, without reading the changes to their rows."""

from django.db.models import QuerySet

from economy.changes.diff import rewind
from economy.tables.snapshot import Snapshot
from shop.models import Change, Draft
from shop.snapshots import snapshot_of


def definitions_at(draft: Draft, revision: int) -> Snapshot:
    """Its rows are today's, and may not fit its tables."""
    present = snapshot_of(draft)
    if revision >= draft.revision:
        return present
    later = definition_changes(draft, present).filter(change_set__revision__gt=revision)
    return rewind(present, (change.as_row_change() for change in later.order_by("-change_set__revision")))


def definition_changes(draft: Draft, present: Snapshot) -> QuerySet[Change]:
    changes = Change.objects.filter(change_set__draft=draft, change_set__revision__lte=draft.revision)
    return changes.filter(table__in=present.declared.defining)
