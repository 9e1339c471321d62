"""Stored images, for those who may see their game."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static

from economy.export import zipped
from economy.tables.column_types.images import IMAGE_FOLDER
from economy.tables.faces import images_in_cells
from shop.actions.permissions import visible_games
from shop.images.stored import image_files, image_response
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, attachment, draft_view


def image(request: Request, game: str, name: str, small: bool = False) -> HttpResponse:
    if (game_id := visible_games(request.user).filter(slug=game).values_list("pk", flat=True).first()) is None:
        raise Http404
    return image_response(game_id, IMAGE_FOLDER + name, small=small) or redirect(static("shop/missing-image.svg"))


@draft_view
def all_images(request: Request, draft: Draft) -> HttpResponse:
    """They go with a workbook to another game, so those for designers only are among them."""
    files = image_files(draft.game_id, images_in_cells(snapshot_of(draft)))
    return attachment(zipped(files), f"{draft.game.slug}-images.zip", "application/zip")
