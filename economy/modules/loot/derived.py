"""What stands beside the grids of the loot tables."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import inf

from economy.checks.before_and_after import earlier_row
from economy.checks.changed_curves import ChartPair
from economy.modules.currencies.goods import given_by
from economy.modules.loot.odds import blank_chance, goods_reckoner, jackpot_hunt, jackpot_rate
from economy.modules.loot.tables import (
    LOOT_COUPONS,
    LOOT_ENTRIES,
    LOOT_TABLES,
    NEVER_DROPS,
    LootCoupon,
    LootEntry,
    LootTable,
    NeverDrop,
)
from economy.modules.loot.tries import Hunt
from economy.modules.loot.wheels import Wheel, entries_giving, weight_of, wheels_by_id, why_unrollable
from economy.tables.caching import cached
from economy.tables.charts import Chart, Series
from economy.tables.derived import Figure, Figures, Grid, derived_by_parent, derived_by_row
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.text.chances import percent
from economy.text.messages import Message, Wording, joined, listing
from economy.text.names import name_of

_LONGEST_CURVE = 20_000
_MOST_POINTS = 100
_MOST_LINES = 6


def share_of(wheel: Wheel, entry: LootEntry) -> float:
    """Of the tries that pity does not force."""
    return 1.0 if entry.always else entry.weight / wheel.total_weight if entry.weight else 0.0


def hunt_of(wheel: Wheel, entry: LootEntry) -> Hunt | None:
    """None for an entry that is never given."""
    if not (entry.always or entry.weight):
        return None
    if entry.always or not wheel.pity:
        return Hunt(share_of(wheel, entry))
    jackpots = weight_of(wheel.jackpots)
    if entry.jackpot:
        return Hunt(0.0, entry.weight / jackpots, wheel.jackpot_chance, wheel.pity)
    return Hunt(entry.weight / (wheel.total_weight - jackpots), 0.0, wheel.jackpot_chance, wheel.pity)


@derived_by_row(LOOT_ENTRIES, Message("Gives"), decimals=None)
def entry_names(snapshot: Snapshot, entry: LootEntry) -> Figure:
    if entry.nested:
        return joined("↳", name_in(snapshot, LOOT_TABLES, entry.nested))
    return good.name(snapshot) if (good := given_by(entry)) else Message("Nothing")


@derived_by_parent(LOOT_TABLES, Message("Chance in its table"), decimals=3, suffix="%")
def entry_chances(snapshot: Snapshot, row: LootTable) -> Figures:
    wheel = wheels_by_id(snapshot)[row.id]
    return {entry.uid: 100 * share_of(wheel, entry) for entry in wheel.entries}


@derived_by_parent(LOOT_TABLES, Message("Tries on average"), decimals=1)
def entry_tries(snapshot: Snapshot, row: LootTable) -> Figures:
    wheel = wheels_by_id(snapshot)[row.id]
    hunts = ((entry, hunt_of(wheel, entry)) for entry in wheel.entries)
    return {entry.uid: tries for entry, hunt in hunts if hunt and (tries := hunt.mean_tries) < inf}


@derived_by_row(LOOT_TABLES, Message("Total weight"))
def total_weights(snapshot: Snapshot, row: LootTable) -> Figure:
    total = wheels_by_id(snapshot)[row.id].total_weight
    return total if isinstance(total, int) else float(f"{total:.15g}")


@derived_by_row(LOOT_TABLES, Message("Gives nothing"), decimals=2, suffix="%")
def blank_chances(snapshot: Snapshot, row: LootTable) -> Figure:
    return None if why_unrollable(snapshot, row.id) else 100 * blank_chance(snapshot, row.id)


@derived_by_row(LOOT_TABLES, Message("Jackpot, with pity"), decimals=3, suffix="%")
def jackpot_rates(snapshot: Snapshot, row: LootTable) -> Figure:
    wheel = wheels_by_id(snapshot)[row.id]
    return 100 * jackpot_rate(wheel) if wheel.jackpots else None


@derived_by_row(LOOT_TABLES, Message("Jackpot's expected cost"))
def jackpot_costs(snapshot: Snapshot, row: LootTable) -> Figure:
    wheel = wheels_by_id(snapshot)[row.id]
    return row.price / jackpot_rate(wheel) if wheel.jackpots and row.price else None


@derived_by_row(LOOT_COUPONS, Message("Gives"), decimals=None)
def coupon_prizes(snapshot: Snapshot, coupon: LootCoupon) -> Figure:
    if why_unrollable(snapshot, coupon.guarantees):
        return None
    yields = goods_reckoner(snapshot).plain(coupon.guarantees).items()
    return listing((joined(good.name(snapshot), percent(each.chance)) for good, each in yields), most=3)


@derived_by_row(NEVER_DROPS, Message("Listed in"), decimals=None)
def marked_listings(snapshot: Snapshot, row: NeverDrop) -> Figure:
    tables = dict.fromkeys(entry.loot_table for entry in entries_giving(snapshot, row.item))
    return listing(name_in(snapshot, LOOT_TABLES, each) for each in tables)


def hunts_chart(title: Wording, hunts: list[tuple[Wording, Hunt]], caption: Wording = "") -> Chart:
    last = min(max((hunt.tries_to(0.99) or _LONGEST_CURVE for _, hunt in hunts), default=1), _LONGEST_CURVE)
    # With the two tries between which pity makes the curve jump.
    jumps = {tries for _, hunt in hunts if hunt.pity and hunt.pity <= last for tries in (hunt.pity - 1, hunt.pity)}
    tries = sorted({*range(0, last, -(-last // _MOST_POINTS)), last, *jumps})
    curves = [(label, hunt.within(last)) for label, hunt in hunts]
    series = [Series(label, [round(100 * curve[each], 2) for each in tries]) for label, curve in curves]
    share = Message("Players who have it (%)")
    return Chart(title, Message("Tries"), share, tries, series, caption=caption, to_scale=True)


@cached
def jackpots_chart(snapshot: Snapshot) -> Chart:
    wheels = wheels_by_id(snapshot)
    shown = islice((wheel for row in snapshot[LOOT_TABLES] if (wheel := wheels[row.id]).jackpots), _MOST_LINES)
    caption = Message("For the tables that have a jackpot entry, pity included.")
    hunts: list[tuple[Wording, Hunt]] = [(name_of(wheel.row), jackpot_hunt(wheel)) for wheel in shown]
    return hunts_chart(Message("Tries to the first jackpot"), hunts, caption)


def changed_jackpots(before: Snapshot, after: Snapshot) -> Iterator[ChartPair]:
    earlier, wheels = wheels_by_id(before), wheels_by_id(after)
    label = Message("Players who have it (%)")
    for new in (wheels[row.id] for row in after[LOOT_TABLES] if wheels[row.id].jackpots):
        title, now = joined(name_of(new.row), Message("Tries to the first jackpot"), by=" › "), jackpot_hunt(new)
        old = earlier_row(before, LOOT_TABLES, new.row)
        if not (old and earlier[old.id].jackpots):
            yield None, hunts_chart(title, [(label, now)])
        elif (was := jackpot_hunt(earlier[old.id])) != now:
            # In one chart first, so that both are known at the same tries.
            both = hunts_chart(title, [(label, was), (label, now)])
            yield replace(both, series=both.series[:1]), replace(both, series=both.series[1:])


GRIDS = (
    Grid(LOOT_TABLES, (total_weights, blank_chances, jackpot_rates, jackpot_costs), (jackpots_chart,)),
    Grid(LOOT_ENTRIES, (entry_names, entry_chances, entry_tries), (jackpots_chart,), shown_after=(("weight", "slot"),)),
    Grid(LOOT_COUPONS, (coupon_prizes,)),
    Grid(NEVER_DROPS, (marked_listings,)),
)
