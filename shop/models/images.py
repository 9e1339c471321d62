from django.db import models

from shop.models.drafts import Game
from shop.models.internal import Internal


class StoredImage(Internal):
    """Once for each game, whichever drafts, revisions and releases name it. So it stays as long as the game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="images", db_index=False)
    # What a cell holds: the hash of `content`, as a path.
    path = models.CharField(max_length=50)
    # Set while it has only been in a preview. Such an image is deleted after a day.
    previewed_at = models.DateTimeField(null=True)
    thumbnail = models.BinaryField()
    content = models.BinaryField()

    class Meta(Internal.Meta):
        constraints = [models.UniqueConstraint(fields=["game", "path"], name="image_once_per_game")]
