"""What a module's folder in shop/views/modules gives the site, as its `PAGES`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple

from django.urls import URLPattern

from economy.changes.viewpoints import Viewpoint
from economy.tables.module import Module
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, Wording

# The side bar's headings.
GAME, SHIP, TOOLS = Message("Game"), Message("Ship"), Message("Tools")
# Subjects that every game has. A module may add to them.
TABLE_DESIGN, FILES, SET_UP = Message("Tables and columns"), Message("Files"), Message("Game set-up")


class Tool(NamedTuple):
    """A tab that is not a table."""

    title: Message
    view: str
    editors_only: bool = False
    # The table that it edits, which then has no tab.
    stands_for: Table[Row] | None = None


class Section(NamedTuple):
    """A subject: one entry in the side bar, with its tools and then its tables as tabs. Those of one title are one."""

    title: Wording
    tools: Sequence[Tool] = ()
    tables: Sequence[Table[Row]] = ()
    heading: Wording = GAME


class Happening(NamedTuple):
    """What the tables have planned for a time, for the Overview."""

    time: datetime
    text: Wording
    # The page that tells more, with its query.
    view: str
    query: tuple[tuple[str, str], ...] = ()


class Insert(NamedTuple):
    """What stands in a page that is not the module's own, where that has `{% inserts PLACE SUBJECT... %}`."""

    template: str
    # From the snapshot and the subjects, what it needs beyond the page's own context.
    context: Callable[..., Mapping[str, object]] = lambda *_: {}


class Tie(NamedTuple):
    """By their names: a column whose values come from another table."""

    table: str
    column: str
    target: str


@dataclass(frozen=True)
class Pages:
    module: Module
    # Relative to a draft. While the module is off, they lead to its switch.
    routes: Sequence[URLPattern] = ()
    # A table that none of them lists stands under the module's title.
    sections: Sequence[Section] = ()
    # By the name of a view that takes ?table=NAME, the tables beside whose grids its fragment stands.
    panels: Mapping[str, Sequence[Table[Row]]] = field(default_factory=dict)
    # By place.
    inserts: Mapping[str, Insert] = field(default_factory=dict)
    # The arrows on the map of the tables that no reference makes.
    ties: Callable[[Snapshot], Iterable[Tie]] = lambda snapshot: ()
    # Past ones too, in any order.
    happenings: Callable[[Snapshot], Iterable[Happening]] = lambda snapshot: ()
    # Whether its routes show the game at the time, or as of the event, that the address names.
    timed: bool = True
    # Reads that part of an address, or raises BadValue. The flag is set for a table's own pages.
    viewpoint: Callable[[Snapshot, str, bool], Viewpoint] | None = None
    # By uid, what a grid says beside the numbers of some rows.
    row_notes: Callable[[Snapshot, Table[Row]], Mapping[str, Wording]] = lambda snapshot, table: {}


@cache
def pages_by_module() -> Mapping[str, Pages]:
    package = import_module("shop.views.modules")
    found = (import_module(f"{package.__name__}.{folder.name}").PAGES for folder in iter_modules(package.__path__))
    return {pages.module.name: pages for pages in found}


def pages_in(snapshot: Snapshot) -> list[Pages]:
    """Of each module that is on, in their order. A module needs no folder of pages."""
    modules = (module for name, module in snapshot.schema.modules.items() if name in snapshot.modules)
    return [pages_by_module().get(module.name) or Pages(module) for module in modules]


def panel_of(snapshot: Snapshot, table_name: str) -> str | None:
    panels = (panel for pages in pages_in(snapshot) for panel in pages.panels.items())
    return next((view for view, tables in panels if any(table.name == table_name for table in tables)), None)
