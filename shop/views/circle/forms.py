"""The questions that the circle's pages read from their address."""

import re
from collections.abc import Callable

from django import forms
from django.utils.translation import gettext_lazy as _

from economy.messages import Message, excerpt
from economy.numbers import read_within
from economy.odds.subjects import find_item, find_subject
from economy.odds.weights import NoOdds, weigher_of
from economy.offers import circle_of
from economy.schema.shop import BIOMES, Item
from economy.snapshot import Snapshot
from shop.views.questions import FlagField, ReadField, RowField, WholeField

MOST_REROLLS_ASKED = 1_000
_FLOORS = re.compile(r"([0-9]{1,4})(?:\s*[-–~]\s*([0-9]{1,4}))?")


def biome_field(snapshot: Snapshot, required: bool = True) -> forms.Field:
    return RowField(snapshot[BIOMES], circle_of(snapshot).find_biome, label=_("Biome"), required=required)


def place_fields(snapshot: Snapshot) -> dict[str, forms.Field]:
    return {
        "floor": WholeField(1, circle_of(snapshot).floor_count, label=_("Floor"), initial=1),
        "biome": biome_field(snapshot),
        "arcane": FlagField(label=_("Arcane")),
    }


def rerolls_field(initial: int = 3) -> forms.Field:
    return WholeField(0, MOST_REROLLS_ASKED, label=_("Rerolls"), initial=initial)


def floors_field(snapshot: Snapshot, required: bool = False) -> forms.Field:
    top = circle_of(snapshot).floor_count

    def read(text: str) -> range:
        found = _FLOORS.fullmatch(text)
        if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]) <= top:
            raise NoOdds(Message("“{value}” is not a floor or a range within 1-{top}.", value=excerpt(text), top=top))
        return range(int(found[1]), int(found[2] or found[1]) + 1)

    return ReadField(read, {"placeholder": f"1-{top}", "size": 8}, label=_("Floors"), required=required)


def percent_field() -> forms.Field:
    def read(text: str) -> float:
        return float(read_within(text, 0, 100, whole=False, unit="percent") / 100)

    return ReadField(read, {"inputmode": "decimal", "size": 8}, label=_("Wanted chance (%)"), initial="10")


def search_field() -> forms.Field:
    return forms.CharField(label=_("Find an item"), required=False, max_length=200, widget=forms.SearchInput)


def item_field(snapshot: Snapshot) -> forms.Field:
    return _suggesting(lambda text: find_item(snapshot, text), _("Item"), _first_id(snapshot))


def items_field(snapshot: Snapshot) -> forms.Field:
    def read(text: str) -> list[Item]:
        slots, names = circle_of(snapshot).slots, {name.strip().lower(): name.strip() for name in text.split(",")}
        names.pop("", None)
        if len(names) > slots:
            raise NoOdds(Message("A shop has only {slots} slots.", slots=slots))
        return list({item.uid: item for item in (find_item(snapshot, name) for name in names.values())}.values())

    return _suggesting(read, _("Items, separated by commas"), _first_id(snapshot))


def subject_field(snapshot: Snapshot) -> forms.Field:
    label = _("Item, tier, category or tag")
    return _suggesting(lambda text: find_subject(snapshot, text), label, _first_id(snapshot))


def _suggesting(read: Callable[[str], object], label: object, initial: str) -> forms.Field:
    return ReadField(
        read, {"list": "suggestions", "placeholder": initial}, label=label, initial=initial, required=False
    )


def _first_id(snapshot: Snapshot) -> str:
    items = weigher_of(snapshot).items
    return items[0].id if items else ""
