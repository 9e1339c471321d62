"""What a question is about: one item, or any item of a tier, category or tag."""

import re
from dataclasses import dataclass

import numpy as np

from economy.modules.academy.circle.weights import NoOdds, Places, weigher_of
from economy.modules.items.choices import CATEGORIES
from economy.modules.items.lookup import find_item, items_called, likely_items, matching_items
from economy.modules.items.tables import ITEMS, Item
from economy.tables.caching import cached
from economy.tables.search import search_words, squeezed
from economy.tables.search_index import folded
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording, excerpt, listing
from economy.text.names import mention

_GROUP_START = re.compile(r"(tier|category|tag):|#|(t|tier|티어) ?\d+$|\d+ ?티어$")


@dataclass(frozen=True, eq=False)
class Subject:
    # As it is typed: an item's id, or `tier:2`, `category:weapon`, `tag:fire`. No id holds a colon.
    key: str
    label: Wording
    # Its items, among the weigher's.
    places: Places
    item: Item | None = None


def item_subject(snapshot: Snapshot, item: Item) -> Subject:
    place = weigher_of(snapshot).place_of.get(item.uid)
    return Subject(item.id, item.name, np.array([] if place is None else [place], np.intp), item)


def tier_subjects(snapshot: Snapshot) -> list[Subject]:
    return [
        Subject(f"tier:{tier}", Message("Tier {tier}", tier=tier), places)
        for tier, places in weigher_of(snapshot).by_tier.items()
    ]


def category_subjects(snapshot: Snapshot) -> list[Subject]:
    places = weigher_of(snapshot).by_category
    return [
        Subject(f"category:{choice.value}", choice.label, places[choice.value])
        for choice in snapshot.tables[ITEMS.name].column_by_name["category"].choices
        if choice.value in places
    ]


def tag_subjects(snapshot: Snapshot) -> list[Subject]:
    """Categories count as tags, as they do for a biome."""
    return [Subject(f"tag:{tag}", f"#{tag}", places) for tag, places in sorted(weigher_of(snapshot).by_tag.items())]


@cached
def group_subjects(snapshot: Snapshot) -> list[Subject]:
    return [*tier_subjects(snapshot), *category_subjects(snapshot), *tag_subjects(snapshot)]


def find_group(snapshot: Snapshot, key: str) -> Subject | None:
    return _groups_by_key(snapshot).get(key.lower())


@cached
def _groups_by_key(snapshot: Snapshot) -> dict[str, Subject]:
    return {each.key.lower(): each for each in group_subjects(snapshot)}


def groups_called(snapshot: Snapshot, text: str) -> list[Subject]:
    """By a key, by a label as the page shows it or in English, or by the bare word. A category wins over its tag."""
    wanted = _bare(text)
    found = [group for group in group_subjects(snapshot) if wanted in map(_bare, _spellings(group))]
    return found[:1] if len({group.key.partition(":")[2].lower() for group in found}) == 1 else found


def matching_groups(snapshot: Snapshot, text: str) -> list[Subject]:
    """For suggestions. A tag that only repeats a category is left out unless it is asked for."""
    words = search_words(text)
    found: dict[tuple[str, bytes], Subject] = {}
    for group in group_subjects(snapshot):
        spelt = folded(" ".join(_spellings(group)))
        if all(word in spelt for word in words):
            found.setdefault((group.key.partition(":")[2].lower(), group.places.tobytes()), group)
    return list(found.values())


def _spellings(group: Subject) -> list[str]:
    kind, _, word = group.key.partition(":")
    spellings = [group.key, str(group.label)]
    if kind == "tier":
        return [*spellings, f"t{word}", f"티어 {word}", f"{word}티어"]
    aliases = (alias for each in CATEGORIES if (kind, word) == ("category", each.value) for alias in each.aliases)
    return [*spellings, word, *aliases, *([group.label.template] if isinstance(group.label, Message) else [])]


def _bare(text: str) -> str:
    return squeezed(text).replace(":", "")


def find_subject(snapshot: Snapshot, text: str) -> Subject:
    """A key or an id is certain. A word that is both a group and an item's name is refused."""
    if group := find_group(snapshot, text):
        return group
    if item := snapshot[ITEMS].find(text):
        return item_subject(snapshot, item)
    groups, items, name = groups_called(snapshot, text), items_called(snapshot, text), excerpt(text)
    if groups and len(groups) + len(items) > 1:
        meanings = listing([*(group.key for group in groups), *(item.id for item in items)])
        raise NoOdds(Message("“{name}” has several meanings. Give one of: {meanings}.", name=name, meanings=meanings))
    if groups:
        return groups[0]
    if not items and _GROUP_START.match(folded(text)):
        raise NoOdds(Message("No item in the pool matches “{name}”.", name=name))
    if not items and (partly := matching_groups(snapshot, text)):
        likely = listing([*(group.key for group in partly), *map(mention, matching_items(snapshot, text))])
        raise NoOdds(Message("No item has the id or name “{name}”. Did you mean {items}?", name=name, items=likely))
    if not items and not likely_items(snapshot, text):
        raise NoOdds(Message("“{name}” is no item, tier, category or tag.", name=name))
    return item_subject(snapshot, find_item(snapshot, text))
