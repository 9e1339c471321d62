"""What the server does by itself: promotions whose time has come, and posts to webhooks. No cron is needed.

Any number of processes may run it, since the database gives each piece of work to one.
"""

import logging
import os
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Lock, Thread
from time import sleep

from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone

from config.background import in_thread
from config.outages import outage_behind
from shop.actions.posting import notice_held_back_channels, send_posts, webhooks_with_posts_due
from shop.actions.promotions import make_due_promotions
from shop.models import Game, waiting_promotions

# Another process may schedule or queue something at any moment.
_SECONDS_BETWEEN_LOOKS = 1.0
_SECONDS_BETWEEN_CHECKS = 15
# After a fault in the program, which would otherwise fill the log.
_SECONDS_AFTER_FAULT = 10
# Each holds a database connection.
_MOST_SENDERS = 4

_log = logging.getLogger(__name__)
_starting = Lock()
_started_in: set[int] = set()
_senders: dict[int, Future[float]] = {}


def start(**signalled: object) -> None:
    """Once in each process. What fell due while the server was down is done before this returns."""
    if os.getpid() in _started_in or not settings.BACKGROUND_THREADS:
        return
    with _starting:
        if os.getpid() not in _started_in:
            catch_up()
            for step in (_promote, _post, _check_channels):
                Thread(target=_repeat, args=(step,), daemon=True).start()
            _started_in.add(os.getpid())


def catch_up() -> None:
    in_thread(partial(_guarded, _promote)).result()


def _promote() -> float:
    """Like each step, returns the seconds until its next turn."""
    times, now = waiting_promotions().values_list("channel__game", "due_at"), timezone.now()
    if (first := times.first()) is None:
        return _SECONDS_BETWEEN_LOOKS
    if first[1] > now:
        return min(_SECONDS_BETWEEN_LOOKS, (first[1] - now).total_seconds())
    games = Game.objects.filter(pk__in=times.filter(due_at__lte=now).values("channel__game"))
    # A fault in one game must not stop another's.
    return max([_guarded(partial(make_due_promotions, game)) for game in games], default=0)


def _post() -> float:
    """A thread for each webhook, so that one which does not answer holds up no other."""
    for done in [webhook for webhook, sender in _senders.items() if sender.done()]:
        del _senders[done]
    for webhook in webhooks_with_posts_due():
        if webhook not in _senders and len(_senders) < _MOST_SENDERS:
            _senders[webhook] = in_thread(partial(_guarded, partial(send_posts, webhook)))
    return _SECONDS_BETWEEN_LOOKS


def _check_channels() -> float:
    notice_held_back_channels()
    return _SECONDS_BETWEEN_CHECKS


def _repeat(step: Callable[[], float]) -> None:
    while True:
        close_old_connections()
        sleep(_guarded(step))


def _guarded(step: Callable[[], float | None]) -> float:
    try:
        return step() or 0
    except Exception as error:
        if outage_behind(error):
            return _SECONDS_BETWEEN_LOOKS
        _log.exception("The server’s clock failed, and will try again")
        return _SECONDS_AFTER_FAULT
