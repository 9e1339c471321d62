import re
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin import apps as admin_apps
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

_ROW_NUMBER = re.compile("[0-9]{1,18}")


class MembersAdminSite(admin.AdminSite):
    """Open to everyone who can sign in. What they find there follows from their roles, not from a staff flag."""

    site_header = site_title = "shopsmith"
    index_title = gettext_lazy("Admin")

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            # Django hands the ticked rows to the database as they come.
            if not all(map(_ROW_NUMBER.fullmatch, request.POST.getlist("_selected_action"))):
                raise BadRequest("The selection must be rows' numbers.")
            return view(request, *args, **kwargs)

        return super().admin_view(checked, cacheable)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        for model in (model for app in apps for model in app["models"]):
            if link_query := getattr(self.get_model_admin(model["model"]), "link_query", None):
                model |= {link: model[link] + link_query(request) for link in ("admin_url", "add_url") if model[link]}
        return sorted(apps, key=lambda app: app["app_label"] != "shop")

    @property
    def login_form(self) -> Any:  # type: ignore[override]
        # This module is imported before the models are.
        from django.contrib.auth.forms import AuthenticationForm

        return AuthenticationForm


class MembersAdminConfig(admin_apps.AdminConfig):
    default_site = "config.admin.MembersAdminSite"
