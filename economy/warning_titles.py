"""Each warning in a sentence without figures, for where only its name or code was kept."""

import re
from collections.abc import Callable
from itertools import takewhile

from economy.messages import Message, Wording, joined
from economy.snapshot import Snapshot
from economy.tables import Row, Table

_WHOLE = re.compile("-?[0-9]{1,10}")
# By code.
WARNING_TITLES = {
    "attendance-gap": Message("A day of the calendar has no reward."),
    "biome-tag-unused": Message("No pool item has the tag that the biome weighs."),
    "capacity-below-live": Message("The step holds less than it does for players now."),
    "carriage-unpayable": Message("The pass costs more than the first wallet holds."),
    "cost-above-maximum": Message("A level costs more than a player can hold."),
    "cost-past-2-53": Message("A cost is too large for the game to count exactly."),
    "currency-unused": Message("No price or reward names the currency."),
    "earner-outclassed": Message("The earner costs more than another, but earns less."),
    "earner-track-falls": Message("The earner is upgraded by a track where lower is better."),
    "effect-not-better": Message("A level is no better than the one before."),
    "first-unlock-pace": Message("The first step costs too little or too much for a Chapter I clear."),
    "growth-ignored": Message("The track has both a growth and a last value."),
    "item-never-offered": Message("The item is in the pool, but is never offered."),
    "ladder-cost-falls": Message("The step costs less than the one before."),
    "ladder-not-on-sale": Message("No step of the ladder is on sale."),
    "ladder-unpayable": Message("The step costs more than the wallet before it holds."),
    "level-below-live": Message("A level that players have now is gone."),
    "level-free": Message("A level costs nothing."),
    "level-ignored": Message("The game does not use what is typed for the level."),
    "loot-group-unused": Message("No table or coupon rolls the inner group."),
    "loot-pays-for-itself": Message("A try gives back its price or more, on average."),
    "loot-pity-nested": Message("The table has pity, but is also rolled by another table or by a coupon."),
    "material-unsellable": Message("Some materials cannot be sold for gold."),
    "maximum-below-live": Message("The currency's maximum is lower than it is for players now."),
    "merchant-empty-category": Message("The category has no offer."),
    "merchant-profit-loop": Message("A loop of trades makes a profit."),
    "merchant-worse-bundle": Message("The offer costs more a unit than one that is no larger."),
    "mission-beyond-pace": Message("At the expected pace, the mission ends before it is done."),
    "no-free-earner": Message("Even the cheapest earner has a price."),
    "released-id-removed": Message("An id that players have now is gone."),
    "reward-above-maximum": Message("The reward is more than a player can hold."),
    "scrap-sellable": Message("The scrap can be sold for gold."),
    "target-missed": Message("The pacing target is missed."),
    "track-beyond-pace": Message("At the expected pace, the track closes before its last reward."),
    "track-empty": Message("The track has no reward, mission or stage."),
    "unconfirmed-values": Message("Some values are not confirmed."),
    "upgrade-cost-falls": Message("A level costs less than the one before."),
    "wallet-wording": Message("The wallet is described as carried."),
}


def warning_title(snapshot: Snapshot, name: str, title_of: Callable[[Snapshot, Table[Row], Row], Wording]) -> Wording:
    """A `Finding.name` as “Wallet ladder › Step 5: The step costs less than the one before.” Other text is left."""
    code, table_name, *rest = [*name.split(" "), ""]
    if code not in WARNING_TITLES or table_name not in snapshot.tables:
        return name
    table, words = snapshot.tables[table_name], rest[:-1]
    # A column follows the key. The key may hold spaces, and may itself be spelled like a column.
    key = " ".join([*words[:1], *takewhile(lambda word: word not in table.column_by_name, words[1:])])
    row = _find(snapshot, table, key)
    place = joined(table.title, title_of(snapshot, table, row) if row else key, by=" › ") if key else table.title
    return joined(place, WARNING_TITLES[code], by=": ")


def _find(snapshot: Snapshot, table: Table[Row], key: str) -> Row | None:
    parts = zip(table.key_columns, key.split("/", len(table.key_columns) - 1), strict=False)
    return snapshot[table].find(
        *(int(part) if each.numeric and _WHOLE.fullmatch(part) else part for each, part in parts)
    )
