"""Draft -> snapshot, cached by the draft's revision."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import JSONField, QuerySet, TextField
from django.db.models.functions import Cast

from economy.changes.diff import rewind
from economy.tables.own_tables import OWN_TABLES, OwnTable
from economy.tables.snapshot import Snapshot
from economy.tables.table import OWN_ROWS, Row, Table, extra_from_json
from shop.models import Change, Draft, StoredOwnRow, model_of
from shop.site_schema import site_schema
from shop.snapshot_cache import KEPT_REVISIONS, SNAPSHOTS

# Beyond this many changed rows, reading the tables is quicker.
_MOST_REPLAYED = 1000


def snapshot_of(draft: Draft) -> Snapshot:
    """The draft's tables, at the time or as of the event that the request's address names, if any."""
    return as_seen(draft, usual_snapshot(draft))


def as_seen(draft: Draft, usual: Snapshot) -> Snapshot:
    return draft.viewpoint.seen(usual) if draft.viewpoint else usual


@contextmanager
def as_usual(draft: Draft) -> Iterator[None]:
    """Inside, the draft is read and written as it is stored."""
    viewpoint, draft.viewpoint = draft.viewpoint, None
    try:
        yield
    finally:
        draft.viewpoint = viewpoint


def usual_snapshot(draft: Draft) -> Snapshot:
    """The tables at `draft.revision`. If a colleague's save overtakes the reading, `draft` moves on to it."""
    for _ in range(2):
        if (cached := cached_snapshot(draft.stamp)) is not None:
            return cached
        if (caught_up := _caught_up(draft)) is not None:
            return remember(draft, caught_up)
        # Reading takes no lock; a stamp that is still the same shows that nothing was written meanwhile.
        stamp, snapshot = draft.stamp, _read(draft)
        draft.refresh_from_db(fields=["revision", "stamp"])
        if draft.stamp == stamp:
            return remember(draft, snapshot)
    with transaction.atomic():
        lock(draft)
        return remember(draft, _read(draft))


def snapshot_at(draft: Draft, revision: int) -> Snapshot:
    """The tables as they were stored at a past revision, rebuilt from the change sets."""
    present = usual_snapshot(draft)
    if revision >= draft.revision:
        return present
    stamp = draft.change_sets.filter(revision=revision).values_list("stamp", flat=True).first()
    if stamp and (cached := cached_snapshot(stamp)) is not None:
        return cached
    later = _changes_after(draft, revision).order_by("-change_set__revision")
    past = rewind(present, (change.as_row_change() for change in later.iterator()))
    return remember_as(stamp, past) if stamp else past


def lock(draft: Draft) -> None:
    """Makes other writers wait until the transaction ends, and brings `draft` up to date."""
    draft.revision, draft.stamp = (
        Draft.objects.select_for_update().order_by().values_list("revision", "stamp").get(pk=draft.pk)
    )


def remember(draft: Draft, snapshot: Snapshot) -> Snapshot:
    SNAPSHOTS.put(draft.stamp, snapshot, draft.pk)
    return snapshot


def remember_as(stamp: str, snapshot: Snapshot) -> Snapshot:
    SNAPSHOTS.put(stamp, snapshot)
    return snapshot


def forget_all() -> None:
    SNAPSHOTS.clear()


def cached_snapshot(stamp: str) -> Snapshot | None:
    return SNAPSHOTS.get(stamp)


def _caught_up(draft: Draft) -> Snapshot | None:
    """From a recent revision and the few changes since, as when another worker has saved them."""
    recent = draft.change_sets.filter(revision__lte=draft.revision).values_list("revision", "stamp")[:KEPT_REVISIONS]
    stamps = dict(recent)
    if stamps.get(draft.revision) != draft.stamp:
        return None
    for revision, stamp in stamps.items():
        if (known := cached_snapshot(stamp)) is not None:
            later = _changes_after(draft, revision).order_by("change_set__revision")
            if later.count() > _MOST_REPLAYED:
                return None
            rows: dict[str, dict[str, Row | None]] = defaultdict(dict)
            for change in later:
                rows[change.table][change.uid] = change.as_row_change().after
            return known.with_rows(rows)
    return None


def _changes_after(draft: Draft, revision: int) -> QuerySet[Change]:
    return Change.objects.filter(
        change_set__draft=draft, change_set__revision__gt=revision, change_set__revision__lte=draft.revision
    )


def _read(draft: Draft) -> Snapshot:
    declared = site_schema()
    rows = {name: _rows(model_of(name).objects.filter(draft=draft), table) for name, table in declared.tables.items()}
    for name in (table.name for table in rows[OWN_TABLES.name] if isinstance(table, OwnTable)):
        rows[name] = _rows(StoredOwnRow.objects.filter(draft=draft, table=name), OWN_ROWS)
    return Snapshot.of(declared, rows)


def _rows(stored: QuerySet[Any], table: Table[Row]) -> list[Row]:
    """JSON is fetched as text, and each distinct text decoded once: most rows have the same few lists."""
    model, fields = stored.model, table.field_names
    is_json = [isinstance(model._meta.get_field(name), JSONField) for name in fields]
    wanted = [Cast(name, TextField()) if as_text else name for name, as_text in zip(fields, is_json, strict=True)]
    columns: list[Iterable[Any]] = list(zip(*stored.values_list(*wanted), strict=True))
    decode = cache(_decoded)
    columns = [map(decode, column) if as_text else column for column, as_text in zip(columns, is_json, strict=False)]
    return [table.row_type(**dict(zip(fields, values, strict=True))) for values in zip(*columns, strict=True)]


def _decoded(text: str) -> object:
    value = json.loads(text)
    return tuple(value) if isinstance(value, list) else extra_from_json(value)
