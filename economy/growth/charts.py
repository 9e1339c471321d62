"""Charts of currencies, upgrade tracks and earners."""

from collections.abc import Mapping, Sequence

from economy.charts import Chart, Series
from economy.goods import Good
from economy.growth.curves import Curve, Level
from economy.growth.earning import Boosts, Earning, Plan, earnings_of
from economy.growth.figures import plotted
from economy.growth.uses import dearest_prices
from economy.messages import Message, Wording
from economy.naming import name_of
from economy.schema.currencies import CURRENCIES
from economy.snapshot import Snapshot

# The levels first shown of a track that is longer, or has no top.
USUAL_LEVELS = 30
_MOST_LINES = 6
_MOST_BARS = 20
_LEVEL = Message("Level")


def usual_last_level(curve: Curve) -> int:
    is_short = curve.top is not None and curve.top - curve.start <= 100
    return max(curve.start, curve.last_checked) if is_short else curve.start + USUAL_LEVELS - 1


def cost_charts(curves: Mapping[Wording, Sequence[Level]], unit: Wording, *, logarithmic: bool = False) -> list[Chart]:
    """Cost and running total. The first curve is the track's own; the others are dashed."""
    labels = [each.level for each in next(iter(curves.values()))[1:]]
    return [
        Chart(
            title,
            _LEVEL,
            unit,
            labels,
            [
                Series(label, [plotted(getattr(each, field)) for each in levels[1:]], dashed=bool(index))
                for index, (label, levels) in enumerate(curves.items())
            ],
            logarithmic=logarithmic,
        )
        for title, field in ((Message("Cost of each level"), "cost"), (Message("Running total"), "total"))
    ]


def effect_chart(levels: Sequence[Level], unit: str) -> Chart:
    series = [Series(Message("Effect"), [plotted(each.effect) for each in levels])]
    return Chart(Message("Effect"), _LEVEL, unit, [each.level for each in levels], series)


def payback_chart(earning: Earning, levels: Sequence[int], boosts: Boosts) -> Chart:
    def line(label: Message, given: Boosts, dashed: bool) -> Series:
        return Series(label, [plotted(earning.payback(level, given)) for level in levels], dashed=dashed)

    series = [line(Message("Without boosts"), Boosts(), dashed=any(boosts))]
    if any(boosts):
        series.insert(0, line(Message("With boosts"), boosts, dashed=False))
    return Chart(Message("Payback of the upgrade from each level"), _LEVEL, Message("Seconds"), levels, series)


def plans_chart(plans: Sequence[Plan]) -> Chart:
    return Chart(
        Message("Time to the goal, by the level to stop at"),
        _LEVEL,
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
        _LEVEL,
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
