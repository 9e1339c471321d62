"""What stands beside the grid of currencies."""

from collections.abc import Mapping

from economy.modules.currencies.goods import Good
from economy.modules.currencies.tables import CURRENCIES
from economy.modules.currencies.uses import dearest_prices, uses_of
from economy.tables.charts import Chart, Series
from economy.tables.derived import Figures, Grid, derived, derived_amounts
from economy.tables.snapshot import Snapshot
from economy.text.amounts import plotted
from economy.text.messages import Message
from economy.text.names import name_of


@derived(Message("Rows that use it"))
def _use_counts(snapshot: Snapshot) -> Figures:
    return {row.uid: sum(len(use.rows) for use in uses_of(snapshot)[row.id]) for row in snapshot[CURRENCIES]}


@derived_amounts(Message("Dearest upgrade or earner"))
def _dearest(snapshot: Snapshot) -> Mapping[str, float | None]:
    prices = dearest_prices(snapshot)
    return {
        row.uid: own[0].amount for row in snapshot[CURRENCIES] if (own := prices.get(Good(CURRENCIES.name, row.id)))
    }


@derived_amounts(Message("Of the maximum"), "%")
def _dearest_share(snapshot: Snapshot) -> Mapping[str, float | None]:
    prices = dearest_prices(snapshot)
    return {
        row.uid: round(100 * own[0].amount / row.maximum, 1)
        for row in snapshot[CURRENCIES]
        if row.maximum and (own := prices.get(Good(CURRENCIES.name, row.id)))
    }


_MOST_BARS = 20


def headroom_chart(snapshot: Snapshot) -> Chart:
    currencies = list(snapshot[CURRENCIES])[:_MOST_BARS]
    prices = [dearest_prices(snapshot).get(Good(CURRENCIES.name, row.id)) for row in currencies]
    return Chart(
        Message("Maximum and dearest price"),
        "",
        "",
        [name_of(row) for row in currencies],
        [
            Series(Message("Most held"), [row.maximum for row in currencies], "bar"),
            Series(
                Message("Dearest upgrade or earner"), [plotted(own[0].amount) if own else None for own in prices], "bar"
            ),
        ],
        logarithmic=True,
    )


GRIDS = (Grid(CURRENCIES, (_use_counts, _dearest, _dearest_share), (headroom_chart,)),)
