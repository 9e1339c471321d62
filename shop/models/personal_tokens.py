from django.conf import settings
from django.db import models

from shop.models.internal import Internal


class PersonalToken(Internal):
    """Lets a script act as its owner. It holds no role: the owner's is looked up at each request."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="personal_tokens")
    label = models.CharField(max_length=100, blank=True)
    # As a channel's token, it is kept only as a SHA-256 and its last characters.
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    class Meta(Internal.Meta):
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"…{self.ending}"
