"""What stands beside the grids of the loot tables."""

from collections.abc import Iterator
from math import inf

from economy.modules.currencies.goods import given_by
from economy.modules.items.tables import ITEMS
from economy.modules.loot.odds import blank_chance, goods_reckoner, jackpot_hunt, jackpot_rate
from economy.modules.loot.tables import LOOT_COUPONS, LOOT_ENTRIES, LOOT_TABLES, NEVER_DROPS, LootEntry
from economy.modules.loot.tries import Hunt
from economy.modules.loot.wheels import Wheel, rollable_wheels, weight_of, wheels_of
from economy.tables.caching import cached
from economy.tables.charts import Chart, Series
from economy.tables.derived import Figures, Grid, derived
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


@cached
def entry_hunts(snapshot: Snapshot) -> dict[str, Hunt]:
    hunts = {}
    for wheel in wheels_of(snapshot).values():
        jackpots = weight_of(wheel.jackpots)
        for entry in wheel.possible:
            if entry.always or not wheel.pity:
                hunts[entry.uid] = Hunt(share_of(wheel, entry))
            elif entry.jackpot:
                hunts[entry.uid] = Hunt(0.0, entry.weight / jackpots, wheel.jackpot_chance, wheel.pity)
            else:
                on_miss = entry.weight / (wheel.total_weight - jackpots)
                hunts[entry.uid] = Hunt(on_miss, 0.0, wheel.jackpot_chance, wheel.pity)
    return hunts


@derived(Message("Gives"), decimals=None)
def entry_names(snapshot: Snapshot) -> Figures:
    def name(entry: LootEntry) -> Wording:
        if entry.nested:
            return joined("↳", name_in(snapshot, LOOT_TABLES, entry.nested))
        return good.name(snapshot) if (good := given_by(entry)) else Message("Nothing")

    return {entry.uid: name(entry) for entry in snapshot[LOOT_ENTRIES]}


@derived(Message("Chance in its table"), decimals=3, suffix="%")
def entry_chances(snapshot: Snapshot) -> Figures:
    return {
        entry.uid: 100 * share_of(wheel, entry) for wheel in wheels_of(snapshot).values() for entry in wheel.entries
    }


@derived(Message("Tries on average"), decimals=1)
def entry_tries(snapshot: Snapshot) -> Figures:
    return {uid: tries for uid, hunt in entry_hunts(snapshot).items() if (tries := hunt.mean_tries) < inf}


@derived(Message("Total weight"))
def total_weights(snapshot: Snapshot) -> Figures:
    return {wheel.row.uid: wheel.total_weight for wheel in wheels_of(snapshot).values()}


@derived(Message("Gives nothing"), decimals=2, suffix="%")
def blank_chances(snapshot: Snapshot) -> Figures:
    return {wheel.row.uid: 100 * blank_chance(snapshot, name) for name, wheel in rollable_wheels(snapshot).items()}


def _with_jackpots(snapshot: Snapshot) -> Iterator[Wheel]:
    return (wheel for wheel in wheels_of(snapshot).values() if wheel.jackpots)


@derived(Message("Jackpot, with pity"), decimals=3, suffix="%")
def jackpot_rates(snapshot: Snapshot) -> Figures:
    return {wheel.row.uid: 100 * jackpot_rate(wheel) for wheel in _with_jackpots(snapshot)}


@derived(Message("Jackpot's expected cost"))
def jackpot_costs(snapshot: Snapshot) -> Figures:
    return {
        wheel.row.uid: price / jackpot_rate(wheel) for wheel in _with_jackpots(snapshot) if (price := wheel.row.price)
    }


@derived(Message("Gives"), decimals=None)
def coupon_prizes(snapshot: Snapshot) -> Figures:
    def prizes(name: str) -> Wording:
        yields = goods_reckoner(snapshot).plain(name).items()
        return listing((joined(good.name(snapshot), percent(each.chance)) for good, each in yields), most=3)

    rollable = rollable_wheels(snapshot)
    return {row.uid: prizes(row.guarantees) for row in snapshot[LOOT_COUPONS] if row.guarantees in rollable}


@derived(Message("Name"), decimals=None)
def marked_names(snapshot: Snapshot) -> Figures:
    return {row.uid: name_in(snapshot, ITEMS, row.item) for row in snapshot[NEVER_DROPS]}


@derived(Message("Listed in"), decimals=None)
def marked_listings(snapshot: Snapshot) -> Figures:
    tables: dict[str | None, dict[str, None]] = {row.item: {} for row in snapshot[NEVER_DROPS]}
    for entry in snapshot[LOOT_ENTRIES]:
        tables.get(entry.item, {})[entry.loot_table] = None
    return {
        row.uid: listing(name_in(snapshot, LOOT_TABLES, each) for each in tables[row.item])
        for row in snapshot[NEVER_DROPS]
    }


def hunts_chart(title: Wording, hunts: list[tuple[Wording, Hunt]], caption: Wording = "") -> Chart:
    last = min(max((hunt.tries_to(0.99) or _LONGEST_CURVE for _, hunt in hunts), default=1), _LONGEST_CURVE)
    # With the two tries between which pity makes the curve jump.
    jumps = {tries for _, hunt in hunts if hunt.pity and hunt.pity <= last for tries in (hunt.pity - 1, hunt.pity)}
    tries = sorted({*range(0, last, -(-last // _MOST_POINTS)), last, *jumps})
    curves = [(label, hunt.within(last)) for label, hunt in hunts]
    series = [Series(label, [round(100 * curve[each], 2) for each in tries]) for label, curve in curves]
    return Chart(title, Message("Tries"), Message("Players who have it (%)"), tries, series, caption=caption)


def jackpots_chart(snapshot: Snapshot) -> Chart:
    hunts: list[tuple[Wording, Hunt]] = [
        (name_of(wheel.row), jackpot_hunt(wheel)) for wheel in _with_jackpots(snapshot)
    ]
    caption = Message("For the tables that have a jackpot entry, pity included.")
    return hunts_chart(Message("Tries to the first jackpot"), hunts[:_MOST_LINES], caption)


GRIDS = (
    Grid(LOOT_TABLES, (total_weights, blank_chances, jackpot_rates, jackpot_costs), (jackpots_chart,)),
    Grid(LOOT_ENTRIES, (entry_names, entry_chances, entry_tries), (jackpots_chart,)),
    Grid(LOOT_COUPONS, (coupon_prizes,)),
    Grid(NEVER_DROPS, (marked_names, marked_listings)),
)
