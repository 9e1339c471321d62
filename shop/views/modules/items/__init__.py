"""The suggestions wherever an item is named, and the own tables that supply items."""

from django.urls import path

from economy.modules.items import MODULE
from economy.modules.items.definitions import CUSTOM_CATEGORIES, CUSTOM_COLUMNS, CUSTOM_RARITIES
from economy.modules.items.sources import ITEM_SOURCES
from economy.modules.items.tables import ITEMS
from economy.text.messages import Message
from shop.pages import TABLE_DESIGN, Insert, Pages, Section, Tool
from shop.views.modules.items import picker, sources, supplied

PAGES = Pages(
    MODULE,
    routes=[
        path("items/suggestions/", picker.item_suggestions, name="item_suggestions"),
        path("items/sources/", sources.sources_page, name="item_sources"),
    ],
    sections=[
        Section(MODULE.title, tables=[ITEMS, CUSTOM_CATEGORIES, CUSTOM_RARITIES]),
        Section(MODULE.title, [Tool(Message("Item sources"), "item_sources", stands_for=ITEM_SOURCES)]),
        Section(TABLE_DESIGN, tables=[CUSTOM_COLUMNS]),
    ],
    inserts={
        "row": Insert("shop/modules/items/counterpart.html", supplied.counterpart),
        "own-table-tabs": Insert("shop/modules/items/tab.html"),
    },
    ties=supplied.ties,
    timed=False,
)
