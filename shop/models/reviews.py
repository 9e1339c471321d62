from django.db import models

from shop.models.drafts import Draft
from shop.models.signed import Signed


class Comment(Signed):
    """On the draft or, with a table, on one row or cell of it."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="comments")
    revision = models.PositiveIntegerField()
    text = models.TextField()
    table = models.CharField(max_length=50, blank=True)
    uid = models.CharField(max_length=32, blank=True)
    column = models.TextField(blank=True)
    # The row's key when the comment was written, for when the row is gone.
    key = models.TextField(blank=True)

    class Meta(Signed.Meta):
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Approval(Signed):
    """Of one revision: any further edit needs another."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="approvals")
    revision = models.PositiveIntegerField()

    class Meta(Signed.Meta):
        constraints = [models.UniqueConstraint(fields=["draft", "revision", "author"], name="one_approval_each")]

    def __str__(self) -> str:
        return f"r{self.revision} by {self.signature}"


class ApprovalRequest(Signed):
    """Of one revision, as an approval is."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="approval_requests")
    revision = models.PositiveIntegerField()

    class Meta(Signed.Meta):
        constraints = [models.UniqueConstraint(fields=["draft", "revision"], name="one_request_per_revision")]

    def __str__(self) -> str:
        return f"r{self.revision} by {self.signature}"
