"""Idle income: whether to upgrade or to save."""

from django.urls import path

from economy.modules.earners import MODULE
from economy.text.messages import Message
from shop.pages import Insert, Pages, Section, Tool
from shop.views.modules.earners import inserts, page

PAGES = Pages(
    MODULE,
    routes=[
        path("earners/", page.earners_page, name="earners"),
        path("earners/panel/", page.earners_panel, name="earners_panel"),
    ],
    sections=[Section(Message("Idle income"), [Tool(Message("Upgrade or save"), "earners")], MODULE.tables)],
    panels={"earners_panel": MODULE.tables},
    inserts={
        "currency": Insert("shop/modules/earners/fill_times.html", inserts.fill_times),
        "upgrade-track": Insert("shop/modules/earners/cost_multipliers.html", inserts.cost_multipliers),
    },
)
