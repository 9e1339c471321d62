"""Child processes whose threads each run what a line from the parent sends them."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Condition, Thread
from time import sleep
from traceback import format_exc
from typing import Any, NamedTuple, TypeVar

from config.outages import PROCESS_ENDED, Outage, outage_behind

T = TypeVar("T")

# Keeps a process that cannot start from taking a whole core.
_SECONDS_BEFORE_RESTART = 1
# Spawned, not forked: every platform can, and no database connection is inherited.
_SPAWNING: Any = multiprocessing.get_context("spawn")


class Processes:
    """`count` of them, each of which first calls `prepare`. One that dies is replaced."""

    def __init__(self, count: int, threads: int, prepare: Callable[[], object]) -> None:
        self._threads, self._prepare = threads, prepare
        self._idle: list[list[Connection]] = [[] for _ in range(count)]
        self._freed = Condition()
        for number in range(count):
            Thread(target=self._keep_running, args=(number, self._start(number)), daemon=True).start()

    def call(self, function: Callable[..., T], *callbacks: Callable[..., object]) -> T:
        """`function(*callbacks)` in the least busy process, once a thread is free. The callbacks run in this one."""
        idle, line = self._idle_line()
        try:
            line.send((function, len(callbacks)))
            while isinstance(said := line.recv(), _CallBack):
                line.send(callbacks[said.number](*said.arguments))
        except Exception as error:
            line.close()  # In the middle of an exchange it is of no further use.
            raise Outage(PROCESS_ENDED, repr(error)) from error
        with self._freed:
            idle.append(line)
            self._freed.notify()
        result: T | Exception = said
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
        near, far = zip(*(_SPAWNING.Pipe() for _ in range(self._threads)), strict=True)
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


class _CallBack(NamedTuple):
    number: int
    arguments: tuple[object, ...]


def _call_back(line: Connection, number: int, *arguments: object) -> Any:
    line.send(_CallBack(number, arguments))
    return line.recv()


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
    try:
        while True:
            line.send(_outcome(line, *line.recv()))
    finally:
        os._exit(1)  # To be replaced whole, and not to go on with a line less.


def _outcome(line: Connection, function: Callable[..., object], callbacks: int) -> object:
    try:
        return function(*(partial(_call_back, line, number) for number in range(callbacks)))
    except Exception as error:
        # Pickling would drop its cause and its traceback.
        outage = outage_behind(error)
        return Outage(outage[0], str(outage[1])) if outage else RuntimeError(format_exc())
