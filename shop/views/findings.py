"""The buttons beside a finding or an unconfirmed value."""

from collections import defaultdict

from django.urls import path
from django.utils.translation import gettext

from shop.actions import findings as actions
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, table_or_404
from shop.views.buttons import saving_button


def _field(request: Request, name: str) -> str:
    return request.POST.get(name, "")


@saving_button
def mend(request: Request, draft: Draft) -> str:
    actions.mend_finding(draft, _field(request, "finding"), _field(request, "fingerprint"), author=request.user)
    return gettext("Mended.")


@saving_button
def accept(request: Request, draft: Draft) -> str:
    name, fingerprint, reason = (_field(request, field) for field in ("finding", "fingerprint", "reason"))
    actions.accept_warning(draft, name, fingerprint, reason, author=request.user)
    return gettext("Accepted. The warning comes back if its values change.")


@saving_button
def reopen(request: Request, draft: Draft) -> str:
    actions.reopen_warning(draft, _field(request, "finding"), author=request.user)
    return gettext("Reopened.")


@saving_button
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
