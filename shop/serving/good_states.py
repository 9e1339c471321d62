"""A draft's last revision without errors. Worked out when it is asked for, so that a save never waits for it."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import attrgetter

from django.db.models import F

from config.background import write_later
from economy.changes.diff import rewind
from economy.checks.error_search import ErrorSearch
from economy.tables.snapshot import Snapshot
from shop.models import Change, Draft, GoodState
from shop.snapshots import snapshot_at, snapshot_of

_REVISIONS_PER_QUERY = 50


def good_state(draft: Draft) -> tuple[int, Snapshot] | None:
    """The revision and its tables. None while the draft has never been free of errors."""
    snapshot, search = snapshot_of(draft), ErrorSearch()
    if draft.revision and not search.finds_any(snapshot):
        return draft.revision, snapshot
    known = GoodState.objects.filter(draft=draft, checked_revision__lte=draft.revision).first() or GoodState()
    earlier = _candidates(draft, snapshot, known)
    found = next(((revision, past) for revision, past in earlier if not search.finds_any(past)), None)
    state = {"checked_revision": draft.revision, "revision": found and found[0]}
    if state != {"checked_revision": known.checked_revision, "revision": known.revision}:
        write_later((GoodState, draft.pk), partial(_note, draft.pk, state))
    return found


def _candidates(draft: Draft, present: Snapshot, known: GoodState) -> Iterator[tuple[int, Snapshot]]:
    """Newest first, without those known to have errors. Today's rules may find some in the known good one too."""
    yield from _going_back(draft, draft.revision, present, stop=max(known.checked_revision, 0))
    if known.revision:
        good = snapshot_at(draft, known.revision)
        yield known.revision, good
        yield from _going_back(draft, known.revision, good, stop=0)


def _going_back(draft: Draft, start: int, snapshot: Snapshot, stop: int) -> Iterator[tuple[int, Snapshot]]:
    """The revisions between `start`, whose tables are given, and `stop`."""
    history = Change.objects.filter(change_set__draft=draft).annotate(revision=F("change_set__revision"))
    undone = range(start, stop + 1, -1)
    for at in range(0, len(undone), _REVISIONS_PER_QUERY):
        batch = undone[at : at + _REVISIONS_PER_QUERY]
        changes = history.filter(revision__range=(batch[-1], batch[0])).order_by("-revision").iterator()
        for revision, own in groupby(changes, attrgetter("revision")):
            snapshot = rewind(snapshot, (change.as_row_change() for change in own))
            yield revision - 1, snapshot


def _note(draft_id: int, state: dict[str, int | None]) -> None:
    if Draft.objects.filter(pk=draft_id).exists():
        GoodState.objects.update_or_create(draft_id=draft_id, defaults=state)
