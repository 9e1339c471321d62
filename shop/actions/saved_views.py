"""A team's named views of its tables. They say how to look at the data, so they have no history."""

from collections.abc import Mapping

from economy.text.messages import Message
from shop.actions.guards import cleaned, game_locked, refusal
from shop.actions.permissions import Author, require_role, signed_by
from shop.models import Game, Role, SavedView
from shop.models.saved_views import LONGEST_VIEW_NAME

MOST_VIEWS = 50


def save_view(
    game: Game, table: str, name: str, layout: Mapping[str, object], query: str, *, author: Author
) -> SavedView:
    """One of the same name is replaced, and keeps its address."""
    require_role(author, game, Role.DESIGNER)
    name = " ".join(cleaned(name).split())
    if not 0 < len(name) <= LONGEST_VIEW_NAME:
        raise refusal(Message("A view needs a name of at most {limit} characters.", limit=LONGEST_VIEW_NAME))
    with game_locked(game):
        if game.views.filter(table=table).exclude(name=name).count() >= MOST_VIEWS:
            raise refusal(Message("A table can have at most {limit} views. Delete one first.", limit=MOST_VIEWS))
        fields = {"layout": layout, "query": cleaned(query), **signed_by(author)}
        return game.views.update_or_create(table=table, name=name, defaults=fields)[0]


def delete_view(game: Game, number: int, *, author: Author) -> None:
    require_role(author, game, Role.DESIGNER)
    game.views.filter(pk=number).delete()
