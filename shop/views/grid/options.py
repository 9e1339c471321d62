"""What a half-typed reference, or the last entry of a list, may mean."""

import re
from dataclasses import dataclass

from django.http import Http404, HttpResponse

from economy.tables.columns import Column
from economy.tables.row_lookup import likely_keys
from economy.tables.search_index import folded
from economy.tables.snapshot import Snapshot
from economy.tables.values import show_value
from economy.text.lists import ListForm, join_entries
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view
from shop.views.grid.names import names_of
from shop.views.picker import MOST_SUGGESTIONS, Faces, suggest, typed_so_far


@dataclass(frozen=True)
class _Typing:
    """A cell's text around the entry that is being typed."""

    column: Column
    before: str
    word: str

    @classmethod
    def of(cls, column: Column, text: str) -> "_Typing":
        if not column.type.is_list:
            return cls(column, "", text)
        form = column.type.list_form or ListForm("", "|", "")
        marks = re.escape(form.opening.strip() + (form.separator.strip() or form.separator))
        word = re.split(f"[{marks},\n]", text)[-1].lstrip()
        return cls(column, text.removesuffix(word), word.removesuffix(form.closing))

    def completed(self, key: str) -> str:
        if form := self.column.type.list_form:
            return self.before + key + form.closing * self.before.startswith(form.opening)
        return self.before + join_entries([key]) if self.column.type.is_list else key


@draft_view
def options(request: Request, draft: Draft, table: str) -> HttpResponse:
    snapshot = snapshot_of(draft)
    column = snapshot.tables[table].column_by_name.get(request.GET.get("column", ""))
    if column is None or not column.type.suggests:
        raise Http404
    typing = _Typing.of(column, typed_so_far(request))
    word = folded(typing.word)
    found = _offered(snapshot, column, word)
    starting = [at for at, texts in enumerate(found) if any(folded(text).startswith(word) for text in texts)]
    # A word is completed only where it can mean one thing, and a number never is: 1 must not become 12.
    meant = starting[0] if word and len(starting) == 1 and not word.lstrip("-").isdigit() else None
    faces = Faces(draft, column.refers_to) if column.refers_to else None
    return suggest(((key, " · ".join(names)) for key, *names in found), typing.completed, meant, faces)


def _offered(snapshot: Snapshot, column: Column, word: str) -> list[list[str]]:
    """Each is a key and then its names."""
    if target := column.refers_to:
        keys = likely_keys(snapshot, target, word, MOST_SUGGESTIONS + 1)
        return [[show_value(key), *(names_of(snapshot, target, key) or [])] for key in keys]
    choices = ([choice.value, str(choice.label)] for choice in column.type.single.choices)
    found = [texts for texts in choices if any(word in folded(text) for text in texts)]
    return sorted(found, key=lambda texts: not folded(texts[0]).startswith(word))
