"""Sending the news that actions have queued, and noticing the one kind that no action makes."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from economy.checks.validation import validate
from shop.actions import news
from shop.models import Channel, Fault, Post, PostState, Topic, Webhook
from shop.serving.good_states import good_state
from shop.snapshots import snapshot_of
from shop.webhooks.sending import Outcome, send

# docs/webhooks.md states these.
_SECONDS_BEFORE_RETRY = (5, 30, 120, 600, 1800, 3600)
_STALE_AFTER = timedelta(days=1)
_KEPT_FOR = timedelta(days=30)
# Designers pass through errors all the time, as when they add a row and then its price.
HELD_BACK_AFTER = timedelta(minutes=1)
# Far longer than one try can take.
_CLAIM = timedelta(minutes=2)


def webhooks_with_posts_due() -> list[int]:
    now = timezone.now()
    due = Post.objects.filter(state=PostState.WAITING, next_try_at__lte=now)
    return list(due.exclude(webhook__claimed_until__gt=now).order_by().values_list("webhook", flat=True).distinct())


def send_posts(webhook_id: int) -> None:
    """Oldest first. New news also brings on the retries before it, so that the team reads things in order."""
    webhook, now = Webhook.objects.filter(pk=webhook_id), timezone.now()
    if not webhook.filter(Q(claimed_until=None) | Q(claimed_until__lte=now)).update(claimed_until=now + _CLAIM):
        return
    try:
        waiting = Post.objects.filter(webhook=webhook_id, state=PostState.WAITING).select_related("webhook")
        due = waiting if waiting.filter(tries=0).exists() else waiting.filter(next_try_at__lte=now)
        for post in due.order_by("pk"):
            if not webhook.update(claimed_until=timezone.now() + _CLAIM):
                break  # It was removed meanwhile.
            _try(post)
        Post.objects.filter(webhook=webhook_id, queued_at__lt=now - _KEPT_FOR).delete()
    finally:
        webhook.update(claimed_until=None)


def _try(post: Post) -> None:
    stored = Post.objects.filter(pk=post.pk)
    if timezone.now() - post.queued_at > _STALE_AFTER:
        stored.update(state=PostState.FAILED, fault=post.fault or Fault.TOO_OLD)
        return
    outcome = send(post)
    next_try_at = timezone.now() + _pause_after(post.tries, outcome)
    if outcome.fault is None:
        state = PostState.DELIVERED
    elif outcome.may_pass and next_try_at - post.queued_at < _STALE_AFTER:
        state = PostState.WAITING
    else:
        state = PostState.FAILED
    fault = outcome.fault or ""
    stored.update(state=state, tries=post.tries + 1, next_try_at=next_try_at, status=outcome.status, fault=fault)


def _pause_after(earlier_tries: int, outcome: Outcome) -> timedelta:
    usual = _SECONDS_BEFORE_RETRY[min(earlier_tries, len(_SECONDS_BEFORE_RETRY) - 1)]
    return timedelta(seconds=max(usual, min(outcome.retry_after, _SECONDS_BEFORE_RETRY[-1])))


def notice_held_back_channels() -> None:
    """Here and not in a save, which must not wait for the rules of an earlier revision."""
    games = {game for game, topics in Webhook.objects.values_list("game", "topics") if Topic.HELD_BACK in topics}
    now = timezone.now()
    for channel in Channel.objects.filter(game__in=games).exclude(draft=None).select_related("game", "draft__game"):
        draft = channel.draft
        assert draft is not None
        # Or every followed draft would be kept in memory for good.
        moved_at = channel.moves.values_list("created_at", flat=True)[:1]
        if now - max(*moved_at, *draft.change_sets.values_list("created_at", flat=True)[:1]) > _STALE_AFTER:
            continue
        good = state[0] if (state := good_state(draft)) else 0
        if first_bad := draft.change_sets.filter(revision=good + 1).first():
            since = max(*moved_at, first_bad.created_at)
            errors = [error.problem for error in validate(snapshot_of(draft)).errors]
            if errors and HELD_BACK_AFTER <= now - since < _STALE_AFTER:
                news.of_holding_back(channel, draft, good, errors, since)


def forget_old_news() -> None:
    """After a restore: the team has heard all that the backup was still to tell, or has no more use for it."""
    Post.objects.filter(state=PostState.WAITING).update(state=PostState.FAILED, fault=Fault.RESTORED, status=None)
    Webhook.objects.update(news_since=timezone.now(), claimed_until=None)
