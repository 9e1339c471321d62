"""A text box with suggestions, for naming one row among many."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from django import forms
from django.forms.widgets import Script
from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext

from economy.tables.faces import face_behind, has_faces
from economy.tables.snapshot import Rows
from economy.tables.values import Value
from economy.text.messages import Wording, names_cut_to
from economy.text.names import Named, name_of
from shop.images.stored import images_address
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import LONGEST_NAME_SHOWN, Request
from shop.views.questions import ReadField

MOST_SUGGESTIONS = 30
LONGEST_DROP_DOWN = 50
_LONGEST_TYPED = 2000


class Picker(forms.TextInput):
    """A text box under which item-picker.js shows what the address `suggestions` answers."""

    # For the admin. A draft's pages have both already.
    class Media:
        css = {"all": ["shop/css/item-picker.css", "shop/css/faces.css"]}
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


def one_of(choices: Iterable[tuple[str, Wording]], suggestions: str) -> forms.Widget:
    """A drop-down or, where that would be long, a text box with suggestions."""
    first = [(key, str(name)) for key, name in islice(choices, LONGEST_DROP_DOWN + 1)]
    if len(first) <= LONGEST_DROP_DOWN:
        return forms.Select({"class": "form-select form-select-sm"}, first)
    picker = Picker(suggestions)
    picker.attrs["class"] = "form-control form-control-sm"
    return picker


def one_row_of(draft: Draft, rows: Rows[Any], *first: tuple[str, Wording]) -> forms.Widget:
    named = ((row.id, name_of(row)) for row in rows)
    return one_of(chain(first, named), draft.url("row_suggestions", rows.table.name))


class RowField(ReadField):
    """One of a table's rows. `find` reads an id, in any case. If it is not required, blank stands for all of them."""

    def __init__(self, draft: Draft, rows: Rows[Any], find: Callable[[str], Named], **options: Any) -> None:
        super().__init__(find, {}, **options)
        self._rows = rows
        if self.required and not self.initial:
            self.initial = next((row.id for row in rows), None)
        self.widget = one_row_of(draft, rows, *([] if self.required else [("", gettext("All"))]))

    def prepare_value(self, value: Any) -> Any:
        return row.id if (row := self._rows.find(str(value))) else value


def typed_so_far(request: Request) -> str:
    return request.GET.get("typed", "")[:_LONGEST_TYPED]


@dataclass(frozen=True)
class Faces:
    """Puts a face beside each suggestion that is a row with one."""

    draft: Draft
    # The table that the options' keys are of or, by an option's key, a table and a key in it.
    of: str | Mapping[str, tuple[str, Value]]

    def beside(self, option: str) -> dict[str, Any]:
        table, key = (self.of, option) if isinstance(self.of, str) else self.of.get(option, ("", None))
        snapshot = snapshot_of(self.draft)
        if not has_faces(snapshot, table):
            return {}
        if isinstance(key, str) and key.removeprefix("-").isdecimal() and not snapshot.rows(table).find(key):
            key = int(key)
        return {"face": face_behind(snapshot, table, key)}


def suggest(
    options: Iterable[tuple[str, Wording]],
    text_for: Callable[[str], str] = str,
    meant: int | None = None,
    faces: Faces | None = None,
) -> HttpResponse:
    """`options` are keys with their names. Choosing one makes the text `text_for(key)`. Enter takes `meant`."""
    first = list(islice(options, MOST_SUGGESTIONS + 1))
    with names_cut_to(LONGEST_NAME_SHOWN):
        listed = [{"key": key, "name": str(name), "text": text_for(key)} for key, name in first[:MOST_SUGGESTIONS]]
    note = gettext("Type more to see the others.") if len(first) > len(listed) else ""
    if faces is None:
        return JsonResponse({"options": listed, "note": note, "meant": meant})
    shown = [option | faces.beside(option["key"]) for option in listed]
    images = images_address(faces.draft.game, small=True)
    return JsonResponse({"options": shown, "note": note, "meant": meant, "images": images})
