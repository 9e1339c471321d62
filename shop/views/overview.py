from django.http import HttpResponse
from django.urls import path

from shop.models import Draft
from shop.views.base import Request, draft_view, render_page


@draft_view
def overview(request: Request, draft: Draft) -> HttpResponse:
    return render_page(request, draft, "shop/draft.html", {})


urlpatterns = [path("", overview, name="overview")]
