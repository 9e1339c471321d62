"""What earners add to the pages of a currency and of an upgrade track."""

from economy.modules.currencies.tables import Currency
from economy.modules.earners.earning import earnings_of, seconds_to_fill
from economy.modules.upgrades.tables import UpgradeTrack
from economy.tables.snapshot import Snapshot
from shop.views.base import Context

_MOST_LISTED = 12


def fill_times(snapshot: Snapshot, currency: Currency) -> Context:
    earnings = (each for each in earnings_of(snapshot).values() if each.earner.currency == currency.id)
    fillers = [(each.earner, seconds) for each in earnings if (seconds := seconds_to_fill(each))]
    return {"fillers": fillers[-_MOST_LISTED:]}


def cost_multipliers(snapshot: Snapshot, track: UpgradeTrack) -> Context:
    return {"earners": [each for each in earnings_of(snapshot).values() if each.earner.track == track.id]}
