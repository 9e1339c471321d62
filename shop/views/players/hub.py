"""The playable hub. It writes nothing but the player's last address, into the designer's session."""

from typing import Any

from django.core.signing import BadSignature
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import push_url, replace_url

from economy.hub import Refusal
from economy.messages import Message
from economy.numbers import BadValue
from economy.snapshot import Snapshot
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.versions import NoSuchVersion, find_release, release_snapshot
from shop.views.base import Request, draft_view, render_fragment, render_page
from shop.views.players.moves import MOVES, Turn
from shop.views.players.scene import pending_bulk_sale, scene
from shop.views.players.sitting import Sitting

_TEMPLATE = "shop/players/hub.html"
_MOST_RELEASES = 20


def _session_key(draft: Draft) -> str:
    return f"hub:{draft.game.pk}"


def _read(token: str) -> tuple[Sitting, dict[str, Any]]:
    try:
        return Sitting.from_token(token) if token else Sitting(), {}
    except BadSignature:
        return Sitting(), {"refusal": Message("The player in this address cannot be read, so a new one starts.")}


def _tables(request: Request, draft: Draft) -> tuple[Snapshot, dict[str, Any]]:
    """The draft's, or with ?release=N that release's."""
    releases = list(draft.game.releases.order_by("-number").values_list("number", flat=True)[:_MOST_RELEASES])
    if not (number := request.GET.get("release")):
        return snapshot_of(draft), {"releases": releases, "release": None}
    try:
        release = find_release(draft.game, number)
    except NoSuchVersion:
        raise Http404 from None
    return release_snapshot(release), {"releases": releases, "release": release.number}


@draft_view
def hub_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot, context = _tables(request, draft)
    sitting, trouble = _read(request.GET.get("player", request.session.get(_session_key(draft), "")))
    context |= trouble | scene(snapshot, sitting, sitting.hub) | {"token": sitting.token()}
    return render_page(request, draft, _TEMPLATE, context)


@require_POST
@draft_view
def move(request: Request, draft: Draft) -> HttpResponse:
    snapshot, context = _tables(request, draft)
    before, trouble = _read(request.POST.get("player", ""))
    turn, sitting = Turn(snapshot, before, request.POST.dict()), before
    try:
        played, context["notice"] = MOVES.get(request.POST.get("move", ""), MOVES["look"])(turn)
        token, sitting = played.token(), played
    except (Refusal, BadValue) as refusal:
        token, context["notice"] = before.token(), ""
        if isinstance(refusal, Refusal) and refusal.code == "not-confirmed":
            terms = turn.number("up_to"), turn.flag("gear"), turn.number("confirmations")
            context["bulk"] = pending_bulk_sale(snapshot, before.hub, *terms)
        else:
            context["refusal"] = refusal.message
    context |= trouble | scene(snapshot, sitting, before.hub) | {"token": token}
    response = render_fragment(request, draft, f"{_TEMPLATE}#game", context, 422 if "refusal" in context else 200)
    address = draft.url("hub", release=context["release"], player=token)
    if (sitting.hub, sitting.now) == (before.hub, before.now):
        return replace_url(response, address)
    request.session[_session_key(draft)] = token
    return push_url(response, address)
