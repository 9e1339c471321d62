"""A stored image, for those who may see its game."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static

from economy.tables.column_types.images import IMAGE_FOLDER
from shop.actions.permissions import visible_games
from shop.images.stored import image_response
from shop.views.base import Request


def image(request: Request, game: str, name: str, small: bool = False) -> HttpResponse:
    if (game_id := visible_games(request.user).filter(slug=game).values_list("pk", flat=True).first()) is None:
        raise Http404
    return image_response(game_id, IMAGE_FOLDER + name, small=small) or redirect(static("shop/missing-image.svg"))
