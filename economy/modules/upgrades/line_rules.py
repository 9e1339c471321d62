"""Rules on the lines of `upgrade_costs`."""

from collections.abc import Iterator

from economy.checks import Finding, Place, Severity, delete_row, row_rule
from economy.maths.amounts import exceeds
from economy.modules.currencies.goods import good_of
from economy.modules.currencies.maximums import price_above_maximum
from economy.modules.currencies.uses import maximum_of
from economy.modules.upgrades.costs import cost_lines
from economy.modules.upgrades.curves import curves_of
from economy.modules.upgrades.prices import paid_curves
from economy.modules.upgrades.purchases import upgrade_price
from economy.modules.upgrades.tables import UPGRADE_COSTS, UPGRADE_TRACKS, UpgradeCost
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import mention


@row_rule(UPGRADE_COSTS)
def ignored_costs(snapshot: Snapshot, line: UpgradeCost) -> Iterator[Finding]:
    track = snapshot[UPGRADE_TRACKS].find(line.track)
    if track and line.level not in (curve := curves_of(snapshot)[track.id]).with_lines:
        terms = {"track": mention(track), "level": line.level}
        yield Finding(
            "level-ignored",
            Severity.WARNING,
            Place(UPGRADE_COSTS, line, "level"),
            Message("{track} starts at level {level:,}, so nobody pays for it.", **terms)
            if line.level == curve.start
            else Message("{track} has no level {level:,}.", **terms),
            Message("Players never meet this value."),
            Message("Remove it, or change the track's start or top level."),
            evidence=(curve.start, curve.top),
            mend=delete_row(Message("Delete the row"), UPGRADE_COSTS, line),
        )


@row_rule(UPGRADE_COSTS)
def unpayable_costs(snapshot: Snapshot, line: UpgradeCost) -> Iterator[Finding]:
    """All of one currency counts together, and its first line is marked. The own cost alone has a rule of its own."""
    track, good = snapshot[UPGRADE_TRACKS].find(line.track), good_of(line)
    if (
        not track
        or not (maximum := maximum_of(snapshot, good))
        or line.level not in curves_of(snapshot)[track.id].with_lines
    ):
        return
    if next(each for each in cost_lines(snapshot, track, line.level) if good_of(each) == good).uid != line.uid:
        return
    curves = (curve for curve, _ in paid_curves(snapshot, track))
    payable = (each for each in curves if good != good_of(track) or not exceeds(each.cost(line.level), maximum))
    totals = (upgrade_price(snapshot, track, line.level - 1, line.level, each)[good] for each in payable)
    yield from price_above_maximum(snapshot, Place(UPGRADE_COSTS, line, "amount"), good.id, max(totals, default=0))
