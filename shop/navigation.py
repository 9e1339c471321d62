"""Every page of a draft, by subject. The side bar has the subjects, their pages are tabs, and Ctrl+K searches all."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from urllib.parse import unquote

from economy.tables.module import MODULE_SWITCHES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, Wording
from shop.models import Draft
from shop.pages import FILES, GAME, SET_UP, SHIP, TABLE_DESIGN, TOOLS, Section, Tool, pages_in
from shop.snapshots import snapshot_of

_UNGROUPED = Message("Tables")


def _led_by(title: Message, view: str, *others: Tool, heading: Wording) -> Section:
    return Section(title, [Tool(title, view), *others], heading=heading)


_FIRST = (
    _led_by(Message("Overview"), "overview", heading=""),
    _led_by(Message("History"), "history", heading=""),
)
_LAST = (
    _led_by(Message("Drafts"), "drafts", heading=SHIP),
    _led_by(Message("Review"), "review", heading=SHIP),
    _led_by(Message("Releases"), "releases", heading=SHIP),
    _led_by(Message("Channels"), "channels", Tool(Message("Webhooks"), "webhooks"), heading=SHIP),
    _led_by(
        Message("Export to the game"), "game_export", Tool(Message("API for scripts"), "personal_tokens"), heading=SHIP
    ),
    Section(TABLE_DESIGN, [Tool(Message("Map of the tables"), "table_map")], heading=TOOLS),
    Section(
        FILES,
        [
            Tool(Message("Import"), "import_file", editors_only=True),
            Tool(Message("Import images"), "import_images", editors_only=True),
            Tool(Message("Spreadsheets"), "spreadsheets"),
        ],
        heading=TOOLS,
    ),
    Section(SET_UP, [Tool(Message("Modules"), "modules"), Tool(Message("Members"), "members")], heading=TOOLS),
)
_HEADINGS: tuple[Wording, ...] = ("", GAME, SHIP, TOOLS)


@dataclass(frozen=True)
class Link:
    # Its subject, or an own table's group.
    section: Wording
    title: Wording
    url: str
    # What a pin holds. It is the same in every draft, and outlives a rename.
    identity: str
    table: str = ""


@dataclass(frozen=True)
class Subject:
    heading: Wording
    title: Wording
    tabs: list[Link]


@dataclass(frozen=True)
class SideBar:
    subjects: list[Subject]
    own_tables: list[Link]
    # The page that the reader is on, or that this one stands under.
    current: Link | None

    @property
    def subject(self) -> Subject | None:
        return next((subject for subject in self.subjects if self.current in subject.tabs), None)

    @property
    def headings(self) -> list[tuple[Wording, list[Subject]]]:
        return [(heading, list(under)) for heading, under in groupby(self.subjects, attrgetter("heading"))]

    @property
    def groups(self) -> list[tuple[Wording, list[Link]]]:
        return [(group, list(tables)) for group, tables in groupby(self.own_tables, attrgetter("section"))]

    @property
    def tabs_by_identity(self) -> dict[str, tuple[str, str, str]]:
        """For the pinned and recent pages, which the browser keeps."""
        tabs = (tab for subject in self.subjects for tab in subject.tabs)
        return {tab.identity: (tab.url, str(tab.title), str(tab.section)) for tab in tabs}


def side_bar(draft: Draft, path: str, *, editable: bool) -> SideBar:
    subjects, own = _subjects(draft, editable), _own_tables(draft)
    above = (link for link in _in_order(subjects, own) if path.startswith(unquote(link.url)))
    return SideBar(subjects, own, max(above, key=lambda link: len(link.url), default=None))


def links(draft: Draft, *, editable: bool = True) -> list[Link]:
    return _in_order(_subjects(draft, editable), _own_tables(draft))


def same_page_in(other: Draft, draft: Draft, bar: SideBar) -> str:
    """Where the draft switcher leads: to the present tab, in the other draft."""
    here = bar.current.url if bar.current else ""
    return other.get_absolute_url() + here.removeprefix(draft.get_absolute_url())


def group_of(snapshot: Snapshot, table: Table[Row]) -> Wording:
    if table.definition:
        return table.definition.group or _UNGROUPED
    return snapshot.schema.modules[table.module].title


def _in_order(subjects: list[Subject], own: list[Link]) -> list[Link]:
    tabs = [tab for subject in subjects for tab in subject.tabs]
    return [*tabs[: len(_FIRST)], *own, *tabs[len(_FIRST) :]]


def _subjects(draft: Draft, editable: bool) -> list[Subject]:
    by_title: dict[Wording, Subject] = {}
    for title, tools, tables, heading in (*_FIRST, *_LAST, *_module_sections(snapshot_of(draft))):
        tabs = by_title.setdefault(title, Subject(heading, title, [])).tabs
        offered = (tool for tool in tools if editable or not tool.editors_only)
        tabs += [Link(title, tool.title, draft.url(tool.view), tool.view) for tool in offered]
        tabs += [_table_link(draft, title, table) for table in tables]
    last = {section.title for section in _LAST}
    filled = (subject for subject in by_title.values() if subject.tabs)
    return sorted(filled, key=lambda subject: (_HEADINGS.index(subject.heading), subject.title in last))


def _own_tables(draft: Draft) -> list[Link]:
    """By the alphabet, and those of no group last."""
    snapshot = snapshot_of(draft)
    own = [(table.definition.group, table) for table in snapshot.tables.values() if table.definition]
    own.sort(key=lambda each: (not each[0], _by_alphabet(each[0]), _by_alphabet(str(each[1].title))))
    return [_table_link(draft, group_of(snapshot, table), table) for _, table in own]


def _table_link(draft: Draft, section: Wording, table: Table[Row]) -> Link:
    identity = table.definition.uid if table.definition else f"tables/{table.name}"
    return Link(section, table.title, draft.url("table", table.name), identity, table.name)


def _by_alphabet(title: str) -> str:
    """Stage 2 comes before Stage 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), title.casefold())


def _module_sections(snapshot: Snapshot) -> Iterator[Section]:
    for pages in pages_in(snapshot):
        yield from pages.sections
        # The page Modules stands for the table of switches.
        placed = {MODULE_SWITCHES.name, *(table.name for section in pages.sections for table in section.tables)}
        placed |= {tool.stands_for.name for section in pages.sections for tool in section.tools if tool.stands_for}
        tables = (table for table in snapshot.tables.values() if table.module == pages.module.name and not table.own)
        yield Section(pages.module.title, tables=[table for table in tables if table.name not in placed])
