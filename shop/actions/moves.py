"""One move of a channel, and what its players would lose by it. Made at once or later, it ends here."""

from economy.checks import Finding
from economy.checks.validation import against_live
from shop.actions.permissions import Author, signed_by
from shop.models import Channel, Draft, Move, MoveKind, Release
from shop.serving import served_from
from shop.versions import release_snapshot


class PlayersWouldLose(Exception):
    """The move was not made. It needs an explicit yes."""

    def __init__(self, live: Release, target: Release | Draft, losses: list[Finding]) -> None:
        super().__init__(losses[0].problem)
        self.live, self.target, self.losses = live, target, losses


def losses_of(live: Release | None, target: Release | Draft) -> list[Finding]:
    """What the players of `live` would lose. An accepted warning counts all the same."""
    if live is None or (served := served_from(target)) is None:
        return []
    return list(against_live(served.snapshot(), release_snapshot(live)))


def agreed_losses(live: Release | None, target: Release | Draft, force: bool) -> list[Finding]:
    losses = losses_of(live, target)
    if live and losses and not force:
        raise PlayersWouldLose(live, target, losses)
    return losses


def record_move(
    channel: Channel, kind: MoveKind, target: Release | Draft, back_to: Move | None, losses: int, author: Author
) -> Move:
    channel.release, channel.draft = (target, None) if isinstance(target, Release) else (None, target)
    channel.save(update_fields=["draft", "release"])
    return channel.moves.create(
        kind=kind,
        release=channel.release,
        draft=channel.draft,
        draft_name=channel.draft.name if channel.draft else "",
        back_to=back_to,
        losses=losses,
        **signed_by(author),
    )
