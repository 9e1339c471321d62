"""The one way to name an item on a page: a text box with suggestions, read by `find_item`."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from django import forms
from django.forms.widgets import Script
from django.http import HttpResponse, JsonResponse
from django.urls import path
from django.utils.translation import gettext

from economy.modules.items.lookup import find_item, likely_items, split_items
from economy.tables.snapshot import Snapshot
from economy.text.messages import Wording, names_cut_to
from economy.text.names import name_of
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import LONGEST_NAME_SHOWN, Request, draft_view
from shop.views.questions import ReadField

_MOST_SUGGESTIONS = 30
_LONGEST_TYPED = 2000


class Picker(forms.TextInput):
    """A text box under which item-picker.js shows what the address `suggestions` answers."""

    # For the admin. A draft's pages have both already.
    class Media:
        css = {"all": ["shop/css/item-picker.css"]}
        js = [Script("shop/js/item-picker.js", type="module")]

    def __init__(self, suggestions: str) -> None:
        combobox = {"role": "combobox", "aria-autocomplete": "list", "aria-expanded": "false"}
        typing = {"autocomplete": "off", "spellcheck": "false", "placeholder": gettext("Name or id")}
        super().__init__({"data-suggestions": suggestions} | combobox | typing)


class PickerField(ReadField):
    """It has no default."""

    def __init__(self, read: Callable[[str], object], suggestions: str, **options: Any) -> None:
        super().__init__(read, {}, **options)
        self.widget = Picker(suggestions)
        self.widget.attrs["class"] = "form-control form-control-sm"


class ItemField(PickerField):
    """Cleans to an `Item`, or to None when it is blank and not required."""

    def __init__(self, draft: Draft, **options: Any) -> None:
        options.setdefault("label", gettext("Item"))
        super().__init__(lambda text: find_item(snapshot_of(draft), text), draft.url("item_suggestions"), **options)


def typed_so_far(request: Request) -> str:
    return request.GET.get("typed", "")[:_LONGEST_TYPED]


def item_options(snapshot: Snapshot, typed: str) -> list[tuple[str, Wording]]:
    items = likely_items(snapshot, typed)[: _MOST_SUGGESTIONS + 1]
    return [(item.id, name_of(item)) for item in items]


def suggest(options: Iterable[tuple[str, Wording]], before: str = "") -> HttpResponse:
    """`options` are keys with their names. Choosing one makes the text `before` and its key."""
    first = list(islice(options, _MOST_SUGGESTIONS + 1))
    with names_cut_to(LONGEST_NAME_SHOWN):
        listed = [{"key": key, "name": str(name), "text": before + key} for key, name in first[:_MOST_SUGGESTIONS]]
    note = gettext("Type more to see the others.") if len(first) > len(listed) else ""
    return JsonResponse({"options": listed, "note": note})


@draft_view
def item_suggestions(request: Request, draft: Draft) -> HttpResponse:
    """With `several`, for the last entry of a list."""
    snapshot, typed = snapshot_of(draft), typed_so_far(request)
    *done, last = split_items(snapshot, typed) if "several" in request.GET else [typed]
    return suggest(item_options(snapshot, last), "".join(f"{entry}, " for entry in done if entry))


urlpatterns = [path("items/suggestions/", item_suggestions, name="item_suggestions")]
