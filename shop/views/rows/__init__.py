"""A row's own page, built once for every table."""

from django.urls import path

from shop.views.rows import page

urlpatterns = [
    path("tables/<str:table>/row/<str:uid>/", page.row_page, name="row"),
    path("tables/<str:table>/referred/", page.referred_row, name="referred_row"),
]
