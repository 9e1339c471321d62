"""A game's webhooks. They make the server call an address, so only the site's administrator sets them."""

from collections.abc import Collection
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.translation import gettext

from economy.text.messages import Message, excerpt
from shop.actions import news
from shop.actions.guards import cleaned, game_locked, refusal
from shop.actions.permissions import Author, signed_by
from shop.models import MAIN_DRAFT, Draft, Game, Post, PostState, Service, Topic, Webhook
from shop.webhooks.bodies import new_secret

# docs/webhooks.md states them.
_MOST_WEBHOOKS = 10
_LONGEST_ADDRESS = 2000


def require_site_admin(author: Author) -> None:
    if author is not None and not (author.is_active and author.is_superuser):
        raise PermissionDenied(gettext("Only the site’s administrator can change webhooks."))


def add_webhook(
    game: Game,
    service: Service,
    address: str,
    topics: Collection[str],
    *,
    author: Author,
    label: str = "",
    language: str = settings.LANGUAGE_CODE,
    site_url: str = "",
) -> Webhook:
    require_site_admin(author)
    address = _checked_address(address)
    if language not in dict(settings.LANGUAGES):
        raise refusal(Message("Choose the language of the posts."))
    with game_locked(game):
        if game.webhooks.filter(address=address).exists():
            raise refusal(Message("This game posts to that address already."))
        if game.webhooks.count() >= _MOST_WEBHOOKS:
            raise refusal(Message("A game can have at most {most} webhooks. Remove one first.", most=_MOST_WEBHOOKS))
        return game.webhooks.create(
            label=excerpt(cleaned(label), 100),
            service=service,
            address=address,
            secret=new_secret() if service == Service.PLAIN else "",
            topics=_checked_topics(topics),
            language=language,
            site_url=site_url,
            news_since=timezone.now(),
            **signed_by(author),
        )


def choose_topics(webhook: Webhook, topics: Collection[str], *, author: Author) -> None:
    require_site_admin(author)
    Webhook.objects.filter(pk=webhook.pk).update(topics=_checked_topics(topics))


def remove_webhook(webhook: Webhook, *, author: Author) -> None:
    require_site_admin(author)
    with game_locked(webhook.game):
        webhook.delete()


def post_a_test(webhook: Webhook, *, author: Author) -> None:
    require_site_admin(author)
    path = Draft(game=webhook.game, name=MAIN_DRAFT).url("webhooks")
    with game_locked(webhook.game):
        if webhook.game.webhooks.filter(pk=webhook.pk).exists():
            news.queue(webhook, news.News("test", Message("This is a test. News of the game will arrive here."), path))


def post_again(post: Post, *, author: Author) -> None:
    require_site_admin(author)
    now = timezone.now()
    failed = Post.objects.filter(pk=post.pk, state=PostState.FAILED)
    failed.update(state=PostState.WAITING, queued_at=now, next_try_at=now, tries=0, status=None, fault="")


def _checked_topics(topics: Collection[str]) -> list[str]:
    if not (known := [topic for topic in Topic.values if topic in topics]):
        raise refusal(Message("Tick at least one kind of news."))
    return known


def _checked_address(typed: str) -> str:
    """No message quotes it."""
    address = typed.strip()
    if len(address) > _LONGEST_ADDRESS:
        raise refusal(Message("The address is over {most:,} characters long.", most=_LONGEST_ADDRESS))
    if not (address.isascii() and address.isprintable()) or " " in address:
        raise refusal(Message("The address holds a space or a character that no address has. Copy it again."))
    try:
        parts = urlsplit(address)
        is_whole = parts.scheme in ("http", "https") and (parts.hostname or "").encode("idna") and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole:
        raise refusal(Message("The address must look like https://example.com/path."))
    if parts.username is not None:
        raise refusal(Message("The address cannot hold a user name or password before its host."))
    return address
