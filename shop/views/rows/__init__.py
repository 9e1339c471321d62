"""A row's own page, built once for every table."""

from django.urls import path

from shop.views.rows import dependents, page

urlpatterns = [
    path("tables/<str:table>/row/<str:uid>/", page.row_page, name="row"),
    path("tables/<str:table>/dependents/<str:uid>/", dependents.dependents_page, name="dependents"),
    path("tables/<str:table>/referred/", page.referred_row, name="referred_row"),
]
