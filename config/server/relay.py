"""Has another process answer a WSGI request. The front has read it whole, so a slow client holds no thread there."""

import sys
from collections.abc import Iterable
from contextlib import closing
from functools import cache, partial
from typing import Any, BinaryIO
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application

from config.server.processes import Processes


@cache
def application() -> WSGIHandler:
    return get_wsgi_application()


def prepare(host_name: str) -> None:
    application()
    settings.ALLOWED_HOSTS.append(host_name)


def relay(processes: Processes, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    texts = {name: value for name, value in environ.items() if isinstance(value, str)}
    status, headers, body = processes.call(partial(_answer, texts), environ["wsgi.input"])
    start_response(status, headers)
    return [body]


def _answer(environ: WSGIEnvironment, body: BinaryIO) -> tuple[Any, ...]:
    """The status, the headers and the content."""
    started: list[object] = []

    def start_response(*status_and_headers: object) -> Any:
        started.extend(status_and_headers)

    response: Any = application()(environ | {"wsgi.input": body, "wsgi.errors": sys.stderr}, start_response)
    with closing(response):
        return *started, b"".join(response)
