"""The questions that the circle's pages read from their address."""

import re
from functools import partial

from django import forms
from django.utils.translation import gettext_lazy as _

from economy.modules.academy.circle.offers import circle_of
from economy.modules.academy.circle.subjects import find_subject, groups_called
from economy.modules.academy.circle.weights import NoOdds, weigher_of
from economy.modules.academy.tables import BIOMES
from economy.modules.items.lookup import candidates, find_item, items_called, split_items
from economy.modules.items.tables import Item
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural, Wording, excerpt
from economy.text.numbers import BadValue, read_within
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.picker import PickerField, RowField
from shop.views.questions import FlagField, ReadField, WholeField

MOST_REROLLS_ASKED = 1_000
LONGEST_SEARCH = 200
_RANGE_MARK = re.compile("[-–—−－~～〜]")


def biome_field(draft: Draft, required: bool = True) -> forms.Field:
    snapshot = snapshot_of(draft)
    return RowField(draft, snapshot[BIOMES], circle_of(snapshot).find_biome, label=_("Biome"), required=required)


def place_fields(draft: Draft) -> dict[str, forms.Field]:
    return {
        "floor": WholeField(1, circle_of(snapshot_of(draft)).floor_count, "floor", label=_("Floor"), initial=1),
        "biome": biome_field(draft),
        "arcane": FlagField(label=_("Arcane")),
    }


def rerolls_field(initial: int = 3) -> forms.Field:
    return WholeField(0, MOST_REROLLS_ASKED, label=_("Rerolls"), initial=initial)


def floors_field(snapshot: Snapshot, required: bool = False) -> forms.Field:
    top = circle_of(snapshot).floor_count

    def read(text: str) -> range:
        try:
            ends = [int(read_within(end, 1, top, unit="floor")) for end in _RANGE_MARK.split(text, maxsplit=1)]
        except BadValue:
            ends = []
        if not ends or ends[0] > ends[-1]:
            raise NoOdds(Message("“{value}” is not a floor or a range within 1-{top}.", value=excerpt(text), top=top))
        return range(ends[0], ends[-1] + 1)

    return ReadField(read, {"placeholder": f"1-{top}", "size": 8}, label=_("Floors"), required=required)


def percent_field() -> forms.Field:
    def read(text: str) -> float:
        return float(read_within(text, 0, 100, whole=False, unit="percent") / 100)

    return ReadField(read, {"inputmode": "decimal", "size": 8}, label=_("Wanted chance (%)"), initial="10")


def search_field() -> forms.Field:
    return forms.CharField(label=_("Find an item"), required=False, max_length=LONGEST_SEARCH, widget=forms.SearchInput)


def item_field(draft: Draft) -> forms.Field:
    """A group or a list may have come along from another tab."""
    snapshot = snapshot_of(draft)

    def read(text: str) -> Item:
        if not items_called(snapshot, text) and (several := _items_within(snapshot, text)):
            message = Message("“{name}” is not one item. Choose one: {items}.", name=excerpt(text), items=several)
            raise NoOdds(message)
        return find_item(snapshot, text)

    return PickerField(read, draft.url("item_suggestions"), label=_("Item"), required=False)


def _items_within(snapshot: Snapshot, text: str) -> Wording:
    if groups := groups_called(snapshot, text):
        return candidates(weigher_of(snapshot).items[place] for place in groups[0].places)
    return candidates(item for entry in split_items(snapshot, text) for item in items_called(snapshot, entry))


def items_field(draft: Draft) -> forms.Field:
    snapshot = snapshot_of(draft)

    def read(text: str) -> list[Item]:
        found = (find_item(snapshot, entry) for entry in split_items(snapshot, text) if entry)
        items, slots = list({item.uid: item for item in found}.values()), circle_of(snapshot).slots
        if len(items) > slots:
            raise NoOdds(Plural("A shop has only {count} slot.", "A shop has only {count} slots.", count=slots))
        return items

    label = _("Items, separated by commas")
    return PickerField(read, draft.url("item_suggestions", several=1), label=label, required=False)


def subject_field(draft: Draft) -> forms.Field:
    read, label = partial(find_subject, snapshot_of(draft)), _("Item, tier, category or tag")
    return PickerField(read, draft.url("odds_suggestions"), label=label, required=False)
