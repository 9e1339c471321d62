"""Loot: the chances, the tries and what they cost."""

from collections.abc import Iterator
from math import isclose

from economy.checks.before_and_after import paired, untouched
from economy.modules.currencies.goods import Good, price_text
from economy.modules.items.tables import ITEMS
from economy.modules.loot.odds import Odds, goods_reckoner
from economy.modules.loot.tables import LOOT_COUPONS, LOOT_ENTRIES, LOOT_TABLES, LootCoupon, LootTable
from economy.modules.loot.wheels import rollable_wheels
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.text.chances import five_digits
from economy.text.messages import Message, Wording
from economy.text.names import mention, name_of


def tables(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    if untouched(before, after, LOOT_TABLES, LOOT_ENTRIES):
        return
    for old, new in paired(before, after, LOOT_TABLES):
        # An inner group is told through the tables and coupons that roll it.
        old, new = (row if row and row.kind != "group" else None for row in (old, new))
        if old and new:
            yield from _terms(after, old, new)
            yield from _odds(after, name_of(new), _odds_in(before, old.id), _odds_in(after, new.id))
        elif new:
            yield Message("The loot table {table} is new.", table=mention(new))
        elif old:
            yield Message("The loot table {table} is gone.", table=mention(old))


def coupons(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    def odds(snapshot: Snapshot, row: LootCoupon) -> dict[Good, Odds] | None:
        return _odds_in(snapshot, row.guarantees, with_pity=False)

    def names(snapshot: Snapshot, row: LootCoupon) -> dict[str, Wording]:
        return {"table": name_in(snapshot, LOOT_TABLES, row.loot_table), "coupon": name_in(snapshot, ITEMS, row.coupon)}

    for old, new in paired(before, after, LOOT_COUPONS):
        if old and new:
            yield from _odds(
                after, Message("{table} with {coupon}", **names(after, new)), odds(before, old), odds(after, new)
            )
        elif new:
            yield Message("{table} now takes the coupon {coupon}.", **names(after, new))
        elif old:
            yield Message("{table} no longer takes the coupon {coupon}.", **names(before, old))


def _odds_in(snapshot: Snapshot, name: str, with_pity: bool = True) -> dict[Good, Odds] | None:
    return goods_reckoner(snapshot).odds(name, with_pity) if name in rollable_wheels(snapshot) else None


def _terms(names: Snapshot, old: LootTable, new: LootTable) -> Iterator[Message]:
    was, now = (price_text(names, row) for row in (old, new))
    if was != now:
        yield Message("A try of {table} costs {now}, was {was}.", table=mention(new), now=now, was=was)
    if old.pity != new.pity:
        yield Message(
            "Tries until pity in {table}: {now}, was {was}.",
            table=mention(new),
            now=new.pity or "∞",
            was=old.pity or "∞",
        )


def _odds(
    names: Snapshot, table: Wording, old: dict[Good, Odds] | None, new: dict[Good, Odds] | None
) -> Iterator[Message]:
    if old is None or new is None:
        if new is not old:
            yield (
                Message("{table} can no longer be rolled.", table=table)
                if new is None
                else Message("{table} can be rolled again.", table=table)
            )
        return
    for good in sorted(old.keys() - new.keys()):
        yield Message("{table} no longer gives {good}.", table=table, good=good.name(names))
    for good in sorted(new.keys() - old.keys()):
        chance = five_digits(new[good].overall.chance)
        yield Message(
            "{table} now gives {good}, in {now} of tries.", table=table, good=good.name(names), now=f"{chance}%"
        )
    # The largest relative change first: a long report is cut short.
    for good in sorted(old.keys() & new.keys(), key=lambda good: (-_change(old[good], new[good]), good)):
        was, now = old[good].overall, new[good].overall
        if five_digits(was.chance) != five_digits(now.chance):
            yield Message(
                "{table} gives {good} in {now} of tries, was {was}. The first takes {tries:,.1f} tries on average, "
                "was {tries_before:,.1f}.",
                table=table,
                good=good.name(names),
                now=f"{five_digits(now.chance)}%",
                was=f"{five_digits(was.chance)}%",
                tries=new[good].hunt.mean_tries,
                tries_before=old[good].hunt.mean_tries,
            )
        elif not isclose(was.mean_amount, now.mean_amount, rel_tol=1e-4):
            yield Message(
                "A try of {table} gives {now:,.6g} {good} on average, was {was:,.6g}.",
                table=table,
                good=good.name(names),
                now=now.mean_amount,
                was=was.mean_amount,
            )


def _change(old: Odds, new: Odds) -> float:
    low, high = sorted((old.overall.chance, new.overall.chance))
    return round(1 - low / high, 9) if high else 0.0
