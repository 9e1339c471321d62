from django.db import models

from shop.models.drafts import Game
from shop.models.internal import Internal


class RememberedMapping(Internal):
    """How a designer last corrected the reading of a file with these headers."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="mappings", db_index=False)
    table = models.CharField(max_length=50)
    headers_mark = models.CharField(max_length=64)
    corrections = models.JSONField()

    class Meta(Internal.Meta):
        constraints = [
            models.UniqueConstraint(fields=["game", "table", "headers_mark"], name="one_mapping_per_headers"),
        ]
