"""Runs waitress on a listening socket, in this process or in several."""

import multiprocessing
import os
import socket
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from threading import Thread
from time import sleep
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import WSGITask

_LIMITS: dict[str, Any] = {
    "threads": 8,
    # A browser keeps six open, so the default of 100 shuts out the 17th designer. On Windows select() takes 512.
    "connection_limit": 500,
    # Answers wait in memory and not in a temporary file, so that bundles are still served when the disk is full.
    "outbuf_overflow": 64 * 1024 * 1024,
}
# Keeps a worker that cannot start from taking a whole core.
_SECONDS_BEFORE_RESTART = 1


class _Task(WSGITask):
    def set_close_on_finish(self) -> None:
        """waitress 3.0 hangs up after any answer without a length, though a 304 has no body to measure."""
        request: Any = self.request  # Its stub has the wrong type.
        if self.has_body or self.version != "1.1" or request.headers.get("CONNECTION", "").lower() == "close":
            super().set_close_on_finish()


class _Channel(HTTPChannel):
    task_class = _Task


def serve(listener: socket.socket, host_name: str, workers: int) -> None:
    """Until Ctrl+C. A worker that dies is replaced."""
    with suppress(KeyboardInterrupt):
        if workers == 1:
            _answer_requests(listener, host_name)
            return
        running = [_start_worker(listener, host_name) for _ in range(workers)]
        while wait([worker.sentinel for worker in running]):
            sleep(_SECONDS_BEFORE_RESTART)
            running = [worker if worker.is_alive() else _start_worker(listener, host_name) for worker in running]


def _start_worker(listener: socket.socket, host_name: str) -> BaseProcess:
    # Spawned, not forked: every platform can, and no database connection is inherited.
    worker = multiprocessing.get_context("spawn").Process(target=_work, args=(listener, host_name), daemon=True)
    worker.start()
    return worker


def _work(listener: socket.socket, host_name: str) -> None:
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt):
        _answer_requests(listener, host_name)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _answer_requests(listener: socket.socket, host_name: str) -> None:
    application = get_wsgi_application()
    settings.ALLOWED_HOSTS.append(host_name)
    proxy: dict[str, Any] = {}
    if settings.TRUSTED_PROXY:
        proxy = {"trusted_proxy": settings.TRUSTED_PROXY, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    server: Any = create_server(application, sockets=[listener], **_LIMITS, **proxy)
    server.channel_class = _Channel
    server.run()
