"""The map of how tables refer to each other."""

from django.urls import path

from shop.views.table_map import page

urlpatterns = [path("table-map/", page.map_page, name="table_map")]
