"""Rules on loot tables and roulettes."""

from collections.abc import Iterator

from economy.checks import Finding, Mend, Place, Rules, SavedIds, Severity, delete_row, row_rule, set_cell
from economy.maths.graphs import reached_from, strong_components, way_text, way_to
from economy.modules.currencies.goods import paid_in
from economy.modules.currencies.maximums import overflowing_rewards, unpayable_prices
from economy.modules.items.tables import ITEMS
from economy.modules.loot.odds import odds_of_good
from economy.modules.loot.tables import (
    LOOT_COUPONS,
    LOOT_ENTRIES,
    LOOT_TABLES,
    NEVER_DROPS,
    LootEntry,
    LootTable,
    NeverDrop,
)
from economy.modules.loot.wheels import (
    entries_giving,
    extents_of,
    links_of,
    nesting_of,
    wheels_by_id,
    why_unrollable,
)
from economy.tables.caching import cached
from economy.tables.row_caching import rows_by_value
from economy.tables.row_titles import mention_in, name_in
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording
from economy.text.names import mention


def _deleting(entry: LootEntry) -> Mend:
    return delete_row(Message("Delete the entry"), LOOT_ENTRIES, entry)


def _way(snapshot: Snapshot, tables: list[str]) -> Wording:
    return way_text([name_in(snapshot, LOOT_TABLES, each) for each in tables])


def cycles(snapshot: Snapshot) -> Iterator[Finding]:
    """One for each cycle of tables. An entry of weight 0 counts too: it is one edit away from being drawn."""
    links = links_of(snapshot)
    nesting = {name: each.named for name, each in links.items()}
    component = strong_components(nesting)
    within = {name: [each for each in inner if component[each] == component[name]] for name, inner in nesting.items()}
    closing: dict[str, tuple[LootEntry, str]] = {}
    entries = [entry for name in within if within[name] for entry in wheels_by_id(snapshot)[name].entries]
    # The entry that leads back to a table which players roll is the likeliest slip, so it comes last and is kept.
    for entry in sorted(entries, key=lambda each: bool(each.nested and not links[each.nested].is_group)):
        if entry.nested and component[entry.nested] == component[entry.loot_table]:
            closing[component[entry.nested]] = entry, entry.nested
    for entry, nested in closing.values():
        way = way_to(reached_from(within, [nested]), entry.loot_table)
        yield Finding(
            "loot-cycle",
            Severity.ERROR,
            Place(LOOT_ENTRIES, entry, "nested"),
            Message("Loot tables nest in a cycle: {way}.", way=_way(snapshot, [*way, nested])),
            Message("A try might never end."),
            Message("Delete one entry of the cycle, or let it name another table."),
            mend=_deleting(entry),
        )


def too_large(snapshot: Snapshot) -> Iterator[Finding]:
    extents, nesting = extents_of(snapshot), nesting_of(snapshot)
    for name, extent in extents.items():
        # Only where it starts: the tables around that one are mended with it.
        starts_here = extent.too_large and not any(extents[inner].too_large for inner in nesting[name])
        if starts_here and (why := why_unrollable(snapshot, name)):
            yield Finding(
                "loot-too-large",
                Severity.ERROR,
                Place(LOOT_TABLES, snapshot[LOOT_TABLES].find(name), "id"),
                why,
                Message("The game would stall on it."),
                Message("Nest fewer tables, or roll them fewer times."),
            )


@cached
def _rolled_by_others(snapshot: Snapshot) -> list[str]:
    """The tables that another module's rows give rolls of."""
    columns = [
        (table, column)
        for table, column in snapshot.referring_columns(LOOT_TABLES.name)
        if table.module in snapshot.modules - {LOOT_TABLES.module} and not column.custom
    ]
    named = {key for table, column in columns for key in rows_by_value(snapshot, table, column.name)}
    return [name for name in links_of(snapshot) if name.lower() in named]


@cached
def _met_by_players(snapshot: Snapshot) -> dict[str, str | None]:
    """Each table that a try can reach, with the one before it on a shortest way."""
    rolled = [name for name, each in links_of(snapshot).items() if not each.is_group]
    return reached_from(nesting_of(snapshot), [*dict.fromkeys([*rolled, *_rolled_by_others(snapshot)])])


@row_rule(NEVER_DROPS)
def forbidden_drops(snapshot: Snapshot, marked: NeverDrop) -> Iterator[Finding]:
    before = _met_by_players(snapshot)
    for entry in entries_giving(snapshot, marked.item):
        if entry.loot_table not in before or not (entry.always or entry.weight):
            continue
        yield Finding(
            "loot-never-drops",
            Severity.ERROR,
            Place(LOOT_ENTRIES, entry, "item"),
            Message(
                "{item} is marked as never dropping, but can drop from {way}.",
                item=mention_in(snapshot, ITEMS, str(entry.item)),
                way=_way(snapshot, way_to(before, entry.loot_table)),
            ),
            Message("Players could get by luck what they are meant to earn another way."),
            Message("Take it out of that table, or off the list of what never drops."),
            evidence=(entry.item, entry.always, entry.weight),
            # Further in, the slip may as well be the entry that nests this table.
            mend=_deleting(entry) if before[entry.loot_table] is None else None,
        )


