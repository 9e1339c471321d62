"""The gold tab: prices in materials, and what the hub pays."""

from collections.abc import Iterator
from functools import partial

from economy.checks.before_and_after import changed_pairs, paired
from economy.modules.academy.catalog import sell_gold
from economy.modules.academy.hub import shelf
from economy.modules.academy.tables import GEAR_PRICES, GOLD_PRICES, MATERIAL_PRICES, SCRAP_PRICES, changed_setting
from economy.modules.items.tables import ITEMS
from economy.tables.row_titles import mention_in, name_in
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording, listing
from economy.text.names import mention


def gold_tab(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    yield from _sell_prices(before, after)
    yield from _basics(before, after)
    old_order, new_order = ([item.id for item, _ in shelf(each)] for each in (before, after))
    staying = set(old_order) & set(new_order)
    if [each for each in old_order if each in staying] != [each for each in new_order if each in staying]:
        names = (name_in(after, ITEMS, each) for each in new_order)
        yield Message("The shelf has a new order: {items}.", items=listing(names, most=9))
    if slots := changed_setting(before, after, "warehouseSlots"):
        yield Message("Slots in the warehouse: {now:,}, was {was:,}.", **slots)


def resold_items(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    """Items that sell for another price because they have changed themselves."""
    was_gold, now_gold = partial(sell_gold, before), partial(sell_gold, after)
    for old, new in changed_pairs(before, after, ITEMS):
        if old and new and was_gold(old) != now_gold(new) != now_gold(old):
            yield from _sell_price(mention(new), was_gold(old), now_gold(new))


def _sell_prices(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in paired(before, after, MATERIAL_PRICES):
        if row := new or old:
            goods = Message("A ★{star} material", star=row.star)
            yield from _sell_price(goods, old.gold if old else None, new.gold if new else None)
    for old_gear, new_gear in paired(before, after, GEAR_PRICES):
        if gear := new_gear or old_gear:
            goods = Message("Tier-{tier} gear", tier=gear.tier)
            yield from _sell_price(goods, old_gear.gold if old_gear else None, new_gear.gold if new_gear else None)
    for old_scrap, new_scrap in paired(before, after, SCRAP_PRICES):
        if scrap := new_scrap or old_scrap:
            goods = Message("Tier-{tier} scrap", tier=scrap.scrap_tier)
            yield from _sell_price(goods, old_scrap.gold if old_scrap else None, new_scrap.gold if new_scrap else None)


def _sell_price(goods: Wording, was: int | None, now: int | None) -> Iterator[Message]:
    if was == now:
        return
    if now is None:
        yield Message("{goods} no longer sells.", goods=goods)
    elif was is None:
        yield Message("{goods} now sells, for {now:,} gold.", goods=goods, now=now)
    else:
        yield Message("{goods} sells for {now:,} gold, was {was:,}.", goods=goods, now=now, was=was)


def _basics(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in paired(before, after, GOLD_PRICES):
        item = mention_in(after, ITEMS, new.item) if new else ""
        if old and not new:
            yield Message("{item} is no longer sold for gold.", item=mention_in(before, ITEMS, old.item))
        elif new and not old:
            yield Message("{item} is new on the shelf, at {price:,} gold.", item=item, price=new.price)
        elif old and new:
            if old.price != new.price:
                yield Message("{item} costs {now:,} gold, was {was:,}.", item=item, now=new.price, was=old.price)
            was, now = _materials_for(before, old.price), _materials_for(after, new.price)
            if was and now and was != now:
                yield Message("★1 materials to sell for {item}: {now:,}, was {was:,}.", item=item, now=now, was=was)


def _materials_for(snapshot: Snapshot, price: int) -> int | None:
    material = snapshot[MATERIAL_PRICES].find(1)
    return -(-price // material.gold) if material and material.gold else None
