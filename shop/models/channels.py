from django.db import models
from django.utils.translation import gettext_lazy as _

from shop.models.drafts import Draft, Game
from shop.models.internal import Internal
from shop.models.releases import Release
from shop.models.signed import Signed

STAGING = "staging"
PRODUCTION = "production"


class Channel(Internal):
    """Follows a draft, is pinned to a release, or serves nothing yet."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="channels")
    name = models.SlugField(_("name"))
    draft = models.ForeignKey(Draft, models.RESTRICT, null=True, related_name="followers")
    release = models.ForeignKey(Release, models.RESTRICT, null=True, related_name="channels")

    class Meta(Internal.Meta):
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "name"], name="channel_name_once_per_game"),
            models.CheckConstraint(
                condition=models.Q(draft=None) | models.Q(release=None), name="channel_follows_or_is_pinned"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def serves_nothing(self) -> bool:
        return self.draft_id is None and self.release_id is None

    @property
    def built_in(self) -> bool:
        return self.name in (STAGING, PRODUCTION)


class MoveKind(models.TextChoices):
    PROMOTE = "promote", _("Promoted")
    FOLLOW = "follow", _("Set to follow")
    ROLLBACK = "rollback", _("Rolled back")


class Move(Signed):
    """One line of a channel's log: what it was pointed at."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="moves")
    kind = models.CharField(max_length=20, choices=MoveKind)
    release = models.ForeignKey(Release, models.RESTRICT, null=True, related_name="+")
    draft = models.ForeignKey(Draft, models.SET_NULL, null=True, related_name="+")
    draft_name = models.CharField(max_length=50, blank=True)
    # Where a rollback leads from here. Rollbacks walk back through the log instead of swinging between two.
    back_to = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    # How many losses for players its author said yes to.
    losses = models.PositiveIntegerField(default=0)


class ChannelToken(Signed):
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=100, blank=True)
    # The token is 256 random bits, so a plain SHA-256 cannot be searched back.
    digest = models.CharField(max_length=64, unique=True)
    # Its last characters, to tell which one a server holds.
    ending = models.CharField(max_length=4)
    # It then gets nothing that is server-only.
    for_client = models.BooleanField(default=False)
    last_used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"…{self.ending}"


class GoodState(Internal):
    """Where a search for a draft's last revision without errors ended, so that the next one can skip that far."""

    draft = models.OneToOneField(Draft, models.CASCADE, primary_key=True, related_name="good_state")
    # No revision after `revision` and up to this one is free of errors.
    checked_revision = models.IntegerField(default=-1)
    # None while the draft has never been free of errors.
    revision = models.PositiveIntegerField(null=True)
