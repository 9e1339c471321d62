"""Rules on what stands in the summon circle's pool."""

from collections.abc import Iterator

from economy.checks import Finding, Place, Severity, row_rule, set_cell
from economy.modules.academy.catalog import catalog_of
from economy.modules.academy.pool_items import pool_by_tag
from economy.modules.academy.tables import BIOME_WEIGHTS, BIOMES, TIERS
from economy.modules.items.tables import ITEMS, Item
from economy.tables.caching import cached
from economy.tables.row_titles import mention_in
from economy.tables.snapshot import Snapshot
from economy.tables.values import nearest
from economy.text.messages import Message
from economy.text.names import mention


@row_rule(ITEMS)
def forbidden_items(snapshot: Snapshot, item: Item) -> Iterator[Finding]:
    if item.shop_pool and (why := catalog_of(snapshot).why_forbidden(item)):
        yield Finding(
            "circle-forbidden-item",
            Severity.ERROR,
            Place(ITEMS, item, "shop_pool"),
            Message("{item} is in the summon circle's pool, but {why}.", item=mention(item), why=why),
            Message("The design never sells it there, so players would not be offered it."),
            Message("Turn Shop pool off."),
            mend=set_cell(Message("Take it out of the pool"), ITEMS, item, "shop_pool", False),
        )


@cached
def _priced_tiers(snapshot: Snapshot) -> frozenset[int]:
    return frozenset(row.tier for row in snapshot[TIERS])


@row_rule(ITEMS)
def missing_prices(snapshot: Snapshot, item: Item) -> Iterator[Finding]:
    if item.circle_price is None and item.tier not in _priced_tiers(snapshot) and catalog_of(snapshot).in_pool(item):
        yield Finding(
            "circle-price-missing",
            Severity.ERROR,
            Place(ITEMS, item, "circle_price"),
            Message("{item} has no circle price, and tier {tier} has none either.", item=mention(item), tier=item.tier),
            Message("Players would see an offer that they cannot buy."),
            Message("Give it a circle price, or add tier {tier} to Tiers.", tier=item.tier),
        )


def unused_biome_tags(snapshot: Snapshot) -> Iterator[Finding]:
    used = pool_by_tag(snapshot)
    categories = ITEMS.column_by_name["category"].type.choice_by_word
    for row in snapshot[BIOME_WEIGHTS]:
        if row.tag.lower() in used:
            continue
        free = [tag for tag in sorted(used) if not snapshot[BIOME_WEIGHTS].find(row.biome, tag)]
        # A category is weighed by its value, though the grid shows its label.
        guess = nearest(categories.get(row.tag) or row.tag, free)
        yield Finding(
            "biome-tag-unused",
            Severity.WARNING,
            Place(BIOME_WEIGHTS, row, "tag"),
            Message(
                "{biome} weighs the tag “{tag}”, which no pool item has.",
                biome=mention_in(snapshot, BIOMES, row.biome),
                tag=row.tag,
            ),
            Message("The row changes nothing for players."),
            Message("Check the spelling, tag some items, or delete the row."),
            evidence=(row.percent,),
            mend=set_cell(Message("Change it to “{tag}”", tag=guess), BIOME_WEIGHTS, row, "tag", guess)
            if guess
            else None,
        )
