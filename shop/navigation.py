"""The side bar: every page of a draft, by section. Ctrl+K searches the same list."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote

from django.urls import get_resolver

from economy.messages import Message, Wording
from shop.models import Draft
from shop.tables import CIRCLE, GOLD_TAB, ITEM_SECTION, OCHL_TAB, PLAYERS, REGISTRY, TEAM

FILES = Message("Files")
SHIP = Message("Ship")
SECTIONS: tuple[Wording, ...] = ("", SHIP, ITEM_SECTION, GOLD_TAB, OCHL_TAB, CIRCLE, PLAYERS, FILES, TEAM)
# (section, title, view name). They stand before their section's tables.
TOOLS: tuple[tuple[Wording, Message, str], ...] = (
    ("", Message("Overview"), "overview"),
    ("", Message("History"), "history"),
    (SHIP, Message("Drafts"), "drafts"),
    (SHIP, Message("Review"), "review"),
    (SHIP, Message("Releases"), "releases"),
    (SHIP, Message("Channels"), "channels"),
    (TEAM, Message("Members"), "members"),
    (CIRCLE, Message("Preview"), "circle"),
    (CIRCLE, Message("Odds lab"), "odds"),
    (PLAYERS, Message("Play the hub"), "hub"),
    (PLAYERS, Message("Simulator"), "simulator"),
    (PLAYERS, Message("Pacing"), "pacing"),
    (PLAYERS, Message("Economy map"), "economy_map"),
    (FILES, Message("Import"), "import_file"),
    (FILES, Message("Spreadsheets"), "spreadsheets"),
    (FILES, Message("Export to the game"), "game_export"),
    (TEAM, Message("Column editor"), "custom_column"),
)


@dataclass(frozen=True)
class Link:
    section: Wording
    title: Wording
    url: str
    table: str = ""


def links(draft: Draft) -> list[Link]:
    tools = [
        Link(section, title, draft.url(view)) for section, title, view in TOOLS if view in get_resolver().reverse_dict
    ]
    tables = [
        Link(entry.section, entry.table.title, draft.url("table", name), name) for name, entry in REGISTRY.items()
    ]
    return sorted([*tools, *tables], key=lambda link: SECTIONS.index(link.section))


def same_page_in(other: Draft, draft: Draft, sections: Iterable[tuple[Wording, list[tuple[Link, bool]]]]) -> str:
    """Where the draft switcher leads: to the side bar's present page, in the other draft."""
    here = next((link.url for _, section in sections for link, current in section if current), "")
    return other.get_absolute_url() + here.removeprefix(draft.get_absolute_url())


def side_bar(draft: Draft, path: str) -> list[tuple[Wording, list[tuple[Link, bool]]]]:
    """Each section with its links, and whether the page at `path` stands under that link."""
    pages = links(draft)
    current = max((link.url for link in pages if path.startswith(unquote(link.url))), key=len, default=None)
    return [
        (section, [(link, link.url == current) for link in pages if link.section == section]) for section in SECTIONS
    ]
