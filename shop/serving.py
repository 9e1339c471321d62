"""What a channel serves."""

from dataclasses import dataclass
from hashlib import sha256

from economy.diff import rewind
from economy.export import DATA_FILE, export_files
from economy.rules import validate
from economy.snapshot import Snapshot
from shop.models import Change, Channel, Draft, GoodState, Release
from shop.snapshots import snapshot_at, snapshot_of
from shop.versions import release_snapshot


@dataclass(frozen=True)
class Served:
    """A release, or a revision of a draft."""

    sha256: str
    release: Release | None = None
    draft: Draft | None = None
    revision: int = 0
    # How many newer revisions are held back because they have errors.
    behind: int = 0
    followed_data: bytes = b""

    def data(self) -> bytes:
        """shop-data.json, whose hash is `sha256`."""
        return self.release.files()[DATA_FILE] if self.release else self.followed_data

    def snapshot(self) -> Snapshot:
        if self.release:
            return release_snapshot(self.release)
        assert self.draft is not None
        return snapshot_at(self.draft, self.revision)


def served_by(channel: Channel) -> Served | None:
    return served_from(channel.release or channel.draft)


def served_from(source: Release | Draft | None) -> Served | None:
    """None for a draft that has never been free of errors."""
    if source is None or isinstance(source, Release):
        return Served(source.sha256, release=source) if source else None
    state = _good_state(source)
    if state.revision is None:
        return None
    behind = state.checked_revision - state.revision
    return Served(state.sha256, draft=source, revision=state.revision, behind=behind, followed_data=bytes(state.data))


def forget_good_states() -> None:
    """Another version of the program may have other rules, or export other bytes."""
    GoodState.objects.all().delete()


def _good_state(draft: Draft) -> GoodState:
    """Worked out when it is asked for, so that a save never waits for an export."""
    state, _ = GoodState.objects.get_or_create(draft=draft)
    if state.checked_revision > draft.revision:
        draft.refresh_from_db(fields=["revision", "stamp"])
    if state.checked_revision >= draft.revision:
        return state
    snapshot = snapshot_of(draft)
    for revision in range(draft.revision, max(state.checked_revision, 0), -1):
        if not validate(snapshot).errors:
            data = export_files(snapshot)[DATA_FILE]
            state.revision, state.data, state.sha256 = revision, data, sha256(data).hexdigest()
            break
        changes = Change.objects.filter(change_set__draft=draft, change_set__revision=revision)
        snapshot = rewind(snapshot, (change.as_row_change() for change in changes.iterator()))
    state.checked_revision = draft.revision
    # One statement, and only forwards: another worker may have got further meanwhile.
    GoodState.objects.filter(draft=draft, checked_revision__lt=draft.revision).update(
        checked_revision=state.checked_revision, revision=state.revision, sha256=state.sha256, data=state.data
    )
    return state
