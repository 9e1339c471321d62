"""The costs that players meet on the upgrade tracks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from economy.modules.currencies.goods import Good, good_of
from economy.modules.currencies.uses import Price
from economy.modules.upgrades.curves import Curve, curves_of
from economy.modules.upgrades.survey import survey
from economy.modules.upgrades.tables import UPGRADE_TRACKS, UpgradeTrack
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import Named, name_of


@dataclass(frozen=True)
class TrackUsers:
    """A module's part: its rows that are upgraded by a track, each with the track's id and its own scale of it."""

    of: Callable[[Snapshot], Iterable[tuple[str | None, Curve, Named]]]


@cached
def paid_curves(snapshot: Snapshot) -> list[tuple[UpgradeTrack, Curve, Named | None]]:
    """A track's costs as each of its users scales them, or else its own."""
    scaled: dict[str | None, list[tuple[Curve, Named | None]]] = defaultdict(list)
    for track_id, curve, user in (each for part in snapshot.parts(TrackUsers) for each in part.of(snapshot)):
        scaled[track_id].append((curve, user))
    return [
        (track, curve, user)
        for track in snapshot[UPGRADE_TRACKS]
        for curve, user in scaled[track.id] or [(curves_of(snapshot)[track.id], None)]
    ]


def dearest_levels(snapshot: Snapshot) -> Iterator[tuple[Good, Price]]:
    for track, curve, user in paid_curves(snapshot):
        if dearest := survey(curve).dearest:
            title = Message("{name}, level {level:,}", name=name_of(user or track), level=dearest.level)
            yield good_of(track), Price(dearest.cost, title, UPGRADE_TRACKS, track)
