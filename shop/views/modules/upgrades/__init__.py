"""The curves of upgrade tracks."""

from django.urls import path

from economy.modules.upgrades import MODULE
from economy.modules.upgrades.tables import UPGRADE_COSTS, UPGRADE_LEVELS
from economy.text.messages import Message
from shop.pages import Insert, Pages, Section, Tool
from shop.views.modules.upgrades import level_card, page

PAGES = Pages(
    MODULE,
    routes=[
        path("upgrades/", page.upgrades_page, name="upgrades"),
        path("upgrades/level/", level_card.level_card, name="level_card"),
        path("upgrades/panel/", page.upgrades_panel, name="upgrades_panel"),
    ],
    sections=[Section(MODULE.title, [Tool(Message("Curves"), "upgrades")])],
    panels={"upgrades_panel": MODULE.tables},
    inserts={
        f"row-of-{table.name}": Insert("shop/modules/upgrades/level_link.html")
        for table in (UPGRADE_LEVELS, UPGRADE_COSTS)
    },
)
