"""Users and groups. Roles decide what one may do in a game, so of Django's permissions only one is offered."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Permission, User
from django.forms import CheckboxSelectMultiple, ModelForm, ModelMultipleChoiceField
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop

from shop.models.accounts import require_free_name

# Django's Korean garbles these. Named here, they come into our catalogue.
_DJANGOS_OWN = (
    gettext_noop("Select %s to view"),
    gettext_noop("Change history: %s"),
    gettext_noop("Please enter a correct %(username)s and password. Note that both fields may be case-sensitive."),
)


class _MayCreateGames(ModelMultipleChoiceField[Permission]):
    def __init__(self) -> None:
        offered = Permission.objects.filter(content_type__app_label="shop", codename="add_game")
        super().__init__(offered, label=gettext("permissions"), required=False, widget=CheckboxSelectMultiple)

    def label_from_instance(self, obj: Permission) -> str:
        return gettext("May create games")


class _OnePermission(admin.ModelAdmin[Any]):
    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest | None = None, **kwargs: Any) -> Any:
        if db_field.related_model is Permission:
            return _MayCreateGames()
        assert request is not None
        # Django's two lists with filters have a label that screen readers are not allowed to read.
        return super().formfield_for_manytomany(db_field, request, widget=CheckboxSelectMultiple, **kwargs)


class _FreeName(ModelForm[User]):
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        require_free_name(name, self.instance.pk)
        return name


class _NewUserForm(_FreeName, AdminUserCreationForm[User]):
    pass


class _UserForm(_FreeName, UserChangeForm[User]):
    pass


class UserAdmin(_OnePermission, auth_admin.UserAdmin[Any]):
    add_form, form = _NewUserForm, _UserForm
    # As text, with their zone.
    readonly_fields = ("last_login", "date_joined")


class GroupAdmin(_OnePermission, auth_admin.GroupAdmin):
    pass
