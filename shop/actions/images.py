"""Storing images, and putting them in cells."""

from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from economy.changes import Edit
from economy.text.messages import Message
from shop.actions.edit import apply_edits
from shop.actions.guards import refusal
from shop.actions.permissions import Author, require_editor
from shop.images.shrinking import Shrunk
from shop.images.stored import images_among
from shop.models import ChangeSet, Door, Draft, StoredImage

_PREVIEW_LASTS = timedelta(days=1)


@transaction.atomic
def store_for_preview(draft: Draft, images: Iterable[Shrunk], *, author: Author) -> None:
    """They go again after a day, unless `apply_images` keeps them."""
    require_editor(author, draft)
    now, by_path = timezone.now(), {image.path: image for image in images}
    StoredImage.objects.filter(game=draft.game, previewed_at__lt=now - _PREVIEW_LASTS).only("pk").delete()
    for batch in images_among(draft.game_id, by_path):
        batch.exclude(previewed_at=None).update(previewed_at=now)
    records = (
        StoredImage(game=draft.game, path=path, previewed_at=now, thumbnail=image.thumbnail, content=image.content)
        for path, image in sorted(by_path.items())
    )
    StoredImage.objects.bulk_create(records, batch_size=50, ignore_conflicts=True)


def keep_images(game_id: int, paths: Collection[str]) -> int:
    """For as long as the game. Returns how many of them it has."""
    return sum(batch.update(previewed_at=None) for batch in images_among(game_id, paths))


@transaction.atomic
def apply_images(
    draft: Draft, images: Collection[str], edits: Sequence[Edit], *, author: Author, door: Door, reason: str = ""
) -> ChangeSet | None:
    """Saves the edits as one change set, and keeps the images that they name. None when no cell differs."""
    change_set = apply_edits(draft, edits, author=author, door=door, reason=reason)
    if keep_images(draft.game_id, images) < len(images):
        raise refusal(Message("These files were dropped too long ago. Drop them again."))
    return change_set
