"""The real server with one more view, which does nothing. Its address has it answered as a poll is."""

import socket

import django
from django.http import HttpRequest, HttpResponse
from django.urls import get_resolver, path

from config.server.front import serve


def serve_with_empty_view(listener: socket.socket) -> None:
    django.setup()

    def empty(request: HttpRequest) -> HttpResponse:
        return HttpResponse()

    empty.login_required = False  # type: ignore[attr-defined]
    get_resolver().url_patterns.insert(0, path("api/v1/games/empty/bundle", empty))
    serve(listener, "localhost", workers=1)
