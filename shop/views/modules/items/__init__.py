"""The suggestions wherever an item is named, and the own tables that supply items."""

from django.urls import path

from economy.modules.items import MODULE
from economy.modules.items.definitions import CUSTOM_CATEGORIES, CUSTOM_COLUMNS, CUSTOM_RARITIES
from economy.text.messages import Message
from shop.pages import SET_UP, Pages, Section, Tool
from shop.views.modules.items import picker, sources

PAGES = Pages(
    MODULE,
    routes=[
        path("items/suggestions/", picker.item_suggestions, name="item_suggestions"),
        path("items/sources/", sources.sources_page, name="item_sources"),
    ],
    sections=[
        Section(
            SET_UP,
            [Tool(Message("Item sources"), "item_sources")],
            tables=[CUSTOM_COLUMNS, CUSTOM_CATEGORIES, CUSTOM_RARITIES],
        )
    ],
)
