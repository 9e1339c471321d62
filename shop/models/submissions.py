from django.conf import settings
from django.db import models

from shop.models.internal import Internal


class LastSubmission(Internal):
    """The form that a person sent last, by which a repeat of it is known."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64)
    # Empty while the form is being worked on.
    led_to = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.digest
