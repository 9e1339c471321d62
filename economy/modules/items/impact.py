"""Items that come, go or change in ways that no other section tells."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from economy.checks.before_and_after import changed_pairs
from economy.checks.impact import Describe
from economy.modules.items.definitions import CUSTOM_CATEGORIES, CUSTOM_RARITIES, CustomCategory, CustomRarity
from economy.modules.items.tables import ITEMS
from economy.tables.snapshot import Snapshot
from economy.tables.table import Table
from economy.text.messages import Message, listing
from economy.text.names import mention


@dataclass(frozen=True)
class ItemEffects:
    """A module's part: what changed items mean in it, told among the items."""

    describe: Describe
    # The items' columns whose changes its own sections tell.
    columns: tuple[str, ...] = ()


def catalogue(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    pairs = changed_pairs(before, after, ITEMS)
    if gone := [mention(old) for old, new in pairs if old and not new]:
        yield Message("Gone from the game, though players may own them: {items}.", items=listing(gone))
    if added := [mention(new) for old, new in pairs if new and not old]:
        yield Message("New in the game: {items}.", items=listing(added))
    parts = after.declared.parts(ItemEffects)
    told_elsewhere = {name for part in parts for name in part.columns}
    columns = [each for each in after.tables[ITEMS.name].data_columns if each.name not in told_elsewhere]
    changed = defaultdict(list)
    for old, new in pairs:
        if old and new:
            for column in columns:
                if column.of(old) != column.of(new):
                    changed[column].append(mention(new))
    for column, items in changed.items():
        yield Message("“{column}” changes for {items}.", column=column.label, items=listing(items))
    for part in parts:
        yield from part.describe(before, after)
    yield from _custom_words(before, after)


def _custom_words(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    tables: tuple[Table[CustomCategory | CustomRarity], ...] = (CUSTOM_CATEGORIES, CUSTOM_RARITIES)
    for table in tables:
        label = table.column_by_name["counts_as"].choice_label
        for old, new in changed_pairs(before, after, table):
            if old and new and old.counts_as != new.counts_as:
                now, was = label(new.counts_as), label(old.counts_as)
                yield Message("{name} counts as “{now}”, was “{was}”.", name=new.name, now=now, was=was)
