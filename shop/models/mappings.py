from django.db import models

from shop.models.drafts import Game


class RememberedMapping(models.Model):
    """How a designer last corrected the reading of a file with these headers."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="mappings", db_index=False)
    table = models.CharField(max_length=50)
    headers_mark = models.CharField(max_length=64)
    corrections = models.JSONField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["game", "table", "headers_mark"], name="one_mapping_per_headers"),
        ]

    def __str__(self) -> str:
        return f"{self.table} {self.headers_mark}"
