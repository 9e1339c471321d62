"""Django's last resorts. They answer 503 with the cause when that is a full disk or an absent database."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from config.outages import outage_behind
from economy.messages import Message

_API = "/api/"
_RETRY_SECONDS = 3


def server_error(request: HttpRequest) -> HttpResponse:
    return _unavailable(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django blames the request when it cannot write the session.
    if unavailable := _unavailable(request, exception):
        return unavailable
    if request.path.startswith(_API):
        return JsonResponse({"detail": "The request's host or address was refused."}, status=400)
    return defaults.bad_request(request, exception)


def _unavailable(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if not (outage := outage_behind(error)):
        return None
    response = _worded_for(request, outage[0])
    response.status_code = 503
    response["Retry-After"], response["Cache-Control"] = _RETRY_SECONDS, "no-store"
    return response


def _worded_for(request: HttpRequest, cause: Message) -> HttpResponse:
    if request.path.startswith(_API):
        return JsonResponse({"detail": str(cause)})
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"error": str(cause)})
    if request.headers.get("HX-Request") or request.path == "/healthz":
        return HttpResponse(f"{cause}\n", "text/plain; charset=utf-8")
    # Without the request, whose user and messages are in the database.
    return HttpResponse(render_to_string("503.html", {"cause": cause, "posted": request.method == "POST"}))
