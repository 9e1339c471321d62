"""What stands beside the grid of currencies."""

from collections.abc import Mapping

from economy.maths.amounts import as_double
from economy.modules.currencies.goods import Good
from economy.modules.currencies.tables import CURRENCIES, Currency
from economy.modules.currencies.uses import dearest_prices, uses_of
from economy.tables.charts import Chart, Series
from economy.tables.derived import Figure, Grid, derived_amounts, derived_by_row
from economy.tables.snapshot import Snapshot
from economy.text.amounts import plotted
from economy.text.messages import Message
from economy.text.names import name_of


def _dearest_price(snapshot: Snapshot, currency: Currency) -> float | None:
    return next((price.amount for price in dearest_prices(snapshot).get(Good(CURRENCIES.name, currency.id), ())), None)


@derived_by_row(CURRENCIES, Message("Rows that use it"))
def _use_counts(snapshot: Snapshot, currency: Currency) -> Figure:
    return sum(len(use.rows) for use in uses_of(snapshot, currency))


@derived_amounts(CURRENCIES, Message("Dearest upgrade or earner"))
def _dearest(snapshot: Snapshot, currency: Currency) -> Mapping[str, float | None]:
    return {currency.uid: _dearest_price(snapshot, currency)}


@derived_amounts(CURRENCIES, Message("Of the maximum"), "%")
def _dearest_share(snapshot: Snapshot, currency: Currency) -> Mapping[str, float | None]:
    price = _dearest_price(snapshot, currency)
    return (
        {currency.uid: round(100 * (as_double(price) / currency.maximum), 1)}
        if currency.maximum and price is not None
        else {}
    )


_MOST_BARS = 20


def headroom_chart(snapshot: Snapshot) -> Chart:
    currencies = list(snapshot[CURRENCIES])[:_MOST_BARS]
    prices = [plotted(_dearest_price(snapshot, row)) for row in currencies]
    return Chart(
        Message("Maximum and dearest price"),
        "",
        "",
        [name_of(row) for row in currencies],
        [
            Series(Message("Most held"), [row.maximum for row in currencies], "bar"),
            Series(Message("Dearest upgrade or earner"), prices, "bar"),
        ],
        logarithmic=True,
    )


GRIDS = (Grid(CURRENCIES, (_use_counts, _dearest, _dearest_share), (headroom_chart,)),)
