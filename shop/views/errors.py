"""Django's last resorts. Each names its cause, in the form that whoever asked can show."""

import re
import sys
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme

from config.outages import outage_behind
from economy.text.messages import Message

_API = "/api/"
_DRAFT_ADDRESS = re.compile("/games/[^/]+/[^/]+/")
_RETRY_SECONDS = 3
_EXPIRED = Message("Your sign-in has expired.")


class DraftGone(Http404):
    """The draft in the address cannot be opened. `overview` is that of its game's main, if that can."""

    def __init__(self, cause: Message, overview: str = "") -> None:
        super().__init__(cause)
        self.cause, self.overview = cause, overview


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django blames the request when it cannot write the session.
    if unavailable := _unavailable(request, exception):
        return unavailable
    match exception:
        case RequestDataTooBig():
            megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
            cause = Message("This is over {limit} MB, the most that can be sent at once. Split it.", limit=megabytes)
            return _answer(request, 413, cause, "400.html")
        case TooManyFieldsSent():
            most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
            cause = Message("This has over {limit:,} values, the most that can be sent at once. Split it.", limit=most)
        case DisallowedHost():
            cause = Message("This host name is not in SHOPSMITH_ALLOWED_HOSTS.")
        case _:
            cause = Message("The request could not be read.")
    return _answer(request, 400, cause, "400.html")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    cause = str(exception) or Message("Your role does not allow this. An admin of the game can change it.")
    return _answer(request, 403, cause, "403.html")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DraftGone):
        return _answer(request, 404, exception.cause, "404.html", overview=exception.overview)
    return _answer(request, 404, Message("The game, draft, table or row may have been renamed or deleted."), "404.html")


def server_error(request: HttpRequest) -> HttpResponse:
    cause = Message("The server failed. A change is saved whole or not at all, and the server’s log has the cause.")
    return _unavailable(request, sys.exception()) or _answer(request, 500, cause, "500.html")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Nothing says that the form is ours, so it is not held for sending again."""
    get_token(request)  # The cookie may have been cleared, and a script can then try again.
    if not request.user.is_authenticated and request.path != reverse("login"):
        return expired_for_script(request) or redirect_to_login(_page_before(request))
    cause = Message("Nothing was changed. Go back, reload the page and try again.")
    return _answer(request, 403, cause, "403_csrf.html")


def expired_for_script(request: HttpRequest) -> HttpResponse | None:
    """The page stays as it is and offers to sign in there, which takes a CSRF cookie."""
    get_token(request)
    return _for_script(request, 401, _EXPIRED)


def expired_form(request: HttpRequest) -> HttpResponse:
    """Holds what was posted, and sends it again after the sign-in. A browser cannot be handed files back."""
    # No page may hold a password. Its form is refused without it, and asks again.
    held = [(name, value) for name, values in request.POST.lists() if "password" not in name for value in values]
    context = {"held": None if request.FILES else held, "page_before": _page_before(request)}
    response = render(request, "registration/expired.html", context, status=401)
    add_never_cache_headers(response)
    return response


def _page_before(request: HttpRequest) -> str:
    referer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referer, {request.get_host()}):
        return "/"
    return urlsplit(referer)._replace(scheme="", netloc="").geturl()


def _unavailable(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if not (outage := outage_behind(error)):
        return None
    response = _answer(request, 503, outage[0], "503.html")
    response["Retry-After"], response["Cache-Control"] = _RETRY_SECONDS, "no-store"
    return response


def _answer(request: HttpRequest, status: int, cause: Message | str, template: str, **more: str) -> HttpResponse:
    in_draft = _DRAFT_ADDRESS.match(request.path)
    context = {"cause": cause, "posted": request.method == "POST", "overview": in_draft and in_draft[0]} | more
    # Without the request, whose user and messages are in the database.
    return _for_script(request, status, cause) or HttpResponse(render_to_string(template, context), status=status)


def _for_script(request: HttpRequest, status: int, cause: Message | str) -> HttpResponse | None:
    if request.path.startswith(_API):
        return JsonResponse({"detail": str(cause)}, status=status)
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"error": str(cause)}, status=status)
    if request.headers.get("HX-Request") or request.path == "/healthz":
        return HttpResponse(f"{cause}\n", "text/plain; charset=utf-8", status)
    return None
