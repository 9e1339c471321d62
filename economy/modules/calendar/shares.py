"""Which players are in a test. The exported runtimes repeat it step for step."""

from collections.abc import Iterable
from datetime import datetime

from economy.maths.rng import Generator
from economy.modules.calendar.tables import Event


def player_percent(event_id: str, player: str) -> float:
    """From 0 up to but not including 100. It does not depend on the share, so a higher one keeps those who were in."""
    return Generator(map(ord, f"{event_id}/{player}")).next_fraction() * 100


def is_in(event: Event, player: str | None) -> bool:
    return not event.is_test or (player is not None and player_percent(event.id, player) < event.share)


def holding(events: Iterable[Event], time: datetime, player: str | None = None) -> list[Event]:
    """Without a player, only those for everyone."""
    return [event for event in events if event.is_on(time) and is_in(event, player)]
