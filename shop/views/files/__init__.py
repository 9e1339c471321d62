"""Spreadsheets in and out."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
# Outside any draft.
site_urlpatterns: list[URLPattern] = []
