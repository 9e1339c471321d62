"""What every page of a draft shares."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import unquote

from django.contrib.auth.models import User
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django.utils.http import content_disposition_header
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from economy.tables.module import Module
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, excerpt, names_cut_to
from shop.actions.permissions import may_edit, visible_drafts
from shop.models import MAIN_DRAFT, PRODUCTION, Channel, Draft, Game
from shop.navigation import same_page_in, side_bar
from shop.snapshots import snapshot_of
from shop.versions import draft_findings
from shop.views.errors import DraftGone
from shop.views.preview_language import previews_for
from shop.views.viewpoints import choose_viewpoint, proper_address, split_draft_name, time_address

LONGEST_NAME_SHOWN = 40
_DRAFTS_IN_MENU = 12
Context = dict[str, Any]


class Request(HttpRequest):
    """A request that has passed the sign-in and htmx middleware."""

    user: User
    htmx: HtmxDetails
    submission: tuple[User, str]


def draft_view(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Calls `view(request, draft, ...)` with the draft that the URL names. To outsiders it does not exist.

    A `table` in the URL is one of the draft's. A page of a module that is off (by `module` in shop.urls, or by its
    table) leads to the switch. On a `timed` route the draft is seen at the time or as of the event that the URL names.
    """

    @wraps(view)
    def with_draft(
        request: Request, game: str, draft: str, module: str = "", timed: bool = False, **arguments: Any
    ) -> HttpResponseBase:
        draft, address = split_draft_name(draft)
        found = _find_draft(request.user, game, draft)
        try:
            if module or "table" in arguments:
                snapshot = snapshot_of(found)
                module = table_or_404(snapshot, arguments["table"]).module if "table" in arguments else module
                if module not in snapshot.modules:
                    return _module_is_off(request, found, snapshot.schema.modules[module])
            is_read = request.method == "GET"
            asked = request.GET.get("at", "") if timed and is_read else ""
            if address := time_address(asked, request.GET.getlist("test")) if asked else address:
                table = snapshot_of(found).tables.get(arguments.get("table", ""))
                choose_viewpoint(found, address, applies=timed, table=table)
                if asked or (is_read and address != found.viewpoint_address):
                    return redirect(proper_address(request, found))
            with previews_for(request):
                return view(request, found, **arguments)
        except (Game.DoesNotExist, Draft.DoesNotExist, Channel.DoesNotExist) as deleted_meanwhile:
            _find_draft(request.user, game, draft)  # Says so, if it is this very draft.
            raise Http404 from deleted_meanwhile

    return with_draft


def _find_draft(user: User, slug: str, name: str) -> Draft:
    if found := visible_drafts(user).filter(game__slug=slug, name=name).first():
        return found
    if main := visible_drafts(user).filter(game__slug=slug, name=MAIN_DRAFT).first():
        cause = Message("The draft “{name}” has been deleted, or never existed.", name=excerpt(name))
        raise DraftGone(cause, main.get_absolute_url())
    # One answer for both, so that a stranger does not learn which games there are.
    raise DraftGone(
        Message(
            "You are not a member of “{game}”, or there is no such game. An admin of the game can add you.",
            game=excerpt(slug),
        )
    )


def _module_is_off(request: Request, draft: Draft, module: Module) -> HttpResponseBase:
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"error": str(module.is_off)}, status=409)
    return leave_for(request, draft.url("modules", off=module.name))


def table_or_404(snapshot: Snapshot, name: str) -> Table[Row]:
    if name not in snapshot.tables:
        raise Http404
    return snapshot.tables[name]


def may_edit_here(request: Request, draft: Draft) -> bool:
    """Nobody edits the game at a time."""
    return (draft.viewpoint is None or draft.viewpoint.takes_edits) and may_edit(request.user, draft)


def render_fragment(request: Request, draft: Draft, template: str, context: Context, status: int = 200) -> HttpResponse:
    shared = {"draft": draft, "may_edit": may_edit_here(request, draft)}
    with names_cut_to(LONGEST_NAME_SHOWN):
        return render(request, template, shared | context, status=status)


def render_page(
    request: Request,
    draft: Draft,
    template: str,
    context: Context,
    *,
    partial: str | None = None,
    status: int = 200,
) -> HttpResponse:
    """A page that extends shop/draft.html or, for htmx, only its `partial`.

    The tab that is marked is the one that its address starts with, or else the context's `stands_under`.
    """
    if partial and request.htmx and not request.htmx.history_restore_request:
        response = render_fragment(request, draft, f"{template}#{partial}", context, status)
    else:
        editable = may_edit(request.user, draft)
        bar = side_bar(draft, unquote(context.get("stands_under", "")) or request.path, editable=editable)
        recent = list(draft.game.drafts_by_last_change()[: _DRAFTS_IN_MENU + 1])
        offered = sorted({draft, *recent[:_DRAFTS_IN_MENU]}, key=lambda each: each.pk)
        channels = draft.game.channels.filter(Q(draft=draft) | Q(name=PRODUCTION))
        frame = {
            "findings": draft_findings(draft),
            "side_bar": bar,
            "game_drafts": [(each, same_page_in(each, draft, bar)) for each in offered],
            "has_more_drafts": len(recent) > _DRAFTS_IN_MENU,
            "other_games": visible_drafts(request.user).filter(name=MAIN_DRAFT).exclude(game=draft.game),
            "followers": [each for each in channels if each.draft_id == draft.pk],
            "awaits_first_release": draft.name == MAIN_DRAFT and any(each.serves_nothing for each in channels),
        }
        response = render_fragment(request, draft, template, frame | context, status)
    patch_vary_headers(response, ["HX-Request"])
    return response


def leave_for(request: Request, url: str) -> HttpResponse:
    """A redirect that loads the whole page, whether or not htmx asked."""
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def attachment(content: bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "no-store"}
    return HttpResponse(content, content_type, headers=headers)
