"""The costs that players meet on the upgrade tracks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from economy.modules.currencies.goods import Good, good_of
from economy.modules.currencies.uses import Price
from economy.modules.upgrades.costs import cost_lines
from economy.modules.upgrades.curves import Curve, curves_of
from economy.modules.upgrades.purchases import level_costs
from economy.modules.upgrades.tables import UPGRADE_COSTS, UPGRADE_TRACKS, UpgradeTrack
from economy.tables.row_caching import per_row
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import Named, name_of


@dataclass(frozen=True)
class TrackUsers:
    """A module's part: its rows that are upgraded by this track, each with its own scale of the curve."""

    of: Callable[[Snapshot, UpgradeTrack], Iterable[tuple[Curve, Named]]]


def paid_curves(snapshot: Snapshot, track: UpgradeTrack) -> Sequence[tuple[Curve, Named | None]]:
    """A track's costs as each of its users scales them, or else its own."""
    scaled = [each for part in snapshot.parts(TrackUsers) for each in part.of(snapshot, track)]
    return scaled or [(curves_of(snapshot)[track.id], None)]


@per_row(UPGRADE_TRACKS)
def _dearest_of_track(snapshot: Snapshot, track: UpgradeTrack) -> list[tuple[Good, Price]]:
    prices = []
    for curve, user in paid_curves(snapshot, track):
        if dearest := curve.survey.dearest:
            title = Message("{name}, level {level:,}", name=name_of(user or track), level=dearest.level)
            prices.append((good_of(track), Price(dearest.cost, title, UPGRADE_TRACKS, track)))
    dearest_lines: dict[Good, Price] = {}
    for level in sorted(curves_of(snapshot)[track.id].with_lines):
        title = Message("{name}, level {level:,}", name=name_of(track), level=level)
        price = level_costs(snapshot, track, level)
        for line in cost_lines(snapshot, track, level):
            if (good := good_of(line)) not in dearest_lines or price[good] > dearest_lines[good].amount:
                dearest_lines[good] = Price(price[good], title, UPGRADE_COSTS, line)
    return [*prices, *dearest_lines.items()]


def dearest_levels(snapshot: Snapshot) -> Iterator[tuple[Good, Price]]:
    return chain.from_iterable(_dearest_of_track.in_order(snapshot))
