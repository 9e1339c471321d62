from collections.abc import Callable
from secrets import token_hex
from urllib.parse import urlencode

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

GetResponse = Callable[[HttpRequest], HttpResponseBase]


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Keeps the sign-in page out of fragments and grid cells when a sign-in has expired."""

    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponseBase:
        if htmx := HtmxDetails(request):
            return HttpResponseClientRedirect(
                f"{reverse('login')}?{urlencode({'next': htmx.current_url_abs_path or '/'})}"
            )
        if request.headers.get("Accept") == "application/json":
            return JsonResponse({"error": gettext("Your sign-in has expired.")}, status=401)
        return super().handle_no_permission(request, view_func)


def refuse_nul(get_response: GetResponse) -> GetResponse:
    """No name holds a NUL, and PostgreSQL fails on a query that looks for one."""

    def checked(request: HttpRequest) -> HttpResponseBase:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("The address holds a NUL character.")
        return get_response(request)

    return checked


def announce_downloads(get_response: GetResponse) -> GetResponse:
    """A page waits for this cookie to change, and then takes down its sign of progress."""

    def announced(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if response.get("Content-Disposition", "").startswith("attachment"):
            response.set_cookie("shopsmith_download", token_hex(4), secure=request.is_secure(), samesite="Lax")
        return response

    return announced
