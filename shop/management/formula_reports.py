"""A workbook's formulas on the command line: the options that take them, and what is printed about them."""

from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from economy.text.messages import excerpt, listing
from shop.management.base import WrongCall
from shop.sheets.proposal import Proposal


def add_formula_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--formulas", action="store_true", help="keep a workbook's formulas live wherever they can be")
    parser.add_argument(
        "--values-only",
        action="append",
        default=[],
        metavar="TABLE.COLUMN",
        help="take this column's values, and not its formula",
    )


def formula_options(**options: Any) -> dict[str, Any]:
    return {"formulas": options["formulas"], "formula_choices": dict.fromkeys(options["values_only"], False)}


def check_values_only(proposal: Proposal) -> None:
    """Raises WrongCall for a column that holds no formulas. A refused file has no offers to compare with."""
    known = [offer.name for offer in proposal.formula_offers]
    for name in proposal.options.formula_choices:
        if name not in known and proposal.plan():
            raise WrongCall(
                f"“{excerpt(name)}” holds no formulas in this file. These do: {listing(known, 50) or 'none'}."
            )


def formula_records(proposal: Proposal) -> list[dict[str, Any]]:
    return [
        {
            "table": offer.table.name,
            "column": offer.column.name,
            "cell": offer.cell,
            "in_workbook": offer.in_workbook,
            "formula": offer.formula or None,
            "constants": {each.name: each.cell.value for each in offer.constants},
            "taken": offer.taken,
            "why_not": offer.why_not and str(offer.why_not),
        }
        for offer in proposal.formula_offers
    ]


def formula_lines(proposal: Proposal) -> Iterator[str]:
    for offer in proposal.formula_offers:
        found = f"{offer.name}: {excerpt(offer.in_workbook, 200)} in {offer.cell}"
        if offer.why_not:
            yield f"{found} comes in as values. {offer.why_not}"
        elif offer.taken:
            yield f"{found} stays live as {offer.formula}"
            yield from (f"  {note}" for note in offer.notes)
        else:
            yield f"{found} comes in as values, but could stay live as {offer.formula}"
    asked = proposal.options.formula_choices
    if any(offer.formula and not offer.taken and offer.name not in asked for offer in proposal.formula_offers):
        yield "  --formulas keeps them live. Each gives every value that the workbook has stored."
