"""What a change does to players, in plain sentences. A section is a function of (before, after) that yields them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from economy.impact import circle, gold, items, pace, wallet
from economy.messages import Message
from economy.snapshot import Snapshot

SECTIONS: tuple[tuple[Message, Callable[[Snapshot, Snapshot], Iterable[Message]]], ...] = (
    (Message("Targets"), pace.targets),
    (Message("Wallet ladder"), wallet.ladder),
    (Message("Simulated players"), pace.personas),
    (Message("Gold tab"), gold.gold_tab),
    (Message("Carriage passes"), wallet.passes),
    (Message("Old saves"), wallet.old_saves),
    (Message("Prices in the circle"), circle.prices),
    (Message("Tiers in the circle"), circle.tier_odds),
    (Message("Items in the circle"), circle.item_odds),
    (Message("Items"), items.catalogue),
)
_MOST_SENTENCES = 40


@dataclass(frozen=True)
class Section:
    title: Message
    sentences: list[Message]


def impact(before: Snapshot, after: Snapshot) -> list[Section]:
    """The sections that have something to say; none when nothing changes for players."""
    sections = []
    for title, describe in SECTIONS:
        sentences = list(describe(before, after))
        if more := len(sentences[_MOST_SENTENCES:]):
            sentences[_MOST_SENTENCES:] = [Message("And {count:,} more.", count=more)]
        if sentences:
            sections.append(Section(title, sentences))
    return sections
