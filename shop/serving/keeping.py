"""Keeps what each channel last served, and renews it once for all the polls that find it out of date."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from threading import Lock
from time import perf_counter
from typing import Generic, TypeVar

from django.db.models import F

from config.background import in_thread
from config.outages import Outage, outage_behind
from economy.tables import timing
from shop.models import Channel
from shop.serving.grants import POINTER, TRUST_SECONDS, Grant

T = TypeVar("T")

# From the start of a renewal. Past it, polls get what was served before. docs/staging.md states it.
_PATIENCE_SECONDS = 10


@dataclass(frozen=True)
class _Kept(Generic[T]):
    value: T
    pointer: tuple[object, ...]
    read_at: float
    # When it is out of date even though nobody has changed anything.
    until: datetime | None

    def answers(self, grant: Grant) -> bool:
        has_lapsed = self.until is not None and self.until <= timing.now()
        return (self.pointer == grant.pointer and not has_lapsed) or self.read_at > grant.read_at


@dataclass
class _Place(Generic[T]):
    asked_at: float
    kept: _Kept[T] | None = None
    renewal: Future[None] | None = None
    patient_until: float = 0
    lock: Lock = field(default_factory=Lock)


class Keeper(Generic[T]):
    """Of what `make` gives for a channel, for its servers or its clients. No other cache can push a value out."""

    def __init__(self, make: Callable[[Channel, bool], T], until: Callable[[T], datetime | None]) -> None:
        self._make, self._until = make, until
        self._places: dict[tuple[str, int, bool], _Place[T]] = {}

    def values(self) -> list[T]:
        return [kept.value for place in list(self._places.values()) if (kept := place.kept)]

    def get(self, grant: Grant) -> T:
        """As new as the grant or newer, unless that takes too long or the database is away."""
        place = self._places.setdefault((grant.game, grant.channel_id, grant.for_client), _Place(grant.read_at))
        place.asked_at = perf_counter()
        while not ((kept := place.kept) and (grant.outage or kept.answers(grant))):
            if grant.outage:
                raise Outage(grant.outage, "nothing has been served yet")
            with place.lock:
                if place.renewal is None or place.renewal.done():
                    place.patient_until = perf_counter() + _PATIENCE_SECONDS
                    place.renewal = in_thread(partial(self._renew, place, grant))
                renewal, left = place.renewal, place.patient_until - perf_counter()
            try:
                renewal.result(left if kept else None)
            except Exception as error:
                if kept and (isinstance(error, TimeoutError) or outage_behind(error)):
                    return kept.value
                raise
        return kept.value

    def _renew(self, place: _Place[T], grant: Grant) -> None:
        read_at, pointer = perf_counter(), {f"pointer{at}": F(name) for at, name in enumerate(POINTER)}
        channel = Channel.objects.select_related("draft", "release").defer("release__archive").annotate(**pointer)
        found = channel.get(pk=grant.channel_id)
        value = self._make(found, grant.for_client)
        place.kept = _Kept(value, tuple(getattr(found, name) for name in pointer), read_at, self._until(value))
        for key, other in list(self._places.items()):
            if other is not place and read_at - other.asked_at > TRUST_SECONDS:
                self._places.pop(key, None)
