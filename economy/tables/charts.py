"""A chart as data. shop/static/shop/js/charts.js draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from economy.text.amounts import plotted
from economy.text.messages import Wording
from economy.text.short_numbers import LARGE


@dataclass(frozen=True)
class Series:
    label: Wording
    values: Sequence[object]
    kind: Literal["line", "bar"] = "line"
    dashed: bool = False
    # It is the next series as it was before a change.
    earlier: bool = False


@dataclass(frozen=True)
class Chart:
    title: Wording
    x_title: Wording
    y_title: Wording
    labels: Sequence[object]
    series: Sequence[Series]
    stacked: bool = False
    caption: Wording = ""
    logarithmic: bool = False
    # The labels are numbers, and stand as far apart as they are.
    to_scale: bool = False

    def as_json(self) -> dict[str, Any]:
        return {
            "xTitle": str(self.x_title),
            "yTitle": str(self.y_title),
            "stacked": self.stacked,
            "logarithmic": self.logarithmic,
            "toScale": self.to_scale,
            "labels": [str(label) for label in self.labels],
            "series": [
                {
                    "label": str(each.label),
                    "values": [*map(_drawn, each.values)],
                    "kind": each.kind,
                    "dashed": each.dashed,
                    "earlier": each.earlier,
                }
                for each in self.series
            ],
        }


def _drawn(value: object) -> object:
    return plotted(value) if isinstance(value, int | float) and not abs(value) < LARGE else value
