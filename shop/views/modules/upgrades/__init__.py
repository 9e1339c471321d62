"""The curves of upgrade tracks."""

from django.urls import path

from economy.modules.upgrades import MODULE
from economy.text.messages import Message
from shop.pages import Pages, Section, Tool
from shop.views.modules.upgrades import page

PAGES = Pages(
    MODULE,
    routes=[
        path("upgrades/", page.upgrades_page, name="upgrades"),
        path("upgrades/panel/", page.upgrades_panel, name="upgrades_panel"),
    ],
    sections=[Section(MODULE.title, [Tool(Message("Curves"), "upgrades")])],
    panels={"upgrades_panel": MODULE.tables},
)
