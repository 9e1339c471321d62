"""A game's drafts and releases to choose from, each by the name that `find_version` takes."""

from economy.text.messages import Wording, excerpt
from shop.models import Game


def draft_choices(game: Game) -> list[tuple[str, Wording]]:
    return [(name, name) for name in game.drafts.values_list("name", flat=True)]


def release_choices(game: Game) -> list[tuple[str, Wording]]:
    releases = game.releases.values_list("number", "note")
    return [(str(number), f"#{number} {excerpt(note, 24)}".strip()) for number, note in releases]
