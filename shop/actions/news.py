"""What the team is told. An action only queues its news, in its own transaction; shop.actions.posting sends it."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation

from economy.tables import new_uid
from economy.text.dates import iso_moment, show_moment
from economy.text.messages import Message, Plural, Wording, excerpt, joined
from shop.models import (
    MAIN_DRAFT,
    ApprovalRequest,
    Channel,
    Draft,
    Game,
    Move,
    MoveKind,
    PromotionState,
    Release,
    ScheduledPromotion,
    Topic,
    Webhook,
)
from shop.snapshots import snapshot_of

P = ParamSpec("P")
T = TypeVar("T")

_LONGEST_QUOTE = 300
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class News:
    # For programs. docs/webhooks.md lists the types and their facts.
    type: str
    text: Wording
    path: str
    facts: Mapping[str, object] = field(default_factory=dict)
    # When it happened, or should have.
    at: datetime = field(default_factory=lambda: timezone.now())
    # News of one occasion is posted once, however many processes notice it.
    occasion: str = field(default_factory=new_uid)


def by_games_clock(game: Game, moment: datetime) -> str:
    zone = snapshot_of(game.drafts.get(name=MAIN_DRAFT)).time_zone
    return f"{show_moment(moment, zone)} ({zone})"


def queue(webhook: Webhook, news: News) -> None:
    game = webhook.game
    with translation.override(webhook.language):
        text = " ".join(f"{excerpt(game.name)}: {news.text}".split())
    document = {
        "type": news.type,
        "timestamp": iso_moment(news.at.replace(microsecond=0)),
        "text": text,
        "url": (settings.PUBLIC_URL or webhook.site_url) + news.path,
        "data": {"game": game.slug, **news.facts},
    }
    now = timezone.now()
    webhook.posts.get_or_create(
        occasion=news.occasion, defaults={"news": document, "queued_at": now, "next_try_at": now}
    )


def _announce(game: Game, topic: Topic, compose: Callable[[], News]) -> None:
    """Actions hold the game's lock, so no webhook can be removed before they commit."""
    if webhooks := [webhook for webhook in game.webhooks.all() if topic in webhook.topics]:
        news = compose()
        for webhook in webhooks:
            if news.at >= webhook.news_since:
                queue(webhook, news)


def _never_failing(tell: Callable[Concatenate[T, P], None]) -> Callable[Concatenate[T, P], None]:
    @wraps(tell)
    def told(subject: T, /, *args: P.args, **options: P.kwargs) -> None:
        try:
            with transaction.atomic():
                tell(subject, *args, **options)
        except Exception:
            _log.exception("The webhooks were not told of %r", subject)

    return told


@_never_failing
def of_release(release: Release) -> None:
    def compose() -> News:
        made = Message(
            "Release {number} was made from {draft}, by {who}.",
            number=release.number,
            draft=release.draft_name,
            who=_who(release.author_name),
        )
        facts = {"release": release.number, "draft": release.draft_name, "revision": release.revision}
        facts |= {"note": release.note, "sha256": release.sha256, "by": release.author_name or None}
        path = _main(release.game).url("release", release.number)
        return News("release", joined(made, _quoted(release.note)), path, facts)

    _announce(release.game, Topic.RELEASE, compose)


