"""Failed sign-ins. Deleting a row unlocks that account."""

from axes.models import AccessAttempt
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy, gettext_noop

SECTION = gettext_lazy("Sign-in lockouts")
# django-axes has no Korean. Named here, its labels come into our catalogue.
_LABELS = (
    gettext_noop("access attempt"),
    gettext_noop("access attempts"),
    gettext_noop("IP Address"),
    gettext_noop("Failed Logins"),
    gettext_noop("Attempt Time"),
)


class LockoutAdmin(admin.ModelAdmin[AccessAttempt]):
    list_display = fields = ("username", "ip_address", "failures_since_start", "attempt_time")
    search_fields = ("username",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: AccessAttempt | None = None) -> bool:
        return False
