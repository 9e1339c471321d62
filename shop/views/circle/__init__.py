"""The summon circle: its preview and its lab."""

from django.urls import path

from shop.views.circle import preview

urlpatterns = [path("circle/", preview.preview_page, name="circle")]
