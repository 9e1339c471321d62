import re
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin import apps as admin_apps
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import SimpleTemplateResponse
from django.urls import URLPattern, URLResolver, clear_url_caches, get_resolver, include, path, set_urlconf
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy

_ROW_NUMBER = re.compile("[0-9]{1,18}")
# Django would offer these to everyone who can sign in. The first redirects to any game's address.
_NOT_OFFERED = ("view_on_site", "autocomplete")
_MOST_URLCONFS = 32

Patterns = tuple[URLPattern | URLResolver, ...]


class MembersAdminSite(admin.AdminSite):
    """Open to everyone who can sign in. What they find there follows from their roles, not from a staff flag.

    Each page is also at /admin/draft/NUMBER/. While it is made, `reverse` gives only that draft's addresses, so no link
    or redirect can leave the draft: not ours, not Django's, and not a library's.

    This module is imported before the models are, so it imports what needs them late.
    """

    site_header = site_title = "shopsmith"
    index_title = gettext_lazy("Admin")

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self._urlconfs: dict[int, Patterns] = {}

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [self._sign_in, path("draft/<int:draft_id>/", include(self._pages)), *self._pages]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        from shop.admin.drafts import asked_draft, moved_address

        @wraps(view)
        def in_draft(request: HttpRequest, *args: Any, draft_id: int | None = None, **kwargs: Any) -> Any:
            _read_selection(request)
            if (draft := asked_draft(request)) is None:
                return view(request, *args, **kwargs)
            if request.method == "GET" and (moved := moved_address(request, draft)):
                return HttpResponseRedirect(moved)
            return self._made_in(draft.pk, lambda: view(request, *args, **kwargs))

        return super().admin_view(in_draft, cacheable)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        from shop.admin.drafts import asked_draft

        draft = asked_draft(request) if self.has_permission(request) else None
        own = {"admin_draft": draft, "site_url": draft.get_absolute_url()} if draft else {}
        return super().each_context(request) | own

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        from shop.admin.own_rows import own_tables_section

        apps = sorted(super().get_app_list(request, app_label), key=lambda app: app["app_label"] != "shop")
        return [*own_tables_section(request), *apps] if app_label in (None, "shop") else apps

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        from django.contrib.auth.views import LoginView

        if request.method == "GET" and self.has_permission(request):
            # Signed in by now, in another tab. Django would forget where this one was going.
            return LoginView.as_view(redirect_authenticated_user=True, next_page="admin:index")(request)  # type: ignore[return-value]
        return super().login(request, extra_context)

    @property
    def login_form(self) -> Any:  # type: ignore[override]
        from django.contrib.auth.forms import AuthenticationForm

        return AuthenticationForm

    @cached_property
    def _sign_in(self) -> URLPattern:
        return path("login/", self.login, name="login")

    @cached_property
    def _pages(self) -> list[URLPattern | URLResolver]:
        return [each for each in super().get_urls() if getattr(each, "name", "") not in ("login", *_NOT_OFFERED)]

    def _made_in(self, draft_id: int, view: Callable[[], HttpResponse]) -> HttpResponse:
        set_urlconf(self._urlconf(draft_id))  # type: ignore[arg-type]
        try:
            response = view()
            return response.render() if isinstance(response, SimpleTemplateResponse) else response
        finally:
            set_urlconf(None)

    def _urlconf(self, draft_id: int) -> Patterns:
        if (known := self._urlconfs.get(draft_id)) is not None:
            return known
        if len(self._urlconfs) >= _MOST_URLCONFS:
            self._urlconfs.clear()
            clear_url_caches()  # Django keeps a resolver for each.
        own: list[URLPattern | URLResolver] = [self._sign_in, path(f"draft/{draft_id}/", include(self._pages))]
        urlconf = (path("admin/", (own, "admin", self.name)), *get_resolver().url_patterns)
        return self._urlconfs.setdefault(draft_id, urlconf)


def _read_selection(request: HttpRequest) -> None:
    """The ticked rows. A confirmation sends them in one field, because a request may hold only 1,000."""
    if ticked := [number for field in request.POST.getlist("_selected_action") for number in field.split(",")]:
        # Django hands them to the database as they come.
        if not all(map(_ROW_NUMBER.fullmatch, ticked)):
            raise BadRequest("The selection must be rows' numbers.")
        posted = request.POST.copy()
        posted.setlist("_selected_action", ticked)
        request.POST = posted  # type: ignore[assignment]


class MembersAdminConfig(admin_apps.AdminConfig):
    default_site = "config.admin.MembersAdminSite"
