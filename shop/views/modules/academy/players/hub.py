"""The playable hub. It changes no table. The player is in the address, and the last one in the designer's session."""

from typing import Any
from urllib.parse import urlencode

from django.core.signing import BadSignature
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import push_url, replace_url

from economy.modules.academy.hub import Refusal
from economy.modules.items.lookup import NoSuchItem
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.numbers import BadValue
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.versions import NoSuchVersion, find_release, release_snapshot
from shop.views.base import Request, draft_view, render_fragment, render_page
from shop.views.long_addresses import short_query
from shop.views.modules.academy.players.moves import MOVES
from shop.views.modules.academy.players.playthrough import Playthrough
from shop.views.modules.academy.players.scene import pending_bulk_sale, scene
from shop.views.modules.academy.players.turn import Turn

_TEMPLATE = "shop/modules/academy/players/hub.html"
_MOST_RELEASES = 20


def _session_key(draft: Draft) -> str:
    return f"hub:{draft.game.pk}"


def _read(token: str) -> tuple[Playthrough, dict[str, Any]]:
    try:
        return Playthrough.from_token(token) if token else Playthrough(), {}
    except BadSignature:
        return Playthrough(), {"refusal": Message("The player in this address cannot be read, so a new one starts.")}


def _tables(request: Request, draft: Draft) -> tuple[Snapshot, dict[str, Any]]:
    """The draft's, or with ?release=N that release's."""
    releases = list(draft.game.releases.order_by("-number").values_list("number", flat=True)[:_MOST_RELEASES])
    if not (number := request.GET.get("release")):
        return snapshot_of(draft), {"releases": releases, "release": None}
    try:
        release = find_release(draft.game, number)
    except NoSuchVersion:
        raise Http404 from None
    snapshot = release_snapshot(release)
    return snapshot, {"releases": releases, "release": release.number, "texts_from": snapshot}


def _addresses(draft: Draft, token: str, release: int | None) -> dict[str, Any]:
    player = short_query(urlencode({"player": token}))
    address = f"{draft.url('hub')}?{player}"
    return {"token": token, "on_the_draft": address, "address": f"{address}&release={release}" if release else address}


def _remember(request: Request, draft: Draft, token: str) -> None:
    if request.session.get(_session_key(draft), Playthrough().token()) != token:
        request.session[_session_key(draft)] = token


@draft_view
def hub_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot, context = _tables(request, draft)
    playthrough, trouble = _read(request.GET.get("player", request.session.get(_session_key(draft), "")))
    token = playthrough.token()
    context |= (
        trouble | scene(draft, snapshot, playthrough, playthrough.hub) | _addresses(draft, token, context["release"])
    )
    if not trouble:
        _remember(request, draft, token)
    return render_page(request, draft, _TEMPLATE, context)


@require_POST
@draft_view
def move(request: Request, draft: Draft) -> HttpResponse:
    refreshing = request.POST.get("move") == "refresh"
    if refreshing and request.POST.get("shown_for") == draft.stamp:
        return HttpResponse(status=204)
    snapshot, context = _tables(request, draft)
    before, trouble = _read(request.POST.get("player", ""))
    turn = Turn(snapshot, before, request.POST.dict())
    try:
        playthrough, said = _refreshed(turn) if refreshing else _played(turn)
        token = playthrough.token()
    except (Refusal, BadValue, NoSuchItem) as refusal:
        playthrough, said, token = before, {"refusal": refusal.message}, before.token()
    context |= (
        said | trouble | scene(draft, snapshot, playthrough, before.hub) | _addresses(draft, token, context["release"])
    )
    response = render_fragment(request, draft, f"{_TEMPLATE}#game", context, 422 if "refusal" in context else 200)
    if (playthrough.hub, playthrough.now) == (before.hub, before.now):
        return replace_url(response, context["address"])
    _remember(request, draft, token)
    return push_url(response, context["address"])


def _played(turn: Turn) -> tuple[Playthrough, dict[str, Any]]:
    name = turn.text("move")
    try:
        playthrough, notice = MOVES.get(name, MOVES["look"])(turn)
    except Refusal as refusal:
        if name != "bulk_sale" or refusal.code not in ("not-confirmed", "terms-changed"):
            raise
        asked = {"bulk": pending_bulk_sale(turn, turn.number("confirmations"))}
        return turn.playthrough, asked if refusal.code == "not-confirmed" else asked | {"refusal": refusal.message}
    return playthrough, {"notice": notice}


def _refreshed(turn: Turn) -> tuple[Playthrough, dict[str, Any]]:
    """The draft has changed. What the page was saying or asking stays."""
    is_confirming = "confirmations" in turn.form
    bulk = pending_bulk_sale(turn, turn.number("confirmations", least=1) - 1) if is_confirming else None
    return turn.playthrough, {"refreshed": True, "bulk": bulk}
