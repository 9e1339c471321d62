"""What a new installation starts with."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction

from shop.actions.samples import load_sample_with_icons
from shop.models import Game
from shop.models.accounts import names_like

ADMIN_NAME = "admin"
FIRST_SAMPLE = "academy"


@dataclass(frozen=True)
class Installed:
    loaded: list[str]
    admin_created: bool
    # Only when it was generated just now: it is stored nowhere in readable form.
    generated_password: str | None


@transaction.atomic
def install(samples: Sequence[str], admin_password: str | None) -> Installed:
    """Adds what is missing. A game or an account that exists is never touched."""
    existing = set(Game.objects.values_list("slug", flat=True))
    wanted = dict.fromkeys(samples or ([] if existing else [FIRST_SAMPLE]))
    loaded = [load_sample_with_icons(sample).game.slug for sample in wanted if sample not in existing]
    if names_like(ADMIN_NAME) or User.objects.filter(is_superuser=True).exists():
        return Installed(loaded, False, None)
    generated = None if admin_password else secrets.token_urlsafe(12)
    User.objects.create_superuser(ADMIN_NAME, password=admin_password or generated)
    return Installed(loaded, True, generated)
