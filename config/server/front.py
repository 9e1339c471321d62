"""Runs waitress on a listening socket, and sends each request to the process that it belongs to."""

import re
import select
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.urls import get_resolver
from django.utils.log import log_response
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher, WSGITask

from config import background
from config.outages import Outage
from config.server.processes import Processes
from config.server.relay import application, prepare, prepare_exporter, relay

WORKER_THREADS = 8
# Mostly they wait for one export, and must leave room for those of other channels.
_EXPORTER_THREADS = 64
_CHANNEL = re.compile("/api/v1/games/[^/]+/channels/")
# A browser keeps six open, so the default of 100 shuts out the 17th designer.
_CONNECTIONS_PER_WORKER = 500
_BUFFERS: dict[str, Any] = {
    # Answers wait in memory and not in a temporary file, so that bundles are still served when the disk is full.
    "outbuf_overflow": 64 * 1024 * 1024,
    "recv_bytes": 64 * 1024,
}


class _Task(WSGITask):
    def set_close_on_finish(self) -> None:
        """waitress 3.0 hangs up after any answer without a length, though a 304 has no body to measure."""
        request: Any = self.request  # Its stub has the wrong type.
        if self.has_body or self.version != "1.1" or request.headers.get("CONNECTION", "").lower() == "close":
            super().set_close_on_finish()


class _Channel(HTTPChannel):
    task_class = _Task


class _ThreadForEach(ThreadedTaskDispatcher):
    """No request waits for a thread. Here they do little but wait, and hold no database connection."""

    def add_task(self, task: Any) -> None:
        with self.lock:
            count = len(self.threads)
            idle = count - self.active_count - len(self.queue)
        if idle < 1:
            self.set_thread_count(count + 1)
        super().add_task(task)


def serve(listener: socket.socket, host_name: str, workers: int) -> None:
    """Until Ctrl+C."""
    with suppress(KeyboardInterrupt):
        designers = Processes(workers, WORKER_THREADS, partial(prepare, host_name))
        exporter = Processes(1, _EXPORTER_THREADS, partial(prepare_exporter, host_name))
        background.export_with(exporter.call)
        prepare(host_name)
        server: Any = create_server(
            partial(_route, designers, exporter),
            sockets=[listener],
            _dispatcher=_ThreadForEach(),
            **_BUFFERS,
            **_connections(workers),
            **_proxy(),
        )
        server.channel_class = _Channel
        server.run()


def _route(
    designers: Processes, exporter: Processes, environ: WSGIEnvironment, start_response: StartResponse
) -> Iterable[bytes]:
    path = environ["PATH_INFO"]
    if path == "/healthz" or (_CHANNEL.match(path) and path.endswith("/bundle")):
        return application()(environ, start_response)
    try:
        return relay(exporter if _CHANNEL.match(path) else designers, environ, start_response)
    except Outage as outage:
        response = get_resolver().resolve_error_handler(500)(WSGIRequest(environ))
        log_response("%s: %s", response.reason_phrase, path, response=response, exception=outage)
        start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()), sys.exc_info())
        return [response.content]


def _connections(workers: int) -> dict[str, Any]:
    # Windows has only select(), which takes 512 sockets.
    has_poll = hasattr(select, "poll")
    return {"asyncore_use_poll": has_poll, "connection_limit": _CONNECTIONS_PER_WORKER * (workers if has_poll else 1)}


def _proxy() -> dict[str, Any]:
    if not settings.TRUSTED_PROXY:
        return {}
    return {"trusted_proxy": settings.TRUSTED_PROXY, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
