"""Charts of an upgrade track's costs and effects."""

from collections.abc import Mapping, Sequence

from economy.modules.upgrades.curves import Curve
from economy.modules.upgrades.survey import Level
from economy.tables.charts import Chart, Series
from economy.text.amounts import plotted
from economy.text.messages import Message, Wording

# The levels first shown of a track that is longer, or has no top.
USUAL_LEVELS = 30
LEVEL_AXIS = Message("Level")


def usual_last_level(curve: Curve) -> int:
    is_short = curve.top is not None and curve.top - curve.start <= 100
    return max(curve.start, curve.last_checked) if is_short else curve.start + USUAL_LEVELS - 1


def cost_charts(curves: Mapping[Wording, Sequence[Level]], unit: Wording, *, logarithmic: bool = False) -> list[Chart]:
    """Cost and running total. The first curve is the track's own; the others are dashed."""
    labels = [each.level for each in next(iter(curves.values()))[1:]]
    return [
        Chart(
            title,
            LEVEL_AXIS,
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
    return Chart(Message("Effect"), LEVEL_AXIS, unit, [each.level for each in levels], series)
