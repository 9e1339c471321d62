from django.db import models
from django.utils.translation import gettext_lazy as _

from shop.models.channels import Channel
from shop.models.releases import Release
from shop.models.signed import Signed


class PromotionState(models.TextChoices):
    WAITING = "waiting", _("Scheduled")
    MADE = "made", _("Promoted")
    CANCELLED = "cancelled", _("Cancelled")
    # Not made when its time came, for one of these reasons.
    NO_ROLE = "no_role", _("Not made: its author is no longer a publisher")
    NEW_LOSSES = "new_losses", _("Not made: players would lose something that nobody had accepted")


class ScheduledPromotion(Signed):
    """A promotion for later. Once it is made, the channel's log has a move for it."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="scheduled")
    release = models.ForeignKey(Release, models.RESTRICT, related_name="+")
    due_at = models.DateTimeField()
    # The release that it was expected to replace, and the names of the losses for players that its author saw then.
    replaces = models.ForeignKey(Release, models.RESTRICT, null=True, related_name="+")
    losses = models.JSONField(default=list)
    # The command line's --force, which accepts losses unseen.
    forced = models.BooleanField(default=False)
    state = models.CharField(max_length=20, choices=PromotionState, default=PromotionState.WAITING)
    settled_at = models.DateTimeField(null=True)
    cancelled_by = models.CharField(max_length=150, blank=True)

    class Meta(Signed.Meta):
        ordering = ["due_at", "pk"]
        indexes = [models.Index(fields=["state", "due_at"], name="promotions_by_time")]

    def __str__(self) -> str:
        return f"{self.channel} ← #{self.release.number}"


def waiting_promotions() -> models.QuerySet[ScheduledPromotion]:
    """Of every game, the next one first."""
    waiting = ScheduledPromotion.objects.filter(state=PromotionState.WAITING)
    return waiting.select_related("channel", "release").defer("release__archive", "release__warnings")
