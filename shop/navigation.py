"""The side bar: every page of a draft, by section. Ctrl+K searches the same list."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote

from economy.tables.module import ALWAYS
from economy.text.messages import Message, Wording
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.tables import (
    CIRCLE,
    CURRENCY_SECTION,
    EARNER_SECTION,
    LOOT,
    MERCHANT,
    PLAYERS,
    REWARDS,
    TABLES_BY_SECTION,
    TEAM,
    UPGRADE_SECTION,
)

FILES = Message("Files")
SHIP = Message("Ship")
_TABLE_SECTIONS = [section for section in TABLES_BY_SECTION if section != TEAM]
SECTIONS: tuple[Wording, ...] = ("", *_TABLE_SECTIONS, SHIP, FILES, TEAM)


class Tool(NamedTuple):
    """A page that is not a table. It stands before its section's tables."""

    section: Wording
    title: Message
    view: str
    module: str = ALWAYS
    editors_only: bool = False


TOOLS = (
    Tool("", Message("Overview"), "overview"),
    Tool("", Message("History"), "history"),
    Tool(SHIP, Message("Drafts"), "drafts"),
    Tool(SHIP, Message("Review"), "review"),
    Tool(SHIP, Message("Releases"), "releases"),
    Tool(SHIP, Message("Channels"), "channels"),
    Tool(TEAM, Message("Members"), "members"),
    Tool(TEAM, Message("Modules"), "modules"),
    Tool(CIRCLE, Message("Preview"), "circle", "shop"),
    Tool(CIRCLE, Message("Odds lab"), "odds", "shop"),
    Tool(PLAYERS, Message("Play the hub"), "hub", "shop"),
    Tool(PLAYERS, Message("Simulator"), "simulator", "shop"),
    Tool(PLAYERS, Message("Pacing"), "pacing", "shop"),
    Tool(PLAYERS, Message("Economy map"), "economy_map", "shop"),
    Tool(CURRENCY_SECTION, Message("Limits and uses"), "currencies", "currencies"),
    Tool(UPGRADE_SECTION, Message("Curves"), "upgrades", "upgrades"),
    Tool(EARNER_SECTION, Message("Upgrade or save"), "earners", "earners"),
    Tool(REWARDS, Message("Days and totals"), "rewards", "rewards"),
    Tool(LOOT, Message("Drop odds"), "loot", "loot"),
    Tool(MERCHANT, Message("Shelves and loops"), "merchant", "merchant"),
    Tool(FILES, Message("Import"), "import_file", editors_only=True),
    Tool(FILES, Message("Spreadsheets"), "spreadsheets"),
    Tool(FILES, Message("Export to the game"), "game_export"),
    Tool(TEAM, Message("Column editor"), "custom_column", "items"),
)


@dataclass(frozen=True)
class Link:
    section: Wording
    title: Wording
    url: str
    table: str = ""


def links(draft: Draft, *, editable: bool = True) -> list[Link]:
    modules, active = snapshot_of(draft).modules, snapshot_of(draft).active_tables
    tools = [
        Link(tool.section, tool.title, draft.url(tool.view))
        for tool in TOOLS
        if tool.module in modules and (editable or not tool.editors_only)
    ]
    tables = [
        Link(section, active[name].title, draft.url("table", name), name)
        for section, names in TABLES_BY_SECTION.items()
        for name in names
        if name in active
    ]
    return sorted([*tools, *tables], key=lambda link: SECTIONS.index(link.section))


def same_page_in(other: Draft, draft: Draft, sections: Iterable[tuple[Wording, list[tuple[Link, bool]]]]) -> str:
    """Where the draft switcher leads: to the side bar's present page, in the other draft."""
    here = next((link.url for _, section in sections for link, current in section if current), "")
    return other.get_absolute_url() + here.removeprefix(draft.get_absolute_url())


def side_bar(draft: Draft, path: str, *, editable: bool) -> list[tuple[Wording, list[tuple[Link, bool]]]]:
    """Each section with its links, and whether the page at `path` stands under that link."""
    pages = links(draft, editable=editable)
    current = max((link.url for link in pages if path.startswith(unquote(link.url))), key=len, default=None)
    return [
        (section, [(link, link.url == current) for link in pages if link.section == section]) for section in SECTIONS
    ]
