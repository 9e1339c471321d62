"""The game at a given time, which is only another snapshot."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from economy.tables.snapshot import Snapshot


@dataclass(frozen=True)
class Timing:
    """A module's part, where it makes the tables differ by the time and the player."""

    at: Callable[[Snapshot, datetime, str | None], Snapshot]
    # Whether it has anything to apply.
    is_used: Callable[[Snapshot], bool]
    # When the tables may change, in any order.
    turns: Callable[[Snapshot], Iterable[datetime]] = lambda _: ()


def changes_with_time(snapshot: Snapshot) -> bool:
    return any(part.is_used(snapshot) for part in snapshot.parts(Timing))


def game_at(snapshot: Snapshot, time: datetime | None, player: str | None = None) -> Snapshot:
    """Without a time, the tables as they are edited."""
    if time is None:
        return snapshot
    for part in snapshot.parts(Timing):
        snapshot = part.at(snapshot, time, player)
    return snapshot


def next_turn(snapshot: Snapshot, time: datetime) -> datetime | None:
    """Until then, what the checks find from now on stays the same."""
    return min((turn for part in snapshot.parts(Timing) for turn in part.turns(snapshot) if turn > time), default=None)


def now() -> datetime:
    """Only the checks ask, to leave out what is over. No cached result and no exported byte may rest on it."""
    return datetime.now(UTC)
