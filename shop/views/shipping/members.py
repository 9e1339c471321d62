"""The game's members and their roles."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils.translation import gettext
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from shop.actions import members as actions
from shop.models import Draft, Role
from shop.views.base import Request, draft_view
from shop.views.paging import page_of
from shop.views.shipping.base import posted_number, refusals_as_messages, refusals_into, shipping_page

_MEMBERS_A_PAGE = 50


@sensitive_post_parameters("password")
@draft_view
def members_page(request: Request, draft: Draft) -> HttpResponse:
    problems: list[object] = []
    if request.method == "POST":
        with refusals_into(problems):
            name, password = request.POST.get("username", ""), request.POST.get("password", "")
            role = _role(request)
            user = actions.add_member(draft.game, name, role, author=request.user, password=password)
            notice = gettext("%(name)s is a member now, with the role “%(role)s”.")
            messages.success(request, notice % {"name": user.username, "role": role.label})
            return redirect(draft.url("members"))
    members = draft.game.memberships.filter(user__is_superuser=False).select_related("user")
    context = {
        "problems": problems,
        "roles": Role.choices,
        "members": page_of(request, members.order_by("-role", Lower("user__username")), _MEMBERS_A_PAGE),
        "superusers": User.objects.filter(is_superuser=True, is_active=True).order_by("pk"),
    }
    return shipping_page(request, draft, "shop/shipping/members.html", context)


@require_POST
@draft_view
def change_role(request: Request, draft: Draft) -> HttpResponse:
    user = get_object_or_404(User, memberships__game=draft.game, pk=posted_number(request, "user"))
    with refusals_as_messages(request):
        actions.set_role(draft.game, user, None if "remove" in request.POST else _role(request), author=request.user)
        removed = gettext("%(user)s is no longer a member. You can add them again below.") % {"user": user.username}
        messages.success(request, removed if "remove" in request.POST else gettext("Saved."))
    return redirect(draft.url("members", page=request.GET.get("page")))


@require_POST
@draft_view
def approval_rule(request: Request, draft: Draft) -> HttpResponse:
    actions.set_needs_approval(draft.game, "needs_approval" in request.POST, author=request.user)
    messages.success(request, gettext("Saved."))
    return redirect(draft.url("members"))


def _role(request: Request) -> Role:
    if (number := posted_number(request, "role")) not in Role.values:
        raise BadRequest("There is no such role")
    return Role(number)


urlpatterns = [
    path("members/", members_page, name="members"),
    path("members/role/", change_role, name="change_role"),
    path("members/approval/", approval_rule, name="approval_rule"),
]
