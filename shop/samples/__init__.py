"""Sample games. Each is a folder with one CSV file a table."""

from pathlib import Path

SAMPLES = {
    "academy": "Academy",
    "delivery": "Delivery",
    "skybound": "Skybound",
    "general-store": "General Store",
    "card-rpg": "Card RPG",
}


def sample_files(sample: str) -> dict[str, Path]:
    """By table name."""
    return {path.stem: path for path in sorted((Path(__file__).parent / sample).glob("*.csv"))}
