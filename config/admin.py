from typing import Any

from django.contrib import admin
from django.contrib.admin import apps
from django.http import HttpRequest
from django.utils.translation import gettext_lazy


class MembersAdminSite(admin.AdminSite):
    """Open to everyone who can sign in. What they find there follows from their roles, not from a staff flag."""

    site_header = site_title = "shopsmith"
    index_title = gettext_lazy("Admin")

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    @property
    def login_form(self) -> Any:  # type: ignore[override]
        # This module is imported before the models are.
        from django.contrib.auth.forms import AuthenticationForm

        return AuthenticationForm


class MembersAdminConfig(apps.AdminConfig):
    default_site = "config.admin.MembersAdminSite"
