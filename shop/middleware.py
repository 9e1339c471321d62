import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import PurePosixPath
from secrets import token_hex
from typing import Any

from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import BadRequest
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext

from shop.actions.submissions import Repeated, begin_submission, end_submission
from shop.views.base import Request
from shop.views.errors import expired_for_script, expired_form

GetResponse = Callable[[HttpRequest], HttpResponseBase]


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Only a link leads to the sign-in page. Whatever carries a person's work keeps it."""

    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponseBase:
        if answer := expired_for_script(request):
            return answer
        return expired_form(request) if request.method == "POST" else super().handle_no_permission(request, view_func)


class ApplyFormsOnceMiddleware:
    """A page's CSRF token is masked anew each time it is shown, so an equal body is the same form sent again.

    A form that had an effect ends in a redirect, and its repeat is led to the same place.
    """

    def __init__(self, get_response: GetResponse) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponseBase:
        response = self.get_response(request)
        if submission := getattr(request, "submission", None):
            user, digest = submission
            with suppress(DatabaseError):  # The form's own answer says more.
                end_submission(user, digest, response.get("Location", ""))
        return response

    def process_view(self, request: Request, view: Callable[..., Any], *arguments: Any) -> HttpResponseBase | None:
        is_form = request.method == "POST" and not request.htmx and "csrfmiddlewaretoken" in request.POST
        if not is_form or not getattr(view, "login_required", True):
            return None
        files = [(name, [(each.name, each.size) for each in sent]) for name, sent in request.FILES.lists()]
        digest = sha256(json.dumps([request.get_full_path(), list(request.POST.lists()), files]).encode()).hexdigest()
        try:
            begin_submission(request.user, digest)
        except Repeated as repeated:
            messages.info(request, gettext("This form had been sent already, so the repeat was ignored."))
            return HttpResponseRedirect(repeated.led_to or request.get_full_path())
        request.submission = request.user, digest  # The form may sign the user out.
        return None


def lead_to_a_page(get_response: GetResponse) -> GetResponse:
    """An address that only takes forms is opened by Back, a bookmark or a change of language: go to the page above."""

    def led(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if response.status_code != 405 or request.method != "GET" or request.path.startswith("/api/"):
            return response
        above = (f"{parent}/".replace("//", "/") for parent in PurePosixPath(request.path).parents)
        return HttpResponseRedirect(escape_uri_path(next(filter(is_valid_path, above))))

    return led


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
