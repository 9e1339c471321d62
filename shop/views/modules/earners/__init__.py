"""Idle income: whether to upgrade or to save."""

from django.urls import path

from economy.modules.earners import MODULE
from economy.text.messages import Message
from shop.pages import Pages, Section, Tool
from shop.views.modules.earners import page

PAGES = Pages(
    MODULE,
    routes=[
        path("earners/", page.earners_page, name="earners"),
        path("earners/panel/", page.earners_panel, name="earners_panel"),
    ],
    sections=[Section(Message("Idle income"), [Tool(Message("Upgrade or save"), "earners")], MODULE.tables)],
    panels={"earners_panel": MODULE.tables},
)
