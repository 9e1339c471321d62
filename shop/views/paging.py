"""Long lists, a page at a time. shop/partials/pages.html draws the links between the pages."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

T = TypeVar("T")


def page_of(
    request: HttpRequest, listed: Sequence[T] | QuerySet[Any], size: int, parameter: str = "page", *, holding: int = 0
) -> Page[T]:
    """The one that the address names by `parameter`, or else the one that holds this place in the list."""
    page: Page[T] = Paginator(listed, size).get_page(request.GET.get(parameter) or holding // size + 1)
    vars(page)["parameter"] = parameter
    return page
