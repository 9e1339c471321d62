"""Loot tables and roulettes: their odds, and the table for players."""

from django.urls import path

from economy.modules.loot import MODULE, tables
from economy.text.messages import Message
from shop.pages import Insert, Pages, Section, Tool
from shop.views.modules.loot import page, panel, publishing

PAGES = Pages(
    MODULE,
    routes=[
        path("loot/", page.loot_page, name="loot"),
        path("loot/panel/", panel.loot_panel, name="loot_panel"),
        path("loot/odds.<str:kind>", publishing.download, name="loot_odds_table"),
    ],
    sections=[Section(MODULE.title, [Tool(Message("Drop odds"), "loot")])],
    panels={"loot_panel": [tables.LOOT_ENTRIES]},
    inserts={"event-links": Insert("shop/modules/loot/event_link.html")},
)
