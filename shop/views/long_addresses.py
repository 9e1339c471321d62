"""An address may hold a page's whole state, but nginx takes only 4 KB of headers in an answer.

So a long query is kept in the database, and the address says `?kept=KEY`. Views see the query itself.
"""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.utils.translation import gettext

from shop.actions.kept_queries import keep_query, kept_query

# Leaves room for the usual headers, and for a cookie of messages, which may be 2 KB.
_LONGEST_QUERY = 1_000
_ADDRESS_HEADERS = ("Location", "HX-Push-Url", "HX-Replace-Url", "HX-Redirect")


def short_query(query: str) -> str:
    """More can be added to what this gives, with `&`."""
    return query if len(query) <= _LONGEST_QUERY else f"kept={keep_query(query)}"


class LongAddressMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        for header in _ADDRESS_HEADERS:
            address = urlsplit(response.get(header, ""))
            if len(address.query) > _LONGEST_QUERY and not address.netloc and request.user.is_authenticated:
                response[header] = address._replace(query=short_query(_whole(address.query).urlencode())).geturl()
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        if "kept" not in request.GET or not request.user.is_authenticated:
            return
        if kept_query(request.GET["kept"]) is None:
            messages.error(request, gettext("This address is cut short, or comes from another installation."))
        request.GET = _whole(request.GET.urlencode())  # type: ignore[assignment]


def _whole(query: str) -> QueryDict:
    """What stands beside `kept` wins over what was kept."""
    given = QueryDict(query, mutable=True)
    key = given.pop("kept", [""])[-1]
    whole = QueryDict(kept_query(key) if key else "", mutable=True)
    for name, values in given.lists():
        whole.setlist(name, values)
    return whole
