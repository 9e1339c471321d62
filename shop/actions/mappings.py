"""Remembers how a file's headers and words were mapped, for the game's next file with those headers."""

from typing import Any

from shop.models import Game, RememberedMapping
from shop.sheets.options import Corrections, headers_mark
from shop.sheets.proposal import Proposal


def remembered_mappings(game: Game) -> dict[tuple[str, str], Corrections]:
    return {
        (each.table, each.headers_mark): Corrections(
            columns=[(title, name) for title, name in each.corrections["columns"]],
            copies=each.corrections["copies"],
            constants=each.corrections["constants"],
            words=each.corrections["words"],
        )
        for each in game.mappings.all()
    }


def remember_mappings(game: Game, proposal: Proposal) -> None:
    """Only what a designer has reviewed on a page. Rows to skip belong to one file, and are not kept."""
    for header in (part.header for part in proposal.parts if part.header.corrections.reviewed):
        given = header.corrections
        which: dict[str, Any] = {"game": game, "table": header.table.name, "headers_mark": headers_mark(header.cells)}
        kept = {"columns": given.columns, "copies": given.copies, "constants": given.constants, "words": given.words}
        if any(kept.values()):
            RememberedMapping.objects.update_or_create(defaults={"corrections": kept}, **which)
        else:
            RememberedMapping.objects.filter(**which).delete()
