from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from shop.models.drafts import Game
from shop.models.internal import Internal


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    VIEWER = 1, _("Viewer")
    DESIGNER = 2, _("Designer")
    PUBLISHER = 3, _("Publisher")
    ADMIN = 4, _("Game admin")


class Membership(Internal):
    game = models.ForeignKey(Game, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta(Internal.Meta):
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_role_per_game")]

    def __str__(self) -> str:
        return f"{self.user} in {self.game}"
