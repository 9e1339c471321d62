"""What a question is about: one item, or any item of a tier, category or tag."""

from dataclasses import dataclass

import numpy as np

from economy.messages import Message, Wording, excerpt
from economy.odds.weights import NoOdds, Places, weigher_of
from economy.schema.shop import ITEMS, Item
from economy.snapshot import Snapshot, once_per_snapshot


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


@once_per_snapshot
def group_subjects(snapshot: Snapshot) -> list[Subject]:
    return [*tier_subjects(snapshot), *category_subjects(snapshot), *tag_subjects(snapshot)]


def find_group(snapshot: Snapshot, key: str) -> Subject | None:
    return _groups_by_key(snapshot).get(key.lower())


@once_per_snapshot
def _groups_by_key(snapshot: Snapshot) -> dict[str, Subject]:
    return {each.key.lower(): each for each in group_subjects(snapshot)}


def find_item(snapshot: Snapshot, text: str) -> Item:
    """By its id, or by a name that only one item has."""
    if item := snapshot[ITEMS].find(text):
        return item
    named = [item for item in snapshot[ITEMS] if text.lower() in (item.name.lower(), item.name_en.lower())]
    if len(named) > 1:
        raise NoOdds(Message("Several items are named “{name}”. Give the id.", name=excerpt(text)))
    if not named:
        raise NoOdds(Message("No item has the id or name “{name}”.", name=excerpt(text)))
    return named[0]


def find_subject(snapshot: Snapshot, text: str) -> Subject:
    if group := find_group(snapshot, text):
        return group
    if text.lower().startswith(("tier:", "category:", "tag:")):
        raise NoOdds(Message("No item in the pool matches “{name}”.", name=excerpt(text)))
    return item_subject(snapshot, find_item(snapshot, text))
