"""Each currency's limits and uses."""

from django.urls import path

from economy.modules.currencies import MODULE
from economy.text.messages import Message
from shop.pages import Pages, Section, Tool
from shop.views.modules.currencies import page

PAGES = Pages(
    MODULE,
    routes=[path("currencies/", page.currencies_page, name="currencies")],
    sections=[Section(MODULE.title, [Tool(Message("Limits and uses"), "currencies")])],
)
