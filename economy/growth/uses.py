"""Where each currency is named, in every module that is on, and the largest amounts that it must hold."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from economy.columns import Column
from economy.goods import Good, good_of
from economy.growth.curves import Curve, curves_of
from economy.growth.earning import Boosts, Earning, earnings_of
from economy.growth.survey import survey
from economy.messages import Message, Wording
from economy.naming import name_of
from economy.schema.currencies import CURRENCIES, Currency
from economy.schema.earners import EARNERS
from economy.schema.upgrades import UPGRADE_TRACKS, UpgradeTrack
from economy.snapshot import Snapshot, once_per_snapshot
from economy.tables import Row, Table


class Use(NamedTuple):
    table: Table[Row]
    column: Column
    rows: list[Row]


class Price(NamedTuple):
    amount: float
    title: Wording
    table: Table[Row]
    row: Row


@once_per_snapshot
def uses_of(snapshot: Snapshot) -> Mapping[str, list[Use]]:
    """By the currency's id."""
    uses: dict[str, list[Use]] = {currency.id: [] for currency in snapshot[CURRENCIES]}
    for table, column in snapshot.referring_columns(CURRENCIES.name):
        rows = defaultdict(list)
        for row in snapshot[table] if table.module in snapshot.modules else ():
            rows[column.of(row)].append(row)
        for name, own in uses.items():
            if name in rows:
                own.append(Use(table, column, rows[name]))
    return uses


def maximum_of(snapshot: Snapshot, good: Good) -> float | None:
    row = good.row(snapshot)
    return row.maximum if isinstance(row, Currency) else None


def active_earnings(snapshot: Snapshot) -> list[Earning]:
    return list(earnings_of(snapshot).values()) if EARNERS.module in snapshot.modules else []


@once_per_snapshot
def paid_curves(snapshot: Snapshot) -> list[tuple[UpgradeTrack, Curve, Earning | None]]:
    """The costs that players meet: a track's as each of its earners scales them, or else its own."""
    users = defaultdict(list)
    for earning in active_earnings(snapshot):
        users[earning.earner.track].append(earning)
    paid: list[tuple[UpgradeTrack, Curve, Earning | None]] = []
    for track in snapshot[UPGRADE_TRACKS] if UPGRADE_TRACKS.module in snapshot.modules else ():
        paid += [(track, earning.curve, earning) for earning in users[track.id]]
        if not users[track.id]:
            paid.append((track, curves_of(snapshot)[track.id], None))
    return paid


@once_per_snapshot
def dearest_prices(snapshot: Snapshot) -> Mapping[Good, list[Price]]:
    """Each earner's price and each track's dearest level, the dearest first."""
    prices = defaultdict(list)
    for good, price in sorted(_prices(snapshot), key=lambda each: -each[1].amount):
        prices[good].append(price)
    return dict(prices)


def _prices(snapshot: Snapshot) -> Iterator[tuple[Good, Price]]:
    for track, curve, user in paid_curves(snapshot):
        if dearest := survey(curve).dearest:
            title = Message(
                "{name}, level {level:,}", name=name_of(user.earner if user else track), level=dearest.level
            )
            yield good_of(track), Price(dearest.cost, title, UPGRADE_TRACKS, track)
    for earning in active_earnings(snapshot):
        if earning.earner.price:
            yield earning.bought_with, Price(earning.earner.price, name_of(earning.earner), EARNERS, earning.earner)


def seconds_to_fill(earning: Earning) -> float | None:
    """From nothing to the currency's maximum, at the start level."""
    income = earning.income(earning.curve.start, Boosts())
    return earning.maximum / income if earning.maximum is not None and income > 0 else None
