"""Where each currency is named, in every module that is on, and the largest amounts that it must hold."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from economy.modules.currencies.goods import Good
from economy.modules.currencies.tables import CURRENCIES, Currency
from economy.tables.caching import cached
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Wording


class Use(NamedTuple):
    table: Table[Row]
    column: Column
    rows: list[Row]


class Price(NamedTuple):
    amount: float
    title: Wording
    table: Table[Row]
    row: Row


@dataclass(frozen=True)
class Prices:
    """A module's part: the prices that a currency's maximum must make room for."""

    of: Callable[[Snapshot], Iterable[tuple[Good, Price]]]


@cached
def uses_of(snapshot: Snapshot) -> Mapping[str, list[Use]]:
    """By the currency's id."""
    uses: dict[str, list[Use]] = {currency.id: [] for currency in snapshot[CURRENCIES]}
    for table, column in snapshot.referring_columns(CURRENCIES.name):
        rows = defaultdict(list)
        for row in snapshot[table] if table.module in snapshot.modules else ():
            for name in set(column.entries(row)):
                rows[name].append(row)
        for name, own in uses.items():
            if name in rows:
                own.append(Use(table, column, rows[name]))
    return uses


def maximum_of(snapshot: Snapshot, good: Good) -> float | None:
    row = good.row(snapshot)
    return row.maximum if isinstance(row, Currency) else None


@cached
def dearest_prices(snapshot: Snapshot) -> Mapping[Good, list[Price]]:
    """The dearest first."""
    prices = defaultdict(list)
    given = (price for part in snapshot.parts(Prices) for price in part.of(snapshot))
    for good, price in sorted(given, key=lambda each: -each[1].amount):
        prices[good].append(price)
    return dict(prices)
