from django.db import models

from shop.models.drafts import Game
from shop.models.signed import Signed

LONGEST_VIEW_NAME = 60


class SavedView(Signed):
    """A table's columns, filters, sort and chart under a name, for the whole team and in every draft."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="views", db_index=False)
    # The name of a built-in table, or the uid of an own table's definition.
    table = models.CharField(max_length=50)
    name = models.CharField(max_length=LONGEST_VIEW_NAME)
    layout = models.JSONField()
    # The grid's part of the address.
    query = models.TextField(blank=True)

    class Meta(Signed.Meta):
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["game", "table", "name"], name="view_name_once_per_table")]
