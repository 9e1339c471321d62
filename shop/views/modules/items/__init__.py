"""The suggestions wherever an item is named."""

from django.urls import path

from economy.modules.items import MODULE
from economy.modules.items.definitions import CUSTOM_CATEGORIES, CUSTOM_COLUMNS, CUSTOM_RARITIES
from shop.pages import SET_UP, Pages, Section
from shop.views.modules.items import picker

PAGES = Pages(
    MODULE,
    routes=[path("items/suggestions/", picker.item_suggestions, name="item_suggestions")],
    sections=[Section(SET_UP, tables=[CUSTOM_COLUMNS, CUSTOM_CATEGORIES, CUSTOM_RARITIES])],
)
