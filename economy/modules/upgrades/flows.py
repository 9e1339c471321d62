"""What each upgrade track takes, from its start to its top or to the last level that is checked."""

import math
import sys
from collections import Counter
from collections.abc import Iterator

from economy.flows import Cell, Flow, Flows, Good, Kind, Role
from economy.modules.currencies.goods import good_of
from economy.modules.upgrades.costs import cost_lines
from economy.modules.upgrades.curves import curves_of
from economy.modules.upgrades.prices import paid_curves
from economy.modules.upgrades.tables import UPGRADE_TRACKS, UpgradeTrack
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

LEVELS = Kind("upgrades", Message("Upgrades"), Role.COST, UPGRADE_TRACKS)


def _of_track(snapshot: Snapshot, track: UpgradeTrack) -> Iterator[Flow]:
    pay, curve = Counter[Good](), curves_of(snapshot)[track.id]
    for scaled, _ in paid_curves(snapshot, track):
        # Where a level is missing or the sum overflows, the dearest level stands for the track, or else the most
        # that a cost can be.
        survey = scaled.survey
        known = (survey.last.total, survey.dearest.cost if survey.dearest else 0, sys.float_info.max)
        pay[good_of(track)] += math.ceil(next(each for each in known if -math.inf < each < math.inf))
    for line in cost_lines(snapshot, track):
        if line.level in curve.with_lines:
            pay[good_of(line)] += line.amount
    if +pay:
        yield Flow(LEVELS, track.id, Cell(UPGRADE_TRACKS.name, track.uid, "cost_first"), dict(+pay))


FLOWS = Flows({UPGRADE_TRACKS: _of_track})
