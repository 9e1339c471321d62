"""Who may do what. An author of None is the command line, whose user can read the database anyway."""

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext

from shop.models import Draft

Author = User | None


def may_edit(author: Author, draft: Draft) -> bool:
    return author is None or author.has_perm("shop.change_draft")


def require_editor(author: Author, draft: Draft) -> None:
    if not may_edit(author, draft):
        raise PermissionDenied(gettext("You may look at this draft, but not change it."))


def may_create_games(author: Author) -> bool:
    return author is None or author.has_perm("shop.add_game")


def require_game_creator(author: Author) -> None:
    if not may_create_games(author):
        raise PermissionDenied(gettext("You may not create games."))
