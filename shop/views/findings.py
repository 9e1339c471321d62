"""The buttons beside a finding or an unconfirmed value. They answer with events, and each page redraws itself."""

from collections import defaultdict
from collections.abc import Callable

from django.http import HttpResponse, HttpResponseBase
from django.urls import path
from django.utils.translation import gettext
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from economy.changes import Refused
from shop.actions import findings as actions
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view, table_or_404


def _button(act: Callable[[Request, Draft], str]) -> Callable[..., HttpResponseBase]:
    @require_POST
    @draft_view
    def view(request: Request, draft: Draft) -> HttpResponse:
        try:
            notice, status = act(request, draft), 204
        except Refused as refusal:
            notice, status = str(refusal.problems[0].message), 409
        return trigger_client_event(HttpResponse(status=status), "draft-saved", {"notice": notice})

    return view


def _field(request: Request, name: str) -> str:
    return request.POST.get(name, "")


@_button
def mend(request: Request, draft: Draft) -> str:
    actions.mend_finding(draft, _field(request, "finding"), _field(request, "fingerprint"), author=request.user)
    return gettext("Mended.")


@_button
def accept(request: Request, draft: Draft) -> str:
    name, fingerprint, reason = (_field(request, field) for field in ("finding", "fingerprint", "reason"))
    actions.accept_warning(draft, name, fingerprint, reason, author=request.user)
    return gettext("Accepted. The warning comes back if its values change.")


@_button
def reopen(request: Request, draft: Draft) -> str:
    actions.reopen_warning(draft, _field(request, "finding"), author=request.user)
    return gettext("Reopened.")


@_button
def confirm(request: Request, draft: Draft) -> str:
    table = table_or_404(snapshot_of(draft), _field(request, "table"))
    seen: dict[str, dict[str, str]] = defaultdict(dict)
    for uid, column, value in zip(*map(request.POST.getlist, ("row", "column", "value")), strict=False):
        # A form sends line ends as CRLF.
        seen[uid][column] = value.replace("\r\n", "\n")
    actions.confirm_cells(draft, table.name, seen, author=request.user, door=Door.PAGE)
    return gettext("Confirmed.")


urlpatterns = [
    path("findings/mend/", mend, name="mend_finding"),
    path("findings/accept/", accept, name="accept_warning"),
    path("findings/reopen/", reopen, name="reopen_warning"),
    path("findings/confirm/", confirm, name="confirm_cell"),
]
