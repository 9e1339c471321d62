"""The merchant's shelves, and loops of trades."""

from django.urls import path

from economy.modules.merchant import MODULE
from economy.text.messages import Message
from shop.pages import Pages, Section, Tool
from shop.views.modules.merchant import page

PAGES = Pages(
    MODULE,
    routes=[path("merchant/", page.merchant_page, name="merchant")],
    sections=[Section(MODULE.title, [Tool(Message("Shelves and loops"), "merchant")])],
)
