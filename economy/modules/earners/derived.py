"""The worked-out columns beside the earners."""

import math
from collections.abc import Callable, Mapping

from economy.modules.earners.charts import income_chart
from economy.modules.earners.earning import Boosts, Earning, earnings_of, next_earners, plans_for_next
from economy.modules.earners.tables import EARNERS
from economy.tables.derived import Derived, Figures, Grid, derived, derived_amounts
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import name_of


def _of_earners(label: Message, figure: Callable[[Earning, int], float | None]) -> Derived:
    return derived_amounts(label)(
        lambda snapshot: {each.earner.uid: figure(each, each.curve.start) for each in earnings_of(snapshot).values()}
    )


@derived(Message("Next earner"), decimals=None)
def _next_names(snapshot: Snapshot) -> Figures:
    return {earnings_of(snapshot)[name].earner.uid: name_of(goal) for name, goal in next_earners(snapshot).items()}


@derived(Message("Best level to save at"))
def _best_levels(snapshot: Snapshot) -> Figures:
    earnings = earnings_of(snapshot)
    return {earnings[name].earner.uid: plan.level for name, plan in plans_for_next(snapshot).items() if plan}


@derived_amounts(Message("Seconds to the next"))
def _best_seconds(snapshot: Snapshot) -> Mapping[str, float | None]:
    earnings = earnings_of(snapshot)
    return {
        earnings[name].earner.uid: plan.seconds if plan else math.inf for name, plan in plans_for_next(snapshot).items()
    }


_BESIDE_EARNERS = (
    _of_earners(Message("Income a second"), lambda each, start: each.income(start, Boosts())),
    _of_earners(Message("During an ad"), lambda each, start: each.income(start, Boosts(ad=True))),
    _of_earners(Message("First payback (s)"), lambda each, start: each.payback(start, Boosts())),
    _next_names,
    _best_levels,
    _best_seconds,
)
GRIDS = (Grid(EARNERS, _BESIDE_EARNERS, (income_chart,), order_by="price"),)