@row_rule(LOOT_TABLES)
def empty_tables(snapshot: Snapshot, row: LootTable) -> Iterator[Finding]:
    wheel = wheels_by_id(snapshot)[row.id]
    if not any(entry.currency or entry.item or entry.nested for entry in wheel.possible):
        yield Finding(
            "loot-table-empty",
            Severity.ERROR,
            Place(LOOT_TABLES, row, "id"),
            Message("{table} has no entry that can give anything.", table=mention(row)),
            Message("Players would get nothing from any try."),
            Message("Add an entry with a weight above 0."),
        )


@row_rule(LOOT_TABLES)
def idle_pity(snapshot: Snapshot, row: LootTable) -> Iterator[Finding]:
    wheel = wheels_by_id(snapshot)[row.id]
    removing = set_cell(Message("Remove the pity"), LOOT_TABLES, row, "pity", None)
    if row.pity and not wheel.jackpots:
        yield Finding(
            "loot-pity-without-jackpot",
            Severity.ERROR,
            Place(LOOT_TABLES, row, "pity"),
            Message("{table} has pity, but no jackpot entry with a weight above 0.", table=mention(row)),
            Message("Players would be promised a jackpot that never comes."),
            Message("Mark an entry as a jackpot, or remove the pity."),
            evidence=(row.pity,),
            mend=removing,
        )


@cached
def _rolled_inside(snapshot: Snapshot) -> set[str]:
    """By a coupon or another table."""
    return {row.guarantees for row in snapshot[LOOT_COUPONS]}.union(*nesting_of(snapshot).values())


@row_rule(LOOT_TABLES)
def nested_pity(snapshot: Snapshot, row: LootTable) -> Iterator[Finding]:
    wheel = wheels_by_id(snapshot)[row.id]
    if wheel.pity and row.id in _rolled_inside(snapshot):
        yield Finding(
            "loot-pity-nested",
            Severity.WARNING,
            Place(LOOT_TABLES, row, "pity"),
            Message("{table} has pity, but is also rolled by another table or by a coupon.", table=mention(row)),
            Message("Those rolls do not count towards its pity."),
            Message("Set the pity on the table that players roll."),
            evidence=(wheel.pity,),
        )


def unused_groups(snapshot: Snapshot) -> Iterator[Finding]:
    used = _rolled_inside(snapshot).union(
        _rolled_by_others(snapshot), *(each.named for each in links_of(snapshot).values())
    )
    for row in snapshot[LOOT_TABLES]:
        if row.kind == "group" and row.id not in used:
            yield Finding(
                "loot-group-unused",
                Severity.WARNING,
                Place(LOOT_TABLES, row, "kind"),
                Message("No table or coupon rolls the inner group {table}.", table=mention(row)),
                Message("Players would never get what it holds."),
                Message("Nest it in a table, or make it a drop or a roulette."),
            )


def paid_back(snapshot: Snapshot, row: LootTable) -> float | None:
    """What a try gives on average of what it costs, if that is its whole price or more."""
    good = wheels_by_id(snapshot)[row.id].price_good
    odds = odds_of_good(snapshot, row.id, good) if good and not why_unrollable(snapshot, row.id) else None
    return odds.overall.mean_amount if odds and row.price and odds.overall.mean_amount >= row.price else None


@row_rule(LOOT_TABLES)
def self_paying(snapshot: Snapshot, row: LootTable) -> Iterator[Finding]:
    if back := paid_back(snapshot, row):
        yield Finding(
            "loot-pays-for-itself",
            Severity.WARNING,
            Place(LOOT_TABLES, row, "price"),
            Message(
                "A try of {table} costs {price:,} {good} and gives back {back:,.2f} on average.",
                table=mention(row),
                price=row.price,
                good=paid_in(row).name(snapshot),
                back=back,
            ),
            Message("Players could go on trying for ever."),
            Message("Raise the price, or let it give less."),
            evidence=(row.price, back),
        )


RULES = Rules(
    (
        cycles,
        too_large,
        forbidden_drops,
        empty_tables,
        idle_pity,
        nested_pity,
        unused_groups,
        self_paying,
        unpayable_prices(LOOT_TABLES),
        overflowing_rewards(LOOT_ENTRIES),
    ),
    (SavedIds(LOOT_TABLES, lambda row: row.pity is not None),),
)
