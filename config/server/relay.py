"""Has another process answer a WSGI request. The front has read it whole, so a slow client holds no thread there."""

import sys
from collections.abc import Iterable
from contextlib import closing
from functools import cache, partial
from io import BufferedReader, RawIOBase
from multiprocessing.connection import Connection
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application

from config.server.processes import Processes

_BYTES_AT_ONCE = 256 * 1024


@cache
def application() -> WSGIHandler:
    return get_wsgi_application()


def prepare(host_name: str) -> None:
    application()
    settings.ALLOWED_HOSTS.append(host_name)


def relay(processes: Processes, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    texts = {name: value for name, value in environ.items() if isinstance(value, str)}
    with processes.talking_to(partial(_answer, texts)) as line:
        while isinstance(said := line.recv(), int):
            line.send_bytes(environ["wsgi.input"].read(said))
        body = line.recv_bytes()
    start_response(*said)
    return [body]


class _RequestBody(RawIOBase):
    """Fetched as it is read, so that one which is refused for its size never fills the memory."""

    def __init__(self, line: Connection) -> None:
        self._line = line

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._line.send(len(buffer))
        return self._line.recv_bytes_into(buffer)


def _answer(environ: WSGIEnvironment, line: Connection) -> None:
    environ |= {"wsgi.input": BufferedReader(_RequestBody(line), _BYTES_AT_ONCE), "wsgi.errors": sys.stderr}
    started: list[Any] = []
    start_response: Any = lambda *status_and_headers: started.extend(status_and_headers)  # noqa: E731
    response: Any = application()(environ, start_response)
    with closing(response):
        body = b"".join(response)
    line.send(started)
    line.send_bytes(body)
