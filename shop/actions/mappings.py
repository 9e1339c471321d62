"""Remembers how a file's headers and words were mapped, for the game's next file with those headers."""

from typing import Any

from shop.models import Game, RememberedMapping
from shop.sheets.options import Corrections, headers_mark
from shop.sheets.proposal import Proposal

_KEPT = ("columns", "copies", "constants", "words", "new_columns", "new_choices")


def remembered_mappings(game: Game) -> dict[tuple[str, str], Corrections]:
    return {
        (each.table, each.headers_mark): Corrections(
            columns=[(title, name) for title, name in each.corrections["columns"]],
            copies=each.corrections["copies"],
            constants=each.corrections["constants"],
            words=each.corrections["words"],
            # Version 1.0.0 did not keep these two.
            new_columns=each.corrections.get("new_columns", {}),
            new_choices=each.corrections.get("new_choices", {}),
        )
        for each in game.mappings.all()
    }


def remember_mappings(game: Game, proposal: Proposal) -> None:
    """Only what a designer has reviewed on a page. Rows to skip belong to one file, and are not kept."""
    for header in (part.header for part in proposal.parts if part.header.corrections.reviewed):
        given = header.corrections
        which: dict[str, Any] = {"game": game, "table": header.table.name, "headers_mark": headers_mark(header.cells)}
        kept = {name: getattr(given, name) for name in _KEPT}
        if any(kept.values()):
            RememberedMapping.objects.update_or_create(defaults={"corrections": kept}, **which)
        else:
            RememberedMapping.objects.filter(**which).delete()
