"""Has another process answer a WSGI request. The front has read it whole, so a slow client holds no thread there."""

import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import cache, partial
from io import BufferedReader, RawIOBase
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.utils.module_loading import import_string
from waitress.channel import ClientDisconnected

from config.server.processes import Processes

_BYTES_AT_ONCE = 256 * 1024
# The status and the headers.
_Head = tuple[str, tuple[tuple[str, str], ...]]


@cache
def application() -> WSGIHandler:
    return get_wsgi_application()


def prepare(host_name: str) -> None:
    application()
    settings.ALLOWED_HOSTS.append(host_name)


def prepare_exporter(host_name: str) -> None:
    prepare(host_name)
    import_string("shop.clock.start")()


def relay(processes: Processes, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    start = cache(lambda status, headers: start_response(status, list(headers)))

    def send_early(head: _Head, part: bytes) -> bool:
        """Whether the client is still there."""
        try:
            start(*head)(part)
        except ClientDisconnected:
            return False
        return True

    texts = {name: value for name, value in environ.items() if isinstance(value, str)}
    head, rest = processes.call(partial(_answer, texts), environ["wsgi.input"].read, send_early)
    start(*head)
    return [rest]


class _Upload(RawIOBase):
    """Fetched as it is read, so that one which is refused for its size never fills the memory."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        part = self._read(len(buffer))
        buffer[: len(part)] = part
        return len(part)


def _answer(
    environ: WSGIEnvironment, read: Callable[[int], bytes], send_early: Callable[[_Head, bytes], bool]
) -> tuple[_Head, bytes]:
    heads: list[_Head] = []

    def start_response(status: str, headers: list[tuple[str, str]], exc_info: object = None) -> Any:
        heads.append((status, tuple(headers)))

    streams = {"wsgi.input": BufferedReader(_Upload(read), _BYTES_AT_ONCE), "wsgi.errors": sys.stderr}
    response: Any = application()(environ | streams, start_response)
    with closing(response):
        if response.get("X-Accel-Buffering") != "no":
            return heads[-1], b"".join(response)
        # Progress, which no proxy may hold back. The work behind it ends when nobody waits for it.
        for part in response:
            if not send_early(heads[-1], part):
                break
        return heads[-1], b""
