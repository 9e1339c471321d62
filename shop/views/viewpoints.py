"""A time or an event follows the draft's name in an address: `main@2027-01-02T10:00`, `main~winter_sale`.

So every link, form and request that is made from the draft carries it, and no page has to pass it on.
"""

import re

from django.http import HttpRequest
from django.utils.encoding import escape_uri_path

from economy.tables.table import Row, Table
from economy.text.messages import Message
from economy.text.numbers import BadValue
from shop.models import Draft
from shop.pages import pages_in
from shop.snapshots import usual_snapshot
from shop.views.errors import DraftGone


def split_draft_name(segment: str) -> tuple[str, str]:
    name = re.split("[@~]", segment, maxsplit=1)[0]
    return name, segment.removeprefix(name)


def time_address(typed: str, tests: list[str]) -> str:
    return ",".join([f"@{typed.replace(',', ' ')}", *tests])


def choose_viewpoint(draft: Draft, address: str, *, applies: bool, table: Table[Row] | None) -> None:
    """A page to which it does not apply has the usual data, and says so."""
    usual = usual_snapshot(draft)
    find = next((pages.viewpoint for pages in pages_in(usual) if pages.viewpoint), None)
    try:
        if find is None:
            raise BadValue(Message("This address names a time or an event, but the draft’s calendar is off."))
        chosen = find(usual, address, table is not None)
    except BadValue as bad:
        raise DraftGone(bad.message, draft.get_absolute_url()) from None
    draft.chosen_viewpoint = chosen
    draft.viewpoint = chosen if applies and (table is None or chosen.covers(table)) else None


def with_address(path: str, draft: Draft, address: str) -> str:
    """The unquoted path of one of the draft's pages, from another viewpoint."""
    _, games, game, _, rest = path.split("/", 4)
    return escape_uri_path(f"/{games}/{game}/{draft.name}{address}/{rest}")


def proper_address(request: HttpRequest, draft: Draft) -> str:
    query = request.GET.copy()
    for name in ("at", "test"):
        query.pop(name, None)
    return with_address(request.path, draft, draft.viewpoint_address) + (f"?{query.urlencode()}" if query else "")
