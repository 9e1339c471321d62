from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from economy.tables import new_uid
from shop.models.drafts import Game
from shop.models.internal import Internal
from shop.models.signed import Signed


class Topic(models.TextChoices):
    RELEASE = "release", _("Releases")
    PROMOTION = "promotion", _("Promotions")
    ROLLBACK = "rollback", _("Rollbacks")
    APPROVAL = "approval", _("Requests for approval")
    HELD_BACK = "held_back", _("A channel held back by errors")


class Service(models.TextChoices):
    SLACK = "slack", "Slack"
    DISCORD = "discord", "Discord"
    PLAIN = "plain", _("Signed JSON")


class Webhook(Signed):
    """Where a game's news is posted."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="webhooks")
    label = models.CharField(max_length=100, blank=True)
    service = models.CharField(max_length=20, choices=Service)
    # Whoever has it can post there, so no page, message or log repeats any part of it.
    address = models.TextField()
    # Signs the posts of a plain webhook.
    secret = models.CharField(max_length=100, blank=True)
    topics = models.JSONField(default=list)
    language = models.CharField(max_length=10)
    # The dashboard's address as its author saw it, for links when SHOPSMITH_PUBLIC_URL is not set.
    site_url = models.TextField(blank=True)
    # What happened before is not posted. A restore moves it on.
    news_since = models.DateTimeField(default=timezone.now)
    # One process at a time posts to it. The claim lapses, in case that process dies.
    claimed_until = models.DateTimeField(null=True)

    class Meta(Signed.Meta):
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label or f"{self.get_service_display()} {self.pk}"


class PostState(models.TextChoices):
    WAITING = "waiting", _("Not sent yet")
    DELIVERED = "delivered", _("Delivered")
    FAILED = "failed", _("Not delivered")


class Fault(models.TextChoices):
    """Why the last try failed."""

    REFUSED = "refused", _("The receiver refused it.")
    REDIRECTED = "redirected", _("The address redirects, and redirects are not followed.")
    NO_HOST = "no_host", _("The address’s host name is not known.")
    CERTIFICATE = "certificate", _("No secure connection could be made. Check the receiver’s certificate.")
    TIMEOUT = "timeout", _("The receiver did not answer in time.")
    CONNECTION = "connection", _("The connection was refused or cut.")
    TOO_OLD = "too_old", _("It was over a day old before the server could send it.")
    RESTORED = "restored", _("It came from a restored backup, so it was not sent.")


class Post(Internal):
    """One piece of news for one webhook, and what came of it."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    # The same at every try, so that a receiver can tell a repeat.
    uid = models.CharField(max_length=32, default=new_uid)
    # A webhook gets one post for each.
    occasion = models.CharField(max_length=100)
    # What a plain webhook is sent. The others get its `text` and `url`.
    news = models.JSONField()
    queued_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=20, choices=PostState, default=PostState.WAITING)
    tries = models.PositiveIntegerField(default=0)
    next_try_at = models.DateTimeField(default=timezone.now)
    status = models.PositiveSmallIntegerField(null=True)
    fault = models.CharField(max_length=20, choices=Fault, blank=True)

    class Meta(Internal.Meta):
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["webhook", "occasion"], name="one_post_per_occasion")]
        indexes = [models.Index(fields=["state", "next_try_at"], name="posts_by_next_try")]

    def __str__(self) -> str:
        return str(self.news["text"])
