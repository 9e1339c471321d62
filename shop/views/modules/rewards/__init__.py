"""The days and totals of reward tracks."""

from django.urls import path

from economy.modules.rewards import MODULE
from economy.text.messages import Message
from shop.pages import Pages, Section, Tool
from shop.views.modules.rewards import page

PAGES = Pages(
    MODULE,
    routes=[path("rewards/", page.rewards_page, name="rewards")],
    sections=[Section(MODULE.title, [Tool(Message("Days and totals"), "rewards")])],
)
