"""Sample games. Each is a folder with one CSV file a table."""

import re
from datetime import date, timedelta
from pathlib import Path

from economy.text.messages import Message

SAMPLES = {
    "academy": "Academy",
    "delivery": "Delivery",
    "skybound": "Skybound",
    "general-store": "General Store",
    "card-rpg": "Card RPG",
}
ABOUT_SAMPLES = {
    "academy": Message("A roguelike’s shop"),
    "delivery": Message("An idle game"),
    "skybound": Message("A shooter with loot"),
    "general-store": Message("Packs, sales and a test"),
    "card-rpg": Message("Own tables and formulas"),
}
# The files' events are dated as for a game that is made in the week of this Monday.
FIRST_WEEK = date(2090, 1, 2)


def sample_files(sample: str) -> dict[str, Path]:
    """By table name."""
    return {path.stem: path for path in sorted((Path(__file__).parent / sample).glob("*.csv"))}


def sample_images(sample: str) -> dict[str, Path]:
    """By table name, a folder of icons that are named after its rows. scripts/draw_sample_icons.py draws them."""
    return {path.name: path for path in sorted((Path(__file__).parent / sample).glob("images/*/"))}


def sample_tables(sample: str, today: date) -> dict[str, bytes]:
    """The files' contents, with the events moved by whole weeks, so that they are still to come."""
    shift = timedelta(weeks=(today - FIRST_WEEK).days // 7)
    tables = {name: path.read_bytes() for name, path in sample_files(sample).items()}
    if "events" in tables:
        moved = re.sub(
            r"\d{4}-\d\d-\d\d", lambda day: str(date.fromisoformat(day[0]) + shift), tables["events"].decode()
        )
        tables["events"] = moved.encode()
    return tables
