"""The charts that stand beside the tables, as data. shop/static/shop/js/charts.js draws them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from economy.consequences import ladder_total_clears
from economy.messages import Message, Wording
from economy.naming import name_in
from economy.schema import shop
from economy.snapshot import Snapshot

# More bars than this cannot be read.
_MOST_BARS = 60


@dataclass(frozen=True)
class Series:
    label: Wording
    values: Sequence[object]
    kind: Literal["line", "bar"] = "line"
    dashed: bool = False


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

    def as_json(self) -> dict[str, Any]:
        return {
            "xTitle": str(self.x_title),
            "yTitle": str(self.y_title),
            "stacked": self.stacked,
            "logarithmic": self.logarithmic,
            "labels": [str(label) for label in self.labels],
            "series": [
                {"label": str(each.label), "values": list(each.values), "kind": each.kind, "dashed": each.dashed}
                for each in self.series
            ],
        }


def ladder_chart(snapshot: Snapshot) -> Chart:
    ladder = list(snapshot[shop.WALLET_LADDER])
    top = snapshot.setting("walletMaxStep")
    return Chart(
        Message("Cost and capacity"),
        Message("Step"),
        Message("Ochl"),
        [row.step for row in ladder],
        [
            Series(Message("Capacity"), [row.capacity for row in ladder]),
            Series(Message("Cost"), [row.cost for row in ladder], "bar"),
        ],
        caption=Message(
            "Up to step {step}, the ladder takes in {total:,} Ochl.",
            step=top,
            total=sum(row.cost for row in ladder if row.step <= top),
        ),
    )


def ladder_pace_chart(snapshot: Snapshot) -> Chart:
    ladder, clears = snapshot[shop.WALLET_LADDER], ladder_total_clears.figures(snapshot)
    return Chart(
        Message("Clears to reach each step"),
        Message("Step"),
        Message("Clears"),
        [row.step for row in ladder],
        [Series(Message("Clears"), [clears.get(row.uid) for row in ladder])],
        caption=Message(
            "For a player who saves all {spill:,} Ochl of every Chapter I clear.",
            spill=snapshot.setting("firstChapterSpill"),
        ),
    )


def shelf_chart(snapshot: Snapshot) -> Chart:
    shelf = sorted(snapshot[shop.GOLD_PRICES], key=lambda row: row.position)[:_MOST_BARS]
    return Chart(
        Message("Materials to sell for each basic"),
        "",
        Message("Materials"),
        [name_in(snapshot, shop.ITEMS, row.item) for row in shelf],
        [
            Series(f"★{material.star}", [-(-row.price // material.gold) for row in shelf], "bar")
            for material in list(snapshot[shop.MATERIAL_PRICES])[:5]
            if material.gold
        ],
    )
