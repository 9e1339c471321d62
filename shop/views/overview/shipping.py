"""What players have, what they have not got yet, and who waits for an approval."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice

from django.contrib.auth.models import User
from django.db.models import Exists, F, Max, OuterRef, QuerySet

from economy.changes.comparison import compare
from economy.tables.faces import face_of
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from shop.actions.merging import without_unmerged_changes
from shop.lineage import parent_of
from shop.models import PRODUCTION, Approval, ApprovalRequest, Channel, Draft, Game, Release
from shop.models.promotions import waiting_promotions
from shop.snapshots import snapshot_of
from shop.versions import release_snapshot

_TABLES_NAMED = 3
_MOST_PICTURED, _MOST_LOOKED_AT = 7, 200


@dataclass(frozen=True)
class Unreleased:
    draft: Draft
    # What the draft is compared with: a fork with its parent, and any other with the newest release.
    parent: Draft | None
    release: Release | None
    # The newest release, while players do not have it.
    unpromoted: Release | None
    # Changes or, before the first release, rows.
    by_table: Counter[Table[Row]]
    # A few of those rows, each with another image.
    pictured: list[tuple[Table[Row], Row]]

    @property
    def count(self) -> int:
        return self.by_table.total()

    @property
    def largest(self) -> list[tuple[Table[Row], int, str]]:
        return [(table, count, self._address_of(table)) for table, count in self.by_table.most_common(_TABLES_NAMED)]

    @property
    def more_tables(self) -> int:
        return max(len(self.by_table) - _TABLES_NAMED, 0)

    def _address_of(self, table: Table[Row]) -> str:
        if self.parent:
            return self.draft.url("review", table=table.name)
        if self.release:
            return self.draft.url("review", table=table.name, **{"from": self.release.number})
        return self.draft.url("table", table.name)


def channels_of(game: Game) -> list[Channel]:
    """Production first. Each has `last_fetched`."""
    channels = game.channels.select_related("release", "draft").defer("release__archive", "release__warnings")
    fetched = channels.annotate(last_fetched=Max("tokens__last_used_at"))
    return sorted(fetched, key=lambda channel: (channel.name != PRODUCTION, channel.pk))


def unreleased(draft: Draft, live: Release | None, latest: Release | None) -> Unreleased:
    snapshot, parent = snapshot_of(draft), parent_of(draft)
    before = without_unmerged_changes(draft, parent) if parent else release_snapshot(latest) if latest else None
    if before is None:
        by_table = +Counter(
            {table: len(snapshot[table]) for table in snapshot.active_tables.values() if not table.defines}
        )
        rows = ((table, row) for table in by_table if table.image_columns for row in snapshot[table])
    else:
        changes = list(compare(before, snapshot))
        by_table = Counter(each.table for each in changes)
        rows = ((each.table, each.row) for each in changes)
    return Unreleased(draft, parent, latest, latest if latest != live else None, by_table, _pictured(snapshot, rows))


def _pictured(snapshot: Snapshot, rows: Iterable[tuple[Table[Row], Row]]) -> list[tuple[Table[Row], Row]]:
    by_image: dict[str, tuple[Table[Row], Row]] = {}
    for table, row in islice(rows, _MOST_LOOKED_AT):
        is_there = table.name in snapshot.active_tables and row.uid in snapshot.by_uid(table.name)
        if is_there and (image := face_of(snapshot, table.name, row).image):
            by_image.setdefault(image, (table, row))
    return list(by_image.values())[:_MOST_PICTURED]


def awaited_approvals(game: Game, reader: User) -> QuerySet[ApprovalRequest]:
    """What colleagues have asked for in any draft, and nobody else has approved since."""
    given = Approval.objects.filter(draft=OuterRef("draft"), revision=OuterRef("revision"))
    asked = ApprovalRequest.objects.filter(draft__game=game, revision=F("draft__revision")).exclude(author=reader)
    return asked.exclude(Exists(given.exclude(author=OuterRef("author")))).select_related("draft")


def shipping_stamp(game: Game, reader: User) -> str:
    """It changes with what the Overview tells of releases, promotions and approvals. The draft's own stamp does not."""
    facts = (
        game.channels.values_list("pk", "release", "draft"),
        game.releases.values_list("pk")[:1],
        waiting_promotions().filter(channel__game=game).values_list("pk", "due_at"),
        awaited_approvals(game, reader).values_list("pk"),
    )
    return sha256(repr([sorted(each) for each in facts]).encode()).hexdigest()[:16]
