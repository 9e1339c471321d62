from django.apps import apps
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from economy.changes.viewpoints import Viewpoint
from economy.tables import new_uid

MAIN_DRAFT = "main"


class Game(models.Model):
    slug = models.SlugField(_("short name"), unique=True, allow_unicode=True)
    name = models.CharField(_("name"), max_length=200)
    # Whether a second person has to approve a revision before it is released.
    needs_approval = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("game")
        verbose_name_plural = _("games")

    def __str__(self) -> str:
        return self.name

    def drafts_by_last_change(self) -> "models.QuerySet[Draft]":
        """Main, then the others from the one that was changed last. Each has the id of that as `last_change_id`."""
        changes = apps.get_model("shop", "ChangeSet").objects.filter(draft=models.OuterRef("pk"))
        drafts = self.drafts.annotate(last_change_id=models.Subquery(changes.values("pk")[:1]))
        last_first = models.F("last_change_id").desc(nulls_last=True)
        return drafts.order_by(models.Case(models.When(name=MAIN_DRAFT, then=0), default=1), last_first, "-pk")


class Draft(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="drafts", verbose_name=_("game"))
    name = models.SlugField(_("name"), allow_unicode=True)
    # The draft that it was forked from, which its pages compare it with.
    parent = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="+")
    # For a hotfix and its forks: the release that it was opened from.
    release = models.ForeignKey("Release", models.SET_NULL, null=True, editable=False, related_name="+")
    revision = models.PositiveIntegerField(_("revision"), default=0, editable=False)
    # Random for each revision. Caches go by it, because a rolled-back or restored revision number comes again.
    stamp = models.CharField(max_length=16, default=new_uid, editable=False)

    # For one request, and never stored: the time or event in its address, and the same where it applies to the page.
    chosen_viewpoint: Viewpoint | None = None
    viewpoint: Viewpoint | None = None

    class Meta:
        ordering = ["game_id", "pk"]
        constraints = [models.UniqueConstraint(fields=["game", "name"], name="draft_name_once_per_game")]
        verbose_name = _("draft")
        verbose_name_plural = _("drafts")

    def __str__(self) -> str:
        return f"{self.game.slug}/{self.name}"

    def get_absolute_url(self) -> str:
        return self.url("overview")

    def url(self, view: str, /, *args: object, **query: object) -> str:
        """The address of one of this draft's pages. Query values that are None are left out."""
        return self.url_from(self.viewpoint_address, view, *args, **query)

    def url_from(self, viewpoint: str, view: str, /, *args: object, **query: object) -> str:
        """The same at another time, as of another event or, for "", with the usual data."""
        given = {name: value for name, value in query.items() if value is not None}
        return reverse(view, args=[self.game.slug, self.name + viewpoint, *args], query=given)

    @property
    def viewpoint_address(self) -> str:
        return self.chosen_viewpoint.address if self.chosen_viewpoint else ""
