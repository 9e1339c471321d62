"""The summon circle: its preview and its lab."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
