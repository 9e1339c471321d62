"""What a channel serves."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256

from django.db import OperationalError, connection

from economy.changes.diff import rewind
from economy.checks.validation import validate
from economy.export import DATA_FILE, export_files
from economy.tables.snapshot import Snapshot
from shop.models import Change, Channel, ChannelToken, Draft, GoodState, Release
from shop.snapshots import snapshot_at, snapshot_of
from shop.versions import release_snapshot


@dataclass(frozen=True)
class Label:
    """Names a bundle: a release, or a revision of a draft."""

    sha256: str
    release_number: int | None = None
    draft_name: str = ""
    revision: int = 0
    # How many newer revisions are held back because they have errors.
    behind: int = 0


@dataclass(frozen=True)
class Served:
    label: Label
    source: Release | Draft
    followed_data: bytes = b""

    def data(self) -> bytes:
        """shop-data.json, whose hash the label has."""
        return self.source.files()[DATA_FILE] if isinstance(self.source, Release) else self.followed_data

    def snapshot(self) -> Snapshot:
        if isinstance(self.source, Release):
            return release_snapshot(self.source)
        return snapshot_at(self.source, self.label.revision)


@dataclass(frozen=True)
class Grant:
    """What a token opens."""

    token_id: int
    last_used_at: datetime | None
    revoked: bool
    game: str
    channel: str
    channel_id: int
    # None when it takes more than one query to tell.
    label: Label | None


def grant_of(digest: str) -> Grant | None:
    with connection.cursor() as cursor:
        cursor.execute(_grant_query(), [digest])
        if (row := cursor.fetchone()) is None:
            return None
    token_id, used, revoked_at, game, channel, channel_id, *serving = row
    release_hash, number, draft, newest, draft_hash, revision, checked = serving
    label = None
    if release_hash:
        label = Label(release_hash, release_number=number)
    elif revision and checked == newest:
        label = Label(draft_hash, draft_name=draft, revision=revision, behind=newest - revision)
    # Stored in UTC, which SQLite's driver does not say.
    return Grant(token_id, used and used.replace(tzinfo=UTC), revoked_at is not None, game, channel, channel_id, label)


@cache
def _grant_query() -> str:
    """All that a poll needs. Compiled once, because compiling it takes longer than the whole rest of a 304."""
    state = [f"draft__good_state__{field}" for field in ("sha256", "revision", "checked_revision")]
    channel = ["game__slug", "name", "id", "release__sha256", "release__number", "draft__name", "draft__revision"]
    tokens = ChannelToken.objects.filter(digest="the one parameter").order_by()
    rows = tokens.values_list(
        "pk", "last_used_at", "revoked_at", *(f"channel__{field}" for field in (*channel, *state))
    )
    return rows.query.sql_with_params()[0]


def served_by(channel: Channel) -> Served | None:
    source = channel.release or channel.draft
    return served_from(source) if source else None


def served_from(source: Release | Draft) -> Served | None:
    """None for a draft that has never been free of errors."""
    if isinstance(source, Release):
        return Served(Label(source.sha256, release_number=source.number), source)
    state = _good_state(source)
    if state.revision is None:
        return None
    behind = state.checked_revision - state.revision
    label = Label(state.sha256, draft_name=source.name, revision=state.revision, behind=behind)
    return Served(label, source, bytes(state.data))


def forget_good_states() -> None:
    """Another version of the program may have other rules, or export other bytes."""
    GoodState.objects.all().delete()


def _good_state(draft: Draft) -> GoodState:
    """Worked out when it is asked for, so that a save never waits for an export."""
    state = GoodState.objects.filter(draft=draft).first() or GoodState(draft=draft)
    asked = draft.revision
    if state.checked_revision != asked:
        # The newest, so that one export answers every poll that has been waiting for it.
        draft.refresh_from_db(fields=["revision", "stamp"])
    if state.checked_revision >= asked:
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
    with suppress(OperationalError):  # On a full disk it is served without being kept.
        if state._state.adding:
            GoodState.objects.get_or_create(draft=draft)
        # One statement, and only forwards: another worker may have got further meanwhile.
        GoodState.objects.filter(draft=draft, checked_revision__lt=draft.revision).update(
            checked_revision=state.checked_revision, revision=state.revision, sha256=state.sha256, data=state.data
        )
    return state
