"""Where the game's news is posted, and what came of each post. No address is ever shown."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Page
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from shop.actions import webhooks as actions
from shop.models import Draft, Post, PostState, Service, Topic
from shop.views.base import Request, draft_view
from shop.views.paging import page_of
from shop.views.shipping.base import posted_number, refusals_as_messages, refusals_into, shipping_page

_POSTS_A_PAGE = 30
# So that the page which holds a form while its sender signs in again leaves it out, as it does a password.
_ADDRESS = "address-as-password"


@sensitive_post_parameters(_ADDRESS)
@never_cache
@draft_view
def webhooks_page(request: Request, draft: Draft) -> HttpResponse:
    problems: list[object] = []
    posted = request.POST
    if request.method == "POST":
        actions.require_site_admin(request.user)
        if posted.get("service") not in Service.values:
            raise BadRequest("There is no such service")
        with refusals_into(problems):
            added = actions.add_webhook(
                draft.game,
                Service(posted["service"]),
                posted.get(_ADDRESS, ""),
                posted.getlist("topics"),
                author=request.user,
                label=posted.get("label", ""),
                language=posted.get("language", ""),
                site_url=request.build_absolute_uri("/").rstrip("/"),
            )
            messages.success(request, gettext("The webhook is added. Send it a test."))
            return redirect(f"{draft.url('webhooks')}#webhook-{added.pk}")
    posts = Post.objects.filter(webhook__game=draft.game).select_related("webhook")
    page: Page[Post] = page_of(request, posts, _POSTS_A_PAGE)
    context = {
        "problems": problems,
        "webhooks": draft.game.webhooks.all(),
        "services": Service.choices,
        "topics": Topic.choices,
        "ticked": posted.getlist("topics") if posted else Topic.values,
        "languages": settings.LANGUAGES,
        "chosen_language": posted.get("language", get_language()),
        "page": page,
        "is_sending": any(post.state == PostState.WAITING for post in page),
    }
    return shipping_page(request, draft, "shop/shipping/webhooks.html", context, "posts")


@require_POST
@draft_view
def change(request: Request, draft: Draft) -> HttpResponse:
    webhook = get_object_or_404(draft.game.webhooks, pk=posted_number(request, "webhook"))
    with refusals_as_messages(request):
        if "remove" in request.POST:
            actions.remove_webhook(webhook, author=request.user)
            messages.success(request, gettext("The webhook is removed."))
        elif "test" in request.POST:
            actions.post_a_test(webhook, author=request.user)
        elif "again" in request.POST:
            post = get_object_or_404(webhook.posts, pk=posted_number(request, "again"))
            actions.post_again(post, author=request.user)
        else:
            actions.choose_topics(webhook, request.POST.getlist("topics"), author=request.user)
            messages.success(request, gettext("Saved."))
    return redirect(draft.url("webhooks"))


urlpatterns = [
    path("webhooks/", webhooks_page, name="webhooks"),
    path("webhooks/change/", change, name="change_webhook"),
]
