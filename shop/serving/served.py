"""What a channel serves: its release, or the last revision of its draft that has no errors."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from economy.export import DATA_FILE, data_file, data_hash, export_files, zipped
from economy.export.files import written_targets
from economy.export.left_out import client_view
from economy.tables import timing
from economy.tables.snapshot import Snapshot
from shop.images.stored import release_zip, with_images
from shop.models import Channel, Draft, Release
from shop.serving.good_states import good_state
from shop.snapshots import snapshot_of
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
    # Then, when those errors may be over without a save.
    until: datetime | None = None


@dataclass(frozen=True)
class Served:
    label: Label
    # shop-data.json, whose hash the label has.
    data: Callable[[], bytes]
    snapshot: Callable[[], Snapshot]
    # The files of the game's targets, as a zip.
    archive: Callable[[], bytes]


def served_by(channel: Channel, for_client: bool = False) -> Served | None:
    source = channel.release or channel.draft
    served = served_from(source) if source else None
    return _for_client(served, channel.game_id) if served and for_client else served


def _for_client(served: Served, game_id: int) -> Served:
    """Written from the tables, also for a release, which holds only the server's files."""
    if not (view := client_view(served.snapshot())).schema.for_client:
        return served
    label = replace(served.label, sha256=data_hash(view))
    return Served(
        label, partial(data_file, view), lambda: view, lambda: zipped(with_images(game_id, written_targets(view)))
    )


def served_from(source: Release | Draft) -> Served | None:
    """None for a draft that has never been free of errors."""
    if isinstance(source, Release):
        label = Label(source.sha256, release_number=source.number)
        return Served(
            label, partial(source.file, DATA_FILE), partial(release_snapshot, source), partial(release_zip, source)
        )
    until = errors_last_until(source)
    if (state := good_state(source)) is None:
        return None
    revision, snapshot = state
    behind = source.revision - revision
    label = Label(
        data_hash(snapshot), draft_name=source.name, revision=revision, behind=behind, until=until if behind else None
    )
    return Served(
        label,
        partial(data_file, snapshot),
        lambda: snapshot,
        lambda: zipped(with_images(source.game_id, export_files(snapshot))),
    )


def errors_last_until(draft: Draft) -> datetime | None:
    """An error that holds only during an event ends with it."""
    return timing.next_turn(snapshot_of(draft), timing.now())
