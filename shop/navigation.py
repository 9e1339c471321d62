"""The side bar: every page of a draft, by section. Ctrl+K searches the same list."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from urllib.parse import unquote

from economy.tables.module import MODULE_SWITCHES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, Wording
from shop.models import Draft
from shop.pages import SET_UP, Section, Tool, pages_in
from shop.snapshots import snapshot_of

_TOP = Section(
    "",
    [
        Tool(Message("Overview"), "overview"),
        Tool(Message("History"), "history"),
        Tool(Message("Map of the tables"), "table_map"),
    ],
)
_UNGROUPED = Message("Tables")
_BOTTOM = (
    Section(
        Message("Ship"),
        [
            Tool(Message("Drafts"), "drafts"),
            Tool(Message("Review"), "review"),
            Tool(Message("Releases"), "releases"),
            Tool(Message("Channels"), "channels"),
        ],
    ),
    Section(
        Message("Files"),
        [
            Tool(Message("Import"), "import_file", editors_only=True),
            Tool(Message("Spreadsheets"), "spreadsheets"),
            Tool(Message("Export to the game"), "game_export"),
            Tool(Message("API for scripts"), "personal_tokens"),
        ],
    ),
    Section(
        SET_UP,
        [
            Tool(Message("Members"), "members"),
            Tool(Message("Webhooks"), "webhooks"),
            Tool(Message("Modules"), "modules"),
        ],
    ),
)


@dataclass(frozen=True)
class Link:
    section: Wording
    title: Wording
    url: str
    table: str = ""


def links(draft: Draft, *, editable: bool = True) -> list[Link]:
    snapshot = snapshot_of(draft)
    by_section: dict[Wording, list[Link]] = defaultdict(list)
    for title, tools, tables in (_TOP, *_BOTTOM, *_own_sections(snapshot), *_module_sections(snapshot)):
        offered = (tool for tool in tools if editable or not tool.editors_only)
        by_section[title] += [Link(title, tool.title, draft.url(tool.view)) for tool in offered]
        by_section[title] += [Link(title, table.title, draft.url("table", table.name), table.name) for table in tables]
    bottom = [by_section.pop(section.title) for section in _BOTTOM]
    return [link for section in (*by_section.values(), *bottom) for link in section]


def group_of(snapshot: Snapshot, table: Table[Row]) -> Wording:
    if table.definition:
        return table.definition.group or _UNGROUPED
    return snapshot.schema.modules[table.module].title


def _own_sections(snapshot: Snapshot) -> Iterator[Section]:
    """By the alphabet, and those of no group last."""
    own = [(table.definition.group, table) for table in snapshot.tables.values() if table.definition]
    own.sort(key=lambda each: (not each[0], _by_alphabet(each[0]), _by_alphabet(str(each[1].title))))
    return (Section(group_of(snapshot, table), tables=[table]) for _, table in own)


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


def same_page_in(other: Draft, draft: Draft, sections: Iterable[tuple[Wording, list[tuple[Link, bool]]]]) -> str:
    """Where the draft switcher leads: to the side bar's present page, in the other draft."""
    here = next((link.url for _, section in sections for link, current in section if current), "")
    return other.get_absolute_url() + here.removeprefix(draft.get_absolute_url())


def side_bar(draft: Draft, path: str, *, editable: bool) -> list[tuple[Wording, list[tuple[Link, bool]]]]:
    """Each section with its links, and whether the page at `path` stands under that link."""
    pages = links(draft, editable=editable)
    current = max((link.url for link in pages if path.startswith(unquote(link.url))), key=len, default=None)
    sections = groupby(pages, attrgetter("section"))
    return [(title, [(link, link.url == current) for link in section]) for title, section in sections]
