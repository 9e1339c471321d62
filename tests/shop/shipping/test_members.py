"""Adding a member never changes a role, and no two accounts differ only in case."""

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command

from shop.actions.install import install
from shop.actions.permissions import role_in
from shop.models import Role
from tests.conftest import PASSWORD

NEW_PASSWORD = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}


@pytest.fixture
def add(admin_client, draft):
    def adding(name, password=""):
        return admin_client.post(draft.url("members"), {"username": name, "password": password, "role": Role.VIEWER})

    return adding


@pytest.fixture
def old_pair(db):
    """As version 1.0.0 let them in."""
    pair = User(username="minji"), User(username="Minji")
    for user in pair:
        user.set_password(PASSWORD)
    return User.objects.bulk_create(pair)


@pytest.mark.parametrize("typed", ["publisher", "PUBLISHER"])
def test_adding_a_member_again_keeps_the_role_and_says_so(add, draft, publisher, typed):
    refused = add(typed)
    assert role_in(publisher, draft.game) == Role.PUBLISHER
    assert refused.status_code == 409
    assert "publisher is a member already, with the role “Publisher”" in refused.text


def test_the_sites_admin_is_not_called_a_viewer(add, draft):
    assert "is in every game already" in add("admin").text
    assert not draft.game.memberships.exists()


def test_an_account_is_found_in_any_case_and_not_made_twice(add, draft):
    user = User.objects.create_user("Émile")
    assert "“Émile” has an account already" in add("éMILE", PASSWORD).text
    assert add("éMILE").status_code == 302
    assert (role_in(user, draft.game), User.objects.count()) == (Role.VIEWER, 2)


def test_the_admin_neither_makes_nor_renames_to_a_taken_name(admin_client):
    User.objects.create_user("Émile")
    other = User.objects.create_user("other")
    for page, form in (("add", NEW_PASSWORD), (f"{other.pk}/change", {})):
        assert "“Émile” already" in admin_client.post(f"/admin/auth/user/{page}/", {"username": "émile", **form}).text
    assert admin_client.post(f"/admin/auth/user/{other.pk}/change/", {"username": "Other"}).status_code == 302
    assert admin_client.post("/admin/auth/user/add/", {"username": "new", **NEW_PASSWORD}).status_code == 302
    assert set(User.objects.values_list("username", flat=True)) == {"admin", "Émile", "Other", "new"}


def test_no_command_or_code_makes_such_a_name(draft):
    User.objects.create_user("ADMIN")
    with pytest.raises(CommandError, match="“ADMIN” already"):
        call_command("createsuperuser", "--noinput", "--username=Admin", "--email=a@example.com")
    with pytest.raises(ValidationError):
        User.objects.create_user("aDmin")
    assert not install([], PASSWORD).admin_created


def test_an_old_pair_still_signs_in_and_can_be_saved(client, admin_client, old_pair):
    for user in old_pair:
        assert client.post("/login/", {"username": user.username, "password": PASSWORD}).status_code == 302
        assert client.session["_auth_user_id"] == str(user.pk)
        saved = admin_client.post(f"/admin/auth/user/{user.pk}/change/", {"username": user.username, "is_active": "on"})
        assert saved.status_code == 302


def test_one_of_an_old_pair_is_added_only_by_the_exact_name(add, draft, old_pair):
    assert "Type one exactly: minji, Minji." in add("MINJI").text
    add("Minji")
    assert [role_in(user, draft.game) for user in old_pair] == [None, Role.VIEWER]
