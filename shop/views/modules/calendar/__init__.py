"""The calendar of events, and the choice of a time or an event at the top of every page."""

from django.urls import path

from economy.modules.calendar import MODULE
from economy.modules.calendar.cell_notes import limits_in
from economy.modules.calendar.viewpoints import read_viewpoint
from economy.text.messages import Message
from shop.pages import Insert, Pages, Section, Tool
from shop.views.modules.calendar import cells, page, picker, times

_TEMPLATES = "shop/modules/calendar/"

PAGES = Pages(
    MODULE,
    routes=[
        path("calendar/", page.calendar_page, name="calendar"),
        path("calendar/menu/", picker.menu, name="calendar_menu"),
        path("calendar/bar/", picker.bar, name="calendar_bar"),
        path("calendar/take-back/", cells.take_back, name="calendar_take_back"),
        path("calendar/limit/", cells.limit_row, {"timed": True}, name="calendar_limit"),
        path("tables/<str:table>/take-back/", cells.take_back_selection, {"timed": True}),
        path("tables/<str:table>/limit/", cells.limit_selection, {"timed": True}),
        path("tables/<str:table>/unlimit/", cells.unlimit_selection, {"timed": True}),
    ],
    sections=[Section(MODULE.title, [Tool(Message("Timeline"), "calendar")])],
    inserts={
        "head": Insert(_TEMPLATES + "head.html"),
        "top-bar": Insert(_TEMPLATES + "picker.html"),
        "under-top-bar": Insert(_TEMPLATES + "bar.html", picker.bar_of_page),
        "selection-menu": Insert(_TEMPLATES + "selection_menu.html"),
        "cell": Insert(_TEMPLATES + "cell.html", cells.about_cell),
        "whole-row": Insert(_TEMPLATES + "row.html", cells.about_row),
    },
    happenings=times.starts_and_ends,
    timed=False,
    viewpoint=read_viewpoint,
    row_notes=limits_in,
)
