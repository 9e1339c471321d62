"""A person's tokens for the API for scripts, with a first request to copy."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path, reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from shop.actions.permissions import role_in
from shop.actions.personal_tokens import issue_personal_token, revoke_personal_token
from shop.models import Draft, PersonalToken
from shop.views.base import Request, draft_view
from shop.views.paging import page_of
from shop.views.shipping.base import posted_number, refusals_into, shipping_page

_TOKENS_A_PAGE = 30


@never_cache
@draft_view
def tokens_page(request: Request, draft: Draft) -> HttpResponse:
    problems: list[object] = []
    new_token = None
    if "label" in request.POST:
        with refusals_into(problems):
            new_token = issue_personal_token(request.user, request.POST["label"])
    in_use = PersonalToken.objects.filter(revoked_at=None).select_related("owner")
    others = in_use.exclude(owner=request.user) if request.user.is_superuser else in_use.none()
    context: dict[str, object] = {
        "problems": problems,
        "new_token": new_token,
        "tokens": in_use.filter(owner=request.user),
        "page": page_of(request, others, _TOKENS_A_PAGE),
        "role": role_in(request.user, draft.game),
        "first_request": request.build_absolute_uri(reverse("api:schema", args=[draft.game.slug, draft.name])),
    }
    return shipping_page(request, draft, "shop/personal_tokens.html", context)


@require_POST
@draft_view
def revoke(request: Request, draft: Draft) -> HttpResponse:
    token = get_object_or_404(PersonalToken, pk=posted_number(request, "token"))
    revoke_personal_token(token, author=request.user)
    messages.success(request, gettext("The token is revoked."))
    return redirect(draft.url("personal_tokens"))


urlpatterns = [
    path("scripts/", tokens_page, name="personal_tokens"),
    path("scripts/revoke/", revoke, name="revoke_personal_token"),
]
