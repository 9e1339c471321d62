"""The worked-out columns beside the earners."""

import math
from collections.abc import Callable, Mapping

from economy.modules.earners.charts import income_chart
from economy.modules.earners.earning import Boosts, Earning, earning_by_uid, goal_by_uid, plans_for_next
from economy.modules.earners.tables import EARNERS, Earner
from economy.tables.derived import Derived, Figure, Grid, derived_amounts, derived_by_row
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import name_of


def _of_earners(label: Message, figure: Callable[[Earning, int], float | None]) -> Derived:
    @derived_amounts(EARNERS, label)
    def column(snapshot: Snapshot, earner: Earner) -> Mapping[str, float | None]:
        earning = earning_by_uid(snapshot)[earner.uid]
        return {earner.uid: figure(earning, earning.curve.start)}

    return column


@derived_by_row(EARNERS, Message("Next earner"), decimals=None)
def _next_names(snapshot: Snapshot, earner: Earner) -> Figure:
    return name_of(goal) if (goal := goal_by_uid(snapshot).get(earner.uid)) else None


@derived_by_row(EARNERS, Message("Best level to save at"))
def _best_levels(snapshot: Snapshot, earner: Earner) -> Figure:
    return plan.level if (plan := plans_for_next(snapshot).get(earner.id)) else None


@derived_amounts(EARNERS, Message("Seconds to the next"))
def _best_seconds(snapshot: Snapshot, earner: Earner) -> Mapping[str, float | None]:
    plan = plans_for_next(snapshot).get(earner.id)
    return {earner.uid: plan.seconds if plan else math.inf} if earner.uid in goal_by_uid(snapshot) else {}


_BESIDE_EARNERS = (
    _of_earners(Message("Income a second"), lambda each, start: each.income(start, Boosts())),
    _of_earners(Message("During an ad"), lambda each, start: each.income(start, Boosts(ad=True))),
    _of_earners(Message("First payback (s)"), lambda each, start: each.payback(start, Boosts())),
    _next_names,
    _best_levels,
    _best_seconds,
)
GRIDS = (Grid(EARNERS, _BESIDE_EARNERS, (income_chart,), order_by="price"),)
