"""These pages show the rows of a table at a glance, and answer a question about the row that the address names."""

from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from django import forms
from django.core.paginator import Page
from django.http import HttpResponse
from django.utils.encoding import escape_uri_path
from django_htmx.http import replace_url

from economy.tables.snapshot import Snapshot
from economy.tables.table import R, Table
from economy.text.messages import Message, excerpt
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.versions import seen_findings
from shop.views.base import Context, Request, render_page
from shop.views.paging import page_of
from shop.views.questions import Question

_MOST_FINDINGS = 5
_GLANCED_A_PAGE = 50


def chosen_row(snapshot: Snapshot, table: Table[R], name: str, first: R | None = None) -> R | None:
    return snapshot[table].find(name) if name else first or next(iter(snapshot[table]), None)


def asked_row(request: Request, snapshot: Snapshot, table: Table[R], first: R | None = None) -> R | None:
    known = snapshot[table].by_uid.get(request.GET.get("uid", ""))
    return known or chosen_row(snapshot, table, request.GET.get("id", ""), first)


def glance_page(request: Request, rows: Sequence[R], chosen: R | None) -> Page[R]:
    """The rows to show at a glance. Until the pages are turned, those around the chosen row."""
    place = next((place for place, row in enumerate(rows) if row is chosen), 0)
    return page_of(request, rows, _GLANCED_A_PAGE, "rows", holding=place)


def row_page(
    request: Request,
    draft: Draft,
    template: str,
    table: Table[R],
    row: R | None,
    fields: dict[str, forms.Field],
    answer: Callable[..., Context],
    glance: Context,
) -> HttpResponse:
    """Calls `answer(snapshot, row, **the fields' values)`, or says what is wrong with the question."""
    snapshot, question = snapshot_of(draft), Question(request.GET, **fields)
    address = escape_uri_path(request.path)
    asked = table.key_text(row) if row else request.GET.get("id", "")
    problems: list[object] = [*question.problems()]
    context = glance | {"question": question, "table": table, "row": row, "asked": asked, "address": address}
    if row and not problems:
        context |= question.cleaned_data | answer(snapshot, row, **question.cleaned_data) | {"answered": True}
        context["row_findings"] = [
            finding
            for finding in seen_findings(draft)
            if not finding.accepted
            and finding.table.module == table.module
            and (finding.key or "").split("/")[0] == asked
        ][:_MOST_FINDINGS]
    elif not row and snapshot[table]:
        problems.append(Message("{table} has no row “{name}”.", table=table.title, name=excerpt(asked)))
    context |= {"problems": problems, "has_rows": bool(snapshot[table])}
    response = render_page(request, draft, template, context, status=400 if problems else 200)
    if request.htmx:
        sent = request.GET.dict() | {"id": asked}
        filled = {name: value for name in ("id", *fields, "rows") if (value := sent.get(name))}
        replace_url(response, f"{address}?{urlencode(filled)}" if filled else address)
    return response
