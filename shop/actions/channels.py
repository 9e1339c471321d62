"""Pointing a channel at a release or a draft, and back."""

import re
from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from economy.text.messages import Message, excerpt
from shop.actions import news
from shop.actions.guards import game_locked, refusal
from shop.actions.moves import agreed_losses, record_move
from shop.actions.permissions import Author, require_role
from shop.actions.promotions import cancel_promotion, make_due_promotions
from shop.models import (
    PRODUCTION,
    Channel,
    Draft,
    Game,
    Move,
    MoveKind,
    Release,
    Role,
    ScheduledPromotion,
    waiting_promotions,
)

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,49}")


class PromotionsWait(Exception):
    """The rollback was not made. A promotion that is scheduled would undo it, so say whether to keep those."""

    def __init__(self, waiting: list[ScheduledPromotion]) -> None:
        super().__init__(", ".join(map(str, waiting)))
        self.waiting = waiting


def create_channel(game: Game, name: str, *, author: Author, follows: Draft | None = None) -> Channel:
    require_role(author, game, Role.ADMIN)
    if not _NAME.fullmatch(name):
        message = gettext("“%(name)s” cannot name a channel. Use up to 50 of a–z, 0–9, “_” and “-”.")
        raise ValidationError(message % {"name": excerpt(name)})
    with game_locked(game):
        channel, created = game.channels.get_or_create(name=name)
        if not created:
            raise refusal(Message("There is a channel “{name}” already.", name=name))
        if follows:
            record_move(channel, MoveKind.FOLLOW, follows, None, 0, author)
        return channel


def delete_channel(channel: Channel, *, author: Author) -> None:
    require_role(author, channel.game, Role.ADMIN)
    if channel.built_in:
        raise refusal(Message("Every game keeps the channel {name}.", name=channel.name))
    with game_locked(channel.game):
        channel.delete()


def role_to_move(channel: Channel, target: Release | Draft) -> Role:
    """Designers switch a following channel among drafts. Whatever touches a release is the publishers'."""
    return Role.DESIGNER if isinstance(target, Draft) and channel.draft_id else Role.PUBLISHER


def last_move_id(channel: Channel) -> int:
    return channel.moves.values_list("pk", flat=True).first() or 0


def rollback_move(channel: Channel) -> Move | None:
    """The move whose target a rollback returns to. Drafts that were deleted since are passed over."""
    last = channel.moves.first()
    move = last.back_to if last else None
    while move and (move.release_id, move.draft_id) in ((None, None), (channel.release_id, channel.draft_id)):
        move = move.back_to
    return move


def point_channel(
    channel: Channel, target: Release | Draft, *, author: Author, force: bool = False, seen: int | None = None
) -> Move | None:
    """Promotes a release, or follows a draft. None when the channel is there already.

    `seen` is the last move that the author knew of: a yes to losses holds only for the state that it was given in.
    """
    require_role(author, channel.game, Role.DESIGNER)
    make_due_promotions(channel.game)
    with game_locked(channel.game):
        channel.refresh_from_db(fields=["draft", "release"])
        target.refresh_from_db(fields=["revision"])  # Raises for a draft that was deleted while we waited.
        require_role(author, channel.game, role_to_move(channel, target))
        if target.game_id != channel.game_id:
            raise refusal(Message("A channel serves only its own game."))
        if isinstance(target, Draft) and channel.name == PRODUCTION:
            raise refusal(Message("Production serves only releases."))
        if target in (channel.release, channel.draft):
            return None
        _require_unmoved(channel, seen)
        kind = MoveKind.FOLLOW if isinstance(target, Draft) else MoveKind.PROMOTE
        return _move(channel, kind, target, channel.moves.first(), force, author)


def roll_back(
    channel: Channel,
    *,
    author: Author,
    force: bool = False,
    seen: int | None = None,
    cancels: Mapping[int, bool] | None = None,
) -> Move:
    """To what the channel served before. Each further rollback goes one more step back.

    Raises PromotionsWait unless `cancels` says, by its id, whether to cancel each of its scheduled promotions.
    """
    require_role(author, channel.game, Role.PUBLISHER)
    make_due_promotions(channel.game)
    with game_locked(channel.game):
        channel.refresh_from_db(fields=["draft", "release"])
        _require_unmoved(channel, seen)
        earlier = rollback_move(channel)
        if earlier is None or (target := earlier.release or earlier.draft) is None:
            raise refusal(Message("{channel} has served nothing earlier to go back to.", channel=channel.name))
        waiting = list(waiting_promotions().filter(channel=channel))
        if any(each.pk not in (cancels or {}) for each in waiting):
            raise PromotionsWait(waiting)
        move = _move(channel, MoveKind.ROLLBACK, target, earlier.back_to, force, author)
        for each in waiting:
            if cancels and cancels[each.pk]:
                cancel_promotion(each, author=author)
        return move


def _move(
    channel: Channel, kind: MoveKind, target: Release | Draft, back_to: Move | None, force: bool, author: Author
) -> Move:
    losses = agreed_losses(channel.release, target, force)
    move = record_move(channel, kind, target, back_to, len(losses), author)
    news.of_move(move)
    return move


def _require_unmoved(channel: Channel, seen: int | None) -> None:
    if seen is not None and seen != last_move_id(channel):
        message = Message("{channel} has been moved since this page was shown. Look again.", channel=channel.name)
        raise refusal(message, conflict=True)
