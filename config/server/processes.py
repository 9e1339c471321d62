"""Child processes with Django set up, whose threads each do what a line from the parent tells them."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Condition, Thread
from time import sleep
from traceback import format_exc
from typing import Any, TypeVar

from django.db import close_old_connections

from config.outages import PROCESS_ENDED, Outage, outage_behind

T = TypeVar("T")

THREADS = 8
# Keeps a process that cannot start from taking a whole core.
_SECONDS_BEFORE_RESTART = 1
# Spawned, not forked: every platform can, and no database connection is inherited.
_SPAWNING: Any = multiprocessing.get_context("spawn")


class Processes:
    """`count` of them, each of which first calls `prepare`. One that dies is replaced."""

    def __init__(self, count: int, prepare: Callable[[], object]) -> None:
        self._idle: list[list[Connection]] = [[] for _ in range(count)]
        self._freed = Condition()
        self._prepare = prepare
        for number in range(count):
            Thread(target=self._keep_running, args=(number, self._start(number)), daemon=True).start()

    @contextmanager
    def talking_to(self, partner: Callable[[Connection], None]) -> Iterator[Connection]:
        """A line at whose other end the least busy process runs `partner`. Waits while all threads are taken."""
        idle, line = self._idle_line()
        try:
            line.send(partner)
            yield line
        except (EOFError, ConnectionError) as error:
            line.close()
            raise Outage(PROCESS_ENDED, repr(error)) from error
        with self._freed:
            idle.append(line)
            self._freed.notify()

    def call(self, function: Callable[[], T]) -> T:
        with self.talking_to(partial(_send_result, function)) as line:
            result: T | Exception = line.recv()
        if isinstance(result, Exception):
            raise result
        return result

    def _idle_line(self) -> tuple[list[Connection], Connection]:
        with self._freed:
            while True:
                self._freed.wait_for(lambda: any(self._idle))
                idle = max(self._idle, key=len)
                line = idle.pop()
                with suppress(OSError):
                    if not line.poll():  # Only the end of its process makes an idle line readable.
                        return idle, line
                line.close()

    def _start(self, number: int) -> BaseProcess:
        near, far = zip(*(_SPAWNING.Pipe() for _ in range(THREADS)), strict=True)
        process: BaseProcess = _SPAWNING.Process(target=_work, args=(self._prepare, far), daemon=True)
        process.start()
        for end in far:
            end.close()
        with self._freed:
            self._idle[number] = list(near)
            self._freed.notify_all()
        return process

    def _keep_running(self, number: int, process: BaseProcess) -> None:
        while True:
            process.join()
            sleep(_SECONDS_BEFORE_RESTART)
            process = self._start(number)


def _work(prepare: Callable[[], object], lines: tuple[Connection, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C ends the parent, and that ends this.
    prepare()
    for line in lines:
        Thread(target=_listen, args=(line,), daemon=True).start()
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _listen(line: Connection) -> None:
    with line, suppress(EOFError, ConnectionError):
        while True:
            line.recv()(line)


def _send_result(function: Callable[[], object], line: Connection) -> None:
    close_old_connections()
    try:
        result = function()
    except Exception as error:
        # Pickling would drop its cause and its traceback.
        outage = outage_behind(error)
        result = Outage(outage[0], str(outage[1])) if outage else RuntimeError(format_exc())
    close_old_connections()
    line.send(result)
