"""Where each currency is named, in every module that is on, and the largest amounts that it must hold."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from economy.modules.currencies.goods import Good
from economy.modules.currencies.tables import CURRENCIES, Currency
from economy.tables.caching import cached
from economy.tables.columns import Column
from economy.tables.row_caching import rows_by_value
from economy.tables.row_entries import entries_per_row
from economy.tables.snapshot import Rows, Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Wording


class Use(NamedTuple):
    table: Table[Row]
    column: Column
    rows: Rows[Row]


class Price(NamedTuple):
    amount: float
    title: Wording
    table: Table[Row]
    row: Row


@dataclass(frozen=True)
class Prices:
    """A module's part: the prices that a currency's maximum must make room for."""

    of: Callable[[Snapshot], Iterable[tuple[Good, Price]]]


def uses_of(snapshot: Snapshot, currency: Currency, *, even_off: bool = False) -> list[Use]:
    """With `even_off`, also in the modules that are off."""
    return [
        Use(table, column, rows)
        for table, column in snapshot.referring_columns(CURRENCIES.name)
        if (even_off or table.module in snapshot.modules)
        and (rows := rows_by_value(snapshot, table, column.name).get(currency.id.lower()))
    ]


@entries_per_row(CURRENCIES)
def maximums_of(snapshot: Snapshot, currency: Currency) -> dict[str, float | None]:
    """By id. Thousands of rows ask for it, and so are not checked again when a currency's other cells change."""
    return {currency.id: currency.maximum}


def maximum_of(snapshot: Snapshot, good: Good) -> float | None:
    return maximums_of(snapshot).get(good.id) if good.is_currency else None


@cached
def dearest_prices(snapshot: Snapshot) -> Mapping[Good, list[Price]]:
    """The dearest first."""
    prices = defaultdict(list)
    given = (price for part in snapshot.parts(Prices) for price in part.of(snapshot))
    for good, price in sorted(given, key=lambda each: -each[1].amount):
        prices[good].append(price)
    return dict(prices)
