"""A page does not wait for a long check. The check stops, keeps what it has done, and goes on when next asked."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import RLock
from time import thread_time

PATIENCE_SECONDS = 0.3
# By the thread's own clock, so that a busy machine gives the same answers.
_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


class StillChecking(Exception):
    pass


@contextmanager
def limited_patience() -> Iterator[None]:
    before = _deadline.set(thread_time() + PATIENCE_SECONDS)
    try:
        yield
    finally:
        _deadline.reset(before)


def stop_if_late() -> None:
    """For after a step whose result is kept, so that every try gets further."""
    if (deadline := _deadline.get()) is not None and thread_time() > deadline:
        raise StillChecking


@contextmanager
def in_turn(lock: RLock) -> Iterator[None]:
    """Of several that ask at once, the first does the work for all."""
    if not lock.acquire(timeout=-1 if _deadline.get() is None else 3 * PATIENCE_SECONDS):
        raise StillChecking
    try:
        yield
    finally:
        lock.release()
