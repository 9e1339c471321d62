from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import set_urlconf
from django.utils.translation import gettext

from shop.admin.drafts import asked_draft, user_of
from shop.models import Game


class GameAdmin(admin.ModelAdmin[Game]):
    """Renaming and deleting whole games, for superusers."""

    list_display = ["name", "slug"]
    fields = ["name", "slug"]
    actions = None

    def _is_superuser(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return user_of(request).is_superuser

    has_module_permission = has_view_permission = _is_superuser
    has_add_permission = has_change_permission = has_delete_permission = _is_superuser

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return redirect("new_game")

    def delete_model(self, request: HttpRequest, obj: Game) -> None:
        if (draft := asked_draft(request)) and draft.game == obj:
            set_urlconf(None)  # The draft's addresses go with it. See config.admin.
        super().delete_model(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every row and change of the game."""
        warning = gettext("%(game)s, with all of its drafts, history and releases. This cannot be undone.")
        return [warning % {"game": game.name} for game in objs], {}, set(), []
