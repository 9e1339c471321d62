"""Who may do what. An author of None is the command line, whose user can read the database anyway."""

from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from shop.models import Draft, Game, Membership, Role

Author = User | None


def username_of(author: Author) -> str:
    return author.get_username() if author else ""


def signed_by(author: Author) -> dict[str, Any]:
    """The fields that say who made a record."""
    return {"author": author, "author_name": username_of(author)}


def role_in(author: Author, game: Game) -> Role | None:
    """None for an outsider. The command line and the site's superusers are admins of every game."""
    if author is not None and not author.is_active:
        return None
    if author is None or author.is_superuser:
        return Role.ADMIN
    role = Membership.objects.filter(game=game, user=author).values_list("role", flat=True).first()
    return Role(role) if role else None


def has_role(author: Author, game: Game, least: Role) -> bool:
    return (role_in(author, game) or 0) >= least


def require_role(author: Author, game: Game, least: Role) -> None:
    if not has_role(author, game, least):
        message = gettext("This needs the role “%(role)s” in %(game)s. An admin of the game can give it to you.")
        raise PermissionDenied(message % {"role": least.label, "game": game.name})


def visible_games(author: Author) -> QuerySet[Game]:
    if author is not None and not author.is_active:
        return Game.objects.none()
    return (
        Game.objects.all() if author is None or author.is_superuser else Game.objects.filter(memberships__user=author)
    )


def visible_drafts(author: Author) -> QuerySet[Draft]:
    return Draft.objects.filter(game__in=visible_games(author)).select_related("game")


def may_edit(author: Author, draft: Draft) -> bool:
    return has_role(author, draft.game, Role.DESIGNER)


def editors_of(game: Game) -> QuerySet[User]:
    designers = game.memberships.filter(role__gte=Role.DESIGNER).values("user")
    return User.objects.filter(Q(is_superuser=True) | Q(pk__in=designers), is_active=True)


def require_editor(author: Author, draft: Draft) -> None:
    require_role(author, draft.game, Role.DESIGNER)


def may_create_games(author: Author) -> bool:
    return author is None or author.has_perm("shop.add_game")


def require_game_creator(author: Author) -> None:
    if not may_create_games(author):
        raise PermissionDenied(gettext("You may not create games."))
