"""What the API answers with, ready for each channel: its compressed bundle, its files and its tables."""

import gzip
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from hashlib import sha256

from config.background import in_exporter
from economy.export.served_definitions import write_definitions
from economy.tables.snapshot import Snapshot
from shop.models import Channel
from shop.serving.keeping import Keeper
from shop.serving.served import Label, errors_last_until, served_by
from shop.snapshot_cache import SNAPSHOTS

# Level 9 takes five times as long, for a tenth less.
COMPRESSION_LEVEL = 6


@dataclass(frozen=True)
class Bundle:
    label: Label
    gzipped: bytes


@dataclass(frozen=True)
class Archive:
    # With the zip's own hash.
    label: Label
    zipped: bytes


@dataclass(frozen=True)
class Tables:
    label: Label
    snapshot: Snapshot


@dataclass(frozen=True)
class Nothing:
    reason: str
    # As in `Label`.
    until: datetime | None = None


def _until(served: Bundle | Archive | Tables | Nothing) -> datetime | None:
    return served.until if isinstance(served, Nothing) else served.label.until


def _bundle(channel: Channel, for_client: bool) -> Bundle | Nothing:
    # A release is only unpacked, so production needs no other process.
    make = partial(_compressed, channel, for_client)
    return in_exporter(make) if channel.draft else make()


def _compressed(channel: Channel, for_client: bool) -> Bundle | Nothing:
    if (served := served_by(channel, for_client)) is None:
        return _nothing(channel)
    return Bundle(served.label, gzip.compress(served.data(), COMPRESSION_LEVEL, mtime=0))


def _definitions(channel: Channel, for_client: bool) -> Bundle | Nothing:
    if (served := served_by(channel, for_client)) is None:
        return _nothing(channel)
    written = write_definitions(served.snapshot(), served.label.sha256)
    label = replace(served.label, sha256=sha256(written).hexdigest())
    return Bundle(label, gzip.compress(written, COMPRESSION_LEVEL, mtime=0))


def _archive(channel: Channel, for_client: bool) -> Archive | Nothing:
    if (served := served_by(channel, for_client)) is None:
        return _nothing(channel)
    zipped = served.archive()
    return Archive(replace(served.label, sha256=sha256(zipped).hexdigest()), zipped)


def _tables(channel: Channel, for_client: bool) -> Tables | Nothing:
    served = served_by(channel, for_client)
    return Tables(served.label, served.snapshot()) if served else _nothing(channel)


def _nothing(channel: Channel) -> Nothing:
    if channel.draft:
        return Nothing(
            f"The draft {channel.draft.name} has not been free of errors yet.", errors_last_until(channel.draft)
        )
    return Nothing("This channel serves nothing until a release is promoted to it.")


BUNDLES = Keeper(_bundle, _until)
DEFINITIONS = Keeper(_definitions, _until)
ARCHIVES = Keeper(_archive, _until)
TABLES = Keeper(_tables, _until)
SNAPSHOTS.make_room_for(lambda: [*BUNDLES.values(), *DEFINITIONS.values(), *ARCHIVES.values(), *TABLES.values()])
