"""The real server with one more view, which does nothing. Its address has it answered as a poll is."""

import socket

import django
from django.http import HttpRequest, HttpResponse
from django.urls import get_resolver, path

from config.server.front import serve

BUNDLE = "api/v1/games/{game}/channels/{channel}/bundle"
EMPTY_VIEW = BUNDLE.format(game="empty", channel="empty")


def serve_with_empty_view(listener: socket.socket) -> None:
    django.setup()

    def empty(request: HttpRequest) -> HttpResponse:
        return HttpResponse()

    empty.login_required = False  # type: ignore[attr-defined]
    get_resolver().url_patterns.insert(0, path(EMPTY_VIEW, empty))
    serve(listener, "localhost", workers=1)
