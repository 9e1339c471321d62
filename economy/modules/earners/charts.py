"""Charts of income, payback and the way to the next earner."""

from collections.abc import Iterator, Sequence

from economy.checks.before_and_after import earlier_row
from economy.checks.changed_curves import ChartPair
from economy.modules.earners.earning import Boosts, Earning, Plan, earnings_of
from economy.modules.earners.tables import EARNERS
from economy.modules.upgrades.charts import LEVEL_AXIS, USUAL_LEVELS, last_compared_level
from economy.tables.charts import Chart, Series
from economy.tables.snapshot import Snapshot
from economy.text.amounts import plotted
from economy.text.messages import Message, Wording, joined
from economy.text.names import name_of

_MOST_LINES = 6


def payback_chart(earning: Earning, levels: Sequence[int], boosts: Boosts) -> Chart:
    def line(label: Message, given: Boosts, dashed: bool) -> Series:
        return Series(label, [plotted(earning.payback(level, given)) for level in levels], dashed=dashed)

    series = [line(Message("Without boosts"), Boosts(), dashed=any(boosts))]
    if any(boosts):
        series.insert(0, line(Message("With boosts"), boosts, dashed=False))
    return Chart(Message("Payback of the upgrade from each level"), LEVEL_AXIS, Message("Seconds"), levels, series)


def plans_chart(plans: Sequence[Plan]) -> Chart:
    return Chart(
        Message("Time to the goal, by the level to stop at"),
        LEVEL_AXIS,
        Message("Seconds"),
        [plan.level for plan in plans],
        [
            Series(Message("Upgrading"), [plotted(plan.upgrading_seconds) for plan in plans], "bar"),
            Series(Message("Saving up"), [plotted(plan.seconds - plan.upgrading_seconds) for plan in plans], "bar"),
        ],
        stacked=True,
    )


def income_chart(snapshot: Snapshot) -> Chart:
    shown = list(earnings_of(snapshot).values())[:_MOST_LINES]
    first = min((each.curve.start for each in shown), default=1)
    levels = range(first, first + USUAL_LEVELS)
    return Chart(
        Message("Income a second"),
        LEVEL_AXIS,
        "",
        levels,
        [
            Series(
                name_of(each.earner),
                [plotted(each.income(at, Boosts())) if each.curve.has(at) else None for at in levels],
            )
            for each in shown
        ],
        caption=Message("The cheapest earners, up to six, without boosts."),
        logarithmic=True,
    )


def changed_incomes(before: Snapshot, after: Snapshot) -> Iterator[ChartPair]:
    def chart(earning: Earning, name: Wording, until: int) -> Chart:
        walk, label = earning.curve.walk(until), Message("Income a second")
        incomes = [float(earning.earner.base_income) * effect for effect in walk.effects.tolist()]
        title, levels = joined(name, label, by=" › "), range(walk.start, walk.start + len(walk))
        return Chart(title, LEVEL_AXIS, label, levels, [Series(label, incomes)])

    earlier = earnings_of(before)
    for now in earnings_of(after).values():
        old = earlier_row(before, EARNERS, now.earner)
        if (was := earlier.get(old.id) if old else None) is None:
            yield None, chart(now, name_of(now.earner), last_compared_level(now.curve, now.curve))
        elif was != now:
            until = last_compared_level(was.curve, now.curve)
            yield chart(was, name_of(now.earner), until), chart(now, name_of(now.earner), until)
