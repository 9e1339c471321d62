"""No two user names differ only in case. A pair that an earlier version let in stays, and both can sign in."""

import unicodedata
from typing import Any

from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models.signals import pre_save
from django.dispatch import receiver

from economy.text.messages import Message


def names_like(name: str) -> dict[int, str]:
    """The user names that are `name` in any case, by their account. In Python, as SQLite folds only A to Z."""
    wanted = _folded(name)
    return {
        pk: each for pk, each in User.objects.order_by("pk").values_list("pk", "username") if _folded(each) == wanted
    }


def require_free_name(name: str, account: int | None) -> None:
    """Raises ValidationError if another account has it. An account may always keep the name that it has."""
    with transaction.atomic():
        # No index can hold this rule over the old pairs, so those who name an account queue at one row.
        list(ContentType.objects.select_for_update(no_key=True).filter(app_label="auth", model="user"))
        alike = names_like(name)
    others = [each for pk, each in alike.items() if pk != account]
    if others and (account is None or alike.get(account) != name):
        message = Message("There is an account “{name}” already. Names must differ in more than case.", name=others[0])
        raise ValidationError(str(message))


@receiver(pre_save, sender=User)
def _guard_every_door(instance: User, raw: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if not raw and (update_fields is None or "username" in update_fields):
        require_free_name(instance.username, instance.pk)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
