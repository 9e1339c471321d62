from django.conf import settings
from django.db import models
from django.utils.translation import gettext

from shop.models.internal import Internal


class Signed(Internal):
    """Something that somebody did. The author is None for the command line, and the name outlives the account."""

    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=150, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta(Internal.Meta):
        abstract = True
        ordering = ["-pk"]

    @property
    def signature(self) -> str:
        return self.author_name or gettext("Command line")
