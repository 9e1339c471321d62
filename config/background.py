"""Work that a poll needs or causes, and must not be held up by. Without BACKGROUND_THREADS it is done on the spot."""

import logging
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, partial
from queue import SimpleQueue
from threading import Event, Lock, Thread
from time import sleep
from typing import Any, TypeVar

from django.conf import settings
from django.db import DatabaseError, close_old_connections, connection

from config.outages import DATABASE_AWAY, Outage, outage_behind

T = TypeVar("T")

_READERS = 4
_SECONDS_BEFORE_RETRY = 5

_log = logging.getLogger(__name__)
# Or the first polls would each start threads of their own.
_starting = Lock()
_overdue: set[Future[Any]] = set()
_unwritten: dict[Hashable, Callable[[], object]] = {}
_exporter: Callable[[Callable[[], Any]], Any] | None = None


def read_within(seconds: float, read: Callable[[], T]) -> T:
    """A quick query. Once one is overdue, others fail at once, until it is answered or its connection times out."""
    if not settings.BACKGROUND_THREADS:
        return read()
    if _overdue:
        raise Outage(DATABASE_AWAY, "an earlier query is unanswered")
    answer = Future[T]()
    with _starting:
        _reading_queue().put((read, answer))
    try:
        return answer.result(seconds)
    except TimeoutError:
        answer.cancel()
        _overdue.add(answer)
        answer.add_done_callback(_overdue.discard)
        raise Outage(DATABASE_AWAY, f"no answer for {seconds:g} seconds") from None


def write_later(key: Hashable, write: Callable[[], object]) -> None:
    """Tried until the database takes it or the process ends. A later write with the same key replaces it."""
    if settings.BACKGROUND_THREADS:
        _unwritten[key] = write
        with _starting:
            _writing_signal().set()
    else:
        with suppress(DatabaseError):
            write()


def in_thread(work: Callable[[], T]) -> Future[T]:
    result = Future[T]()
    if settings.BACKGROUND_THREADS:
        Thread(target=_settle, args=(result, partial(_then_disconnect, work)), daemon=True).start()
    else:
        _settle(result, work)
    return result


def in_exporter(work: Callable[[], T]) -> T:
    """In the process that `serve` keeps for exports. Under another server, in this one."""
    result: T = _exporter(partial(_then_disconnect, work)) if _exporter else work()
    return result


def export_with(call: Callable[[Callable[[], Any]], Any]) -> None:
    global _exporter
    _exporter = call


def _then_disconnect(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        connection.close()


def _settle(result: Future[T], work: Callable[[], T]) -> None:
    if result.set_running_or_notify_cancel():
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)


# Threads start at their first use, because a server may fork after it has imported this.
@cache
def _reading_queue() -> SimpleQueue[tuple[Callable[[], Any], Future[Any]]]:
    def keep_reading() -> None:
        while True:
            read, answer = queue.get()
            close_old_connections()
            _settle(answer, read)

    queue = SimpleQueue[tuple[Callable[[], Any], Future[Any]]]()
    for _ in range(_READERS):
        Thread(target=keep_reading, daemon=True).start()
    return queue


@cache
def _writing_signal() -> Event:
    def keep_writing() -> None:
        while signal.wait():
            signal.clear()
            while _unwritten:
                _write(*_unwritten.popitem())

    signal = Event()
    Thread(target=keep_writing, daemon=True).start()
    return signal


def _write(key: Hashable, write: Callable[[], object]) -> None:
    close_old_connections()
    try:
        write()
    except Exception as error:
        if outage_behind(error):
            _unwritten.setdefault(key, write)
            sleep(_SECONDS_BEFORE_RETRY)
        else:
            _log.exception("Not written: %s", key)
