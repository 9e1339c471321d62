"""Loot tables and roulettes: their odds, and the table for players."""

from django.urls import path

from shop.views.loot import page, panel, publishing

urlpatterns = [
    path("loot/", page.loot_page, name="loot"),
    path("loot/panel/", panel.loot_panel, name="loot_panel"),
    path("loot/odds.<str:kind>", publishing.download, name="loot_odds_table"),
]
