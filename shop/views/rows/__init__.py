"""A row's own page, built once for every table."""

from django.urls import path

from shop.views.rows import dependents, page

urlpatterns = [
    path("tables/<str:table>/row/<str:uid>/", page.row_page, name="row"),
    # An item's address in version 1.0.0.
    path("tables/items/item/<str:uid>/", page.row_page, {"table": "items"}),
    path("tables/<str:table>/dependents/<str:uid>/", dependents.dependents_page, name="dependents"),
    path("tables/<str:table>/referred/", page.referred_row, name="referred_row"),
]
