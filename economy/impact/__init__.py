"""What a change does to players, in plain sentences. A section is a function of (before, after) that yields them.

Where a sentence compares two wordings, both take their names from one snapshot, `names`, so that a new name does not
read as a new price.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from economy.impact import circle, gold, growth, items, loot, merchant, pace, rewards, wallet
from economy.messages import Message
from economy.modules import ALWAYS, MODULES
from economy.schema.shop import SETTINGS
from economy.schema.team import MODULE_SWITCHES
from economy.snapshot import Snapshot

Describe = Callable[[Snapshot, Snapshot], Iterable[Message]]


def _switched_modules(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for name, module in MODULES.items():
        if name in after.modules - before.modules:
            yield Message("The game gains the module “{module}”.", module=module.title)
        elif name in before.modules - after.modules:
            yield Message("The game loses the module “{module}”, with all that it offers.", module=module.title)


# By the module, which must be on on both sides.
SECTIONS: dict[str, tuple[tuple[Message, Describe], ...]] = {
    ALWAYS: ((Message("Modules"), _switched_modules),),
    "shop": (
        (Message("Targets"), pace.targets),
        (Message("Wallet ladder"), wallet.ladder),
        (Message("Simulated players"), pace.personas),
        (Message("Gold tab"), gold.gold_tab),
        (Message("Carriage passes"), wallet.passes),
        (Message("Old saves"), wallet.old_saves),
        (Message("Prices in the circle"), circle.prices),
        (Message("Biomes"), circle.biomes),
        (Message("Tiers in the circle"), circle.tier_odds),
        (Message("Items in the circle"), circle.item_odds),
    ),
    "rewards": (
        (Message("Reward tracks"), rewards.tracks),
        (Message("Missions"), rewards.missions),
        (Message("Stages"), rewards.stars),
    ),
    "loot": ((Message("Loot tables"), loot.tables), (Message("Guaranteed coupons"), loot.coupons)),
    "merchant": ((Message("Merchant"), merchant.merchant),),
    "items": ((Message("Items"), items.catalogue),),
    "currencies": ((Message("Currencies"), growth.currencies),),
    "upgrades": ((Message("Upgrade tracks"), growth.tracks),),
    "earners": ((Message("Earners"), growth.earners),),
}
_MOST_SENTENCES = 40


@dataclass(frozen=True)
class Section:
    title: Message
    sentences: list[Message]


def impact(before: Snapshot | None, after: Snapshot) -> list[Section]:
    """The sections that have something to say. A first release has no `before`: everything in it is new."""
    if before is None:
        before = Snapshot.of({table.name: after[table] for table in (SETTINGS, MODULE_SWITCHES)})
    sections, shared = [], before.modules & after.modules
    for title, describe in (section for module, own in SECTIONS.items() if module in shared for section in own):
        sentences = list(describe(before, after))
        if more := len(sentences[_MOST_SENTENCES:]):
            sentences[_MOST_SENTENCES:] = [Message("And {count:,} more.", count=more)]
        if sentences:
            sections.append(Section(title, sentences))
    return sections
