"""The charts beside the shop's grids."""

from economy.modules.academy import tables
from economy.modules.academy.tables import setting
from economy.modules.academy.wallet import clears_to_reach
from economy.modules.items.tables import ITEMS
from economy.tables.charts import Chart, Series
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

# More bars than this cannot be read.
_MOST_BARS = 60


def ladder_chart(snapshot: Snapshot) -> Chart:
    ladder = list(snapshot[tables.WALLET_LADDER])
    top = setting(snapshot, "walletMaxStep")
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
    ladder, clears = snapshot[tables.WALLET_LADDER], clears_to_reach(snapshot)
    return Chart(
        Message("Clears to reach each step"),
        Message("Step"),
        Message("Clears"),
        [row.step for row in ladder],
        [Series(Message("Clears"), [clears.get(row.uid) for row in ladder])],
        caption=Message(
            "For a player who saves all {spill:,} Ochl of every Chapter I clear.",
            spill=setting(snapshot, "firstChapterSpill"),
        ),
    )


def shelf_chart(snapshot: Snapshot) -> Chart:
    shelf = sorted(snapshot[tables.GOLD_PRICES], key=lambda row: row.position)[:_MOST_BARS]
    return Chart(
        Message("Materials to sell for each basic"),
        "",
        Message("Materials"),
        [name_in(snapshot, ITEMS, row.item) for row in shelf],
        [
            Series(f"★{material.star}", [-(-row.price // material.gold) for row in shelf], "bar")
            for material in list(snapshot[tables.MATERIAL_PRICES])[:5]
            if material.gold
        ],
    )