@_never_failing
def of_move(move: Move, scheduled: ScheduledPromotion | None = None) -> None:
    """Designers switch a following channel among drafts all day, which is no news."""
    channel, release = move.channel, move.release
    topic = Topic.ROLLBACK if move.kind == MoveKind.ROLLBACK else Topic.PROMOTION

    def compose() -> News:
        said = {"channel": channel.name, "who": _who(move.author_name), "number": release and release.number}
        said["time"] = by_games_clock(channel.game, move.created_at.replace(second=0, microsecond=0))
        if release is None:
            text = Message(
                "{channel} was rolled back to the draft {draft} at {time}, by {who}.", draft=move.draft_name, **said
            )
        elif topic == Topic.ROLLBACK:
            text = Message("{channel} was rolled back to release {number} at {time}, by {who}.", **said)
        elif scheduled:
            text = Message("Release {number} was promoted to {channel} at {time}, as scheduled by {who}.", **said)
        else:
            text = Message("Release {number} was promoted to {channel} at {time}, by {who}.", **said)
        facts = {"channel": channel.name, "release": said["number"], "draft": move.draft_name or None}
        facts |= {"by": move.author_name or None, "scheduled": scheduled is not None}
        note = _quoted(release.note if release else "")
        at = scheduled.due_at if scheduled else move.created_at
        return News(topic.value, joined(text, note), _channels(channel), facts, at)

    if move.kind != MoveKind.FOLLOW:
        _announce(channel.game, topic, compose)


@_never_failing
def of_scheduling(scheduled: ScheduledPromotion) -> None:
    """That it is scheduled, was cancelled, or could not be made."""
    channel = scheduled.channel

    def compose() -> News:
        said = {"number": scheduled.release.number, "channel": channel.name}
        said["time"] = by_games_clock(channel.game, scheduled.due_at)
        by = scheduled.cancelled_by if scheduled.state == PromotionState.CANCELLED else scheduled.author_name
        said["who"] = _who(by)
        kind, at = "promotion.failed", scheduled.due_at
        match scheduled.state:
            case PromotionState.WAITING:
                kind, at = "promotion.scheduled", timezone.now()
                text = Message(
                    "Release {number} will be promoted to {channel} at {time}, as scheduled by {who}.", **said
                )
            case PromotionState.CANCELLED:
                kind, at = "promotion.cancelled", timezone.now()
                text = Message(
                    "The promotion of release {number} to {channel} at {time} was cancelled by {who}.", **said
                )
            case PromotionState.NO_ROLE:
                text = Message(
                    "Release {number} was not promoted to {channel} at {time}: {who} is no longer a publisher.", **said
                )
            case _:
                text = Message(
                    "Release {number} was not promoted to {channel} at {time}: players would lose something.",
                    **said,
                )
        facts = {"channel": channel.name, "release": said["number"], "by": by or None}
        facts["due_at"] = iso_moment(scheduled.due_at)
        return News(kind, text, _channels(channel), facts, at)

    _announce(channel.game, Topic.PROMOTION, compose)


@_never_failing
def of_request(asked: ApprovalRequest) -> None:
    draft = asked.draft

    def compose() -> News:
        text = Message(
            "{who} asks for approval of revision {revision} of {draft}.",
            who=_who(asked.author_name),
            revision=asked.revision,
            draft=draft.name,
        )
        facts = {"draft": draft.name, "revision": asked.revision, "by": asked.author_name or None}
        return News("approval.requested", text, draft.url("review"), facts)

    _announce(draft.game, Topic.APPROVAL, compose)


@_never_failing
def of_holding_back(channel: Channel, draft: Draft, good: int, errors: list[Message], since: datetime) -> None:
    """Once for each revision that the channel is stuck at."""

    def compose() -> News:
        held = Plural(
            "{channel} is held back: {draft} has {count:,} error.",
            "{channel} is held back: {draft} has {count:,} errors.",
            count=len(errors),
            channel=channel.name,
            draft=draft.name,
        )
        facts = {"channel": channel.name, "draft": draft.name, "revision": good or None, "errors": len(errors)}
        occasion = f"held back {channel.pk} {draft.pk} {good}"
        return News("held_back", joined(held, errors[0]), f"{draft.url('overview')}#errors", facts, since, occasion)

    _announce(channel.game, Topic.HELD_BACK, compose)


def _who(name: str) -> Wording:
    return name or Message("the command line")


def _quoted(note: str) -> str:
    return f"“{excerpt(note, _LONGEST_QUOTE)}”" if note else ""


def _main(game: Game) -> Draft:
    return Draft(game=game, name=MAIN_DRAFT)


def _channels(channel: Channel) -> str:
    return _main(channel.game).url("channels")
