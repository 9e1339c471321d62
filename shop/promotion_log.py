"""A game's promotions in order of time: those that were made, and those that wait."""

from dataclasses import dataclass
from datetime import datetime

from shop.models import Game, Move, MoveKind, waiting_promotions


@dataclass(frozen=True)
class Promotion:
    at: datetime
    channel: str
    release: int
    by: str
    waiting: bool = False
    rollback: bool = False
    # Of one that waits, to cancel it by.
    id: int | None = None


def promotions_between(game: Game, start: datetime, end: datetime, most: int = 100) -> list[Promotion]:
    """From `start` up to but not including `end`. Past `most`, the earliest are left out."""
    waiting = waiting_promotions().filter(channel__game=game, due_at__gte=start, due_at__lt=end)
    moves = Move.objects.filter(channel__game=game, created_at__gte=start, created_at__lt=end)
    moves = moves.exclude(release=None).select_related("channel", "release")
    found = [
        Promotion(each.due_at, each.channel.name, each.release.number, each.signature, waiting=True, id=each.pk)
        for each in waiting.reverse()[:most]
    ]
    found += [
        Promotion(
            move.created_at,
            move.channel.name,
            move.release.number,
            move.signature,
            rollback=move.kind == MoveKind.ROLLBACK,
        )
        for move in moves.defer("release__archive", "release__warnings")[:most]
        if move.release
    ]
    return sorted(found, key=lambda each: each.at)[-most:]
