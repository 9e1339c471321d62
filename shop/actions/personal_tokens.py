"""The tokens with which a script acts as a person."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from config.background import write_later
from economy.text.messages import Message, excerpt
from shop.actions.guards import cleaned, refusal
from shop.actions.tokens import digest_of
from shop.models import PersonalToken

PREFIX = "shopsmith_personal_"
# For one person. docs/scripts.md states it.
_MOST_TOKENS = 20
_USE_NOTED_EVERY = timedelta(minutes=1)


def issue_personal_token(owner: User, label: str = "") -> str:
    """The only time that the token can be read."""
    if owner.personal_tokens.filter(revoked_at=None).count() >= _MOST_TOKENS:
        raise refusal(Message("You have {most} tokens, which is the most. Revoke one first.", most=_MOST_TOKENS))
    token = PREFIX + secrets.token_urlsafe(32)
    owner.personal_tokens.create(label=excerpt(cleaned(label), 100), digest=digest_of(token), ending=token[-4:])
    return token


def revoke_personal_token(token: PersonalToken, *, author: User) -> None:
    if token.owner_id != author.pk and not author.is_superuser:
        raise PermissionDenied
    PersonalToken.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now())


def note_personal_use(token: PersonalToken) -> None:
    now, stored = timezone.now(), PersonalToken.objects.filter(pk=token.pk)
    if token.last_used_at is None or now - token.last_used_at > _USE_NOTED_EVERY:
        write_later((PersonalToken, token.pk), lambda: stored.update(last_used_at=now))
