from django.http import HttpResponse
from django.urls import path

from shop.models import Draft
from shop.views.base import Request, draft_view, render_page


@draft_view
def table_page(request: Request, draft: Draft, table: str) -> HttpResponse:
    return render_page(request, draft, "shop/draft.html", {})


urlpatterns = [path("tables/<str:table>/", table_page, name="table")]
