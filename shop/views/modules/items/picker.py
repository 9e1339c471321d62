"""The suggestions under every text box that names an item."""

from django.http import HttpResponse

from economy.modules.items.lookup import likely_items, split_items
from economy.modules.items.tables import ITEMS
from economy.tables.snapshot import Snapshot
from economy.text.messages import Wording
from economy.text.names import name_of
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view
from shop.views.picker import MOST_SUGGESTIONS, Faces, suggest, typed_so_far


def item_options(snapshot: Snapshot, typed: str) -> list[tuple[str, Wording]]:
    items = likely_items(snapshot, typed)[: MOST_SUGGESTIONS + 1]
    return [(item.id, name_of(item)) for item in items]


@draft_view
def item_suggestions(request: Request, draft: Draft) -> HttpResponse:
    """With `several`, for the last entry of a list."""
    snapshot, typed = snapshot_of(draft), typed_so_far(request)
    *done, last = split_items(snapshot, typed) if "several" in request.GET else [typed]
    return suggest(
        item_options(snapshot, last), lambda key: ", ".join([*filter(None, done), key]), faces=Faces(draft, ITEMS.name)
    )
