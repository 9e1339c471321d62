"""Promoting later: scheduling, cancelling, and making those whose time has come."""

from datetime import datetime

from django.utils import timezone

from economy.text.messages import Message
from shop.actions import news
from shop.actions.guards import game_locked, refusal
from shop.actions.moves import agreed_losses, losses_of, record_move
from shop.actions.permissions import Author, has_role, require_role, signed_by, username_of
from shop.models import Channel, Game, MoveKind, PromotionState, Release, Role, ScheduledPromotion, waiting_promotions

# For one channel. docs/releasing.md states it.
MOST_WAITING = 30


def schedule_promotion(
    channel: Channel,
    release: Release,
    due_at: datetime,
    *,
    author: Author,
    force: bool = False,
    instead_of: int | None = None,
) -> ScheduledPromotion:
    """Asks for the role and the yes that promoting now would, against the release that will be live by then.

    `instead_of` is the number of the release for whose players the yes was given. Without it, `force` takes any loss.
    """
    require_role(author, channel.game, Role.PUBLISHER)
    if release.game_id != channel.game_id:
        raise refusal(Message("A channel serves only its own game."))
    make_due_promotions(channel.game)
    with game_locked(channel.game):
        channel.refresh_from_db(fields=["draft", "release"])
        waiting = list(waiting_promotions().filter(channel=channel))
        if same_time := next((each for each in waiting if each.due_at == due_at), None):
            if same_time.release == release:
                return same_time
            message = Message(
                "Release {number} is scheduled for {channel} at that very time. Cancel it, or choose another time.",
                number=same_time.release.number,
                channel=channel.name,
            )
            raise refusal(message, conflict=True)
        if due_at <= timezone.now():
            message = Message(
                "{time} has passed. Choose a later time, or promote now.",
                time=news.by_games_clock(channel.game, due_at),
            )
            raise refusal(message)
        if len(waiting) >= MOST_WAITING:
            message = Message(
                "At most {most} promotions can be scheduled for {channel}. Cancel one first.",
                most=MOST_WAITING,
                channel=channel.name,
            )
            raise refusal(message)
        live = live_before(channel, due_at)
        losses = agreed_losses(live, release, force and (instead_of is None or instead_of == (live and live.number)))
        scheduled = channel.scheduled.create(
            release=release,
            due_at=due_at,
            replaces=live,
            losses=[loss.name for loss in losses],
            forced=force and instead_of is None,
            **signed_by(author),
        )
        news.of_scheduling(scheduled)
        return scheduled


def live_before(channel: Channel, due_at: datetime | None) -> Release | None:
    """What the channel will be serving then if all goes as scheduled. Without a time, after all that waits."""
    waiting = waiting_promotions().filter(channel=channel)
    last = (waiting.filter(due_at__lt=due_at) if due_at else waiting).last()
    return last.release if last else channel.release


def cancel_promotion(scheduled: ScheduledPromotion, *, author: Author) -> None:
    """Also one that is overdue, so that it can be stopped before a server that was down starts again."""
    game = scheduled.channel.game
    require_role(author, game, Role.PUBLISHER)
    with game_locked(game):
        scheduled.refresh_from_db(fields=["state"])
        if scheduled.state == PromotionState.MADE:
            message = Message(
                "It is too late to cancel: release {number} has been promoted.", number=scheduled.release.number
            )
            raise refusal(message, conflict=True)
        if scheduled.state == PromotionState.WAITING:
            scheduled.cancelled_by = username_of(author)
            _settle(scheduled, PromotionState.CANCELLED)


def make_due_promotions(game: Game) -> None:
    """In order of time. Any number of processes may call it at once: the game's lock gives each promotion to one."""
    due = waiting_promotions().filter(channel__game=game, due_at__lte=timezone.now())
    while due.exists():
        with game_locked(game):
            if scheduled := due.first():
                _make(scheduled)


def obstacle_to(scheduled: ScheduledPromotion, live: Release | None) -> PromotionState | None:
    """Why it would not be made in place of `live`."""
    # A name without an author is a deleted account, and not the command line.
    deleted = scheduled.author_name and scheduled.author is None
    if deleted or not has_role(scheduled.author, scheduled.channel.game, Role.PUBLISHER):
        return PromotionState.NO_ROLE
    if not scheduled.forced and not set(_losses(scheduled, live)) <= set(scheduled.losses):
        return PromotionState.NEW_LOSSES
    return None


def _losses(scheduled: ScheduledPromotion, live: Release | None) -> list[str]:
    """Mostly they are known already, so the promotion need not wait for two releases to be compared."""
    if scheduled.replaces_id == (live and live.pk):
        return list(scheduled.losses)
    return [loss.name for loss in losses_of(live, scheduled.release)]


def _make(scheduled: ScheduledPromotion) -> None:
    channel, live = scheduled.channel, scheduled.channel.release
    obstacle = obstacle_to(scheduled, live) if live != scheduled.release else None
    if live != scheduled.release and not obstacle:
        losses = len(_losses(scheduled, live))
        move = record_move(
            channel, MoveKind.PROMOTE, scheduled.release, channel.moves.first(), losses, scheduled.author
        )
        news.of_move(move, scheduled)
    _settle(scheduled, obstacle or PromotionState.MADE)


def _settle(scheduled: ScheduledPromotion, state: PromotionState) -> None:
    scheduled.state, scheduled.settled_at = state, timezone.now()
    scheduled.save(update_fields=["state", "settled_at", "cancelled_by"])
    if state != PromotionState.MADE:
        news.of_scheduling(scheduled)
