"""The read-only tokens with which a server fetches one channel."""

import secrets
from datetime import datetime, timedelta
from hashlib import sha256

from django.utils import timezone

from config.background import write_later
from economy.text.messages import excerpt
from shop.actions.guards import cleaned
from shop.actions.permissions import Author, require_role, signed_by
from shop.models import Channel, ChannelToken, Role

# So that a leaked one is recognised, by people and by secret scanners.
_PREFIX = "shopsmith_"
_USE_NOTED_EVERY = timedelta(seconds=10)


def digest_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def issue_token(channel: Channel, *, author: Author, label: str = "", for_client: bool = False) -> str:
    """The only time that the token can be read."""
    require_role(author, channel.game, Role.PUBLISHER)
    token = _PREFIX + secrets.token_urlsafe(32)
    label = excerpt(cleaned(label), 100)
    channel.tokens.create(
        label=label, digest=digest_of(token), ending=token[-4:], for_client=for_client, **signed_by(author)
    )
    return token


def revoke_token(token: ChannelToken, *, author: Author) -> None:
    require_role(author, token.channel.game, Role.PUBLISHER)
    ChannelToken.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now())


def note_use(token_id: int, last_noted: datetime | None) -> None:
    now = timezone.now()
    if last_noted is None or now - last_noted > _USE_NOTED_EVERY:
        write_later((ChannelToken, token_id), lambda: ChannelToken.objects.filter(pk=token_id).update(last_used_at=now))
