"""Items that come, go or change in ways that no other section tells."""

from collections import defaultdict
from collections.abc import Iterator

from economy.catalog import catalog_of
from economy.impact.gold import sell_price
from economy.impact.pairing import paired
from economy.messages import Message, listing
from economy.naming import mention
from economy.schema.shop import ITEMS
from economy.schema.team import ADDED_CHOICES
from economy.snapshot import Snapshot

# The circle's sections tell what these do.
_CIRCLE_COLUMNS = frozenset({"shop_pool", "weight", "min_floor", "max_floor", "circle_price"})


def catalogue(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    pairs = list(paired(before, after, ITEMS))
    if gone := [mention(old) for old, new in pairs if old and not new]:
        yield Message("Gone from the game, though players may own them: {items}.", items=listing(gone))
    if added := [mention(new) for old, new in pairs if new and not old]:
        yield Message("New in the game: {items}.", items=listing(added))
    columns = [each for each in after.tables[ITEMS.name].data_columns if each.name not in _CIRCLE_COLUMNS]
    changed, resold = defaultdict(list), list[Message]()
    was_gold, now_gold = catalog_of(before).sell_gold, catalog_of(after).sell_gold
    for old, new in pairs:
        if old and new and old != new:
            for column in columns:
                if column.of(old) != column.of(new):
                    changed[column].append(mention(new))
            if was_gold(old) != now_gold(new) != now_gold(old):
                resold += sell_price(mention(new), was_gold(old), now_gold(new))
    for column, items in changed.items():
        yield Message("“{column}” changes for {items}.", column=column.label, items=listing(items))
    yield from resold
    yield from _custom_words(before, after)


def _custom_words(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for table in ADDED_CHOICES.values():
        label = table.column_by_name["counts_as"].choice_label
        for old, new in paired(before, after, table):
            if old and new and old.counts_as != new.counts_as:
                now, was = label(new.counts_as), label(old.counts_as)
                yield Message("{name} counts as “{now}”, was “{was}”.", name=new.name, now=now, was=was)
