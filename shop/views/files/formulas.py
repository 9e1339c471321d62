"""The import page's boxes for a workbook's formulas. Each is ticked until the designer says otherwise."""

from django.http import QueryDict

from shop.sheets.proposal import Proposal

# A request holds at most 1,000 fields.
_MOST_BOXES = 200


def posted_formula_choices(posted: QueryDict) -> dict[str, bool]:
    """An unticked box sends nothing, so a hidden field names the boxes that were shown."""
    ticked = set(posted.getlist("live_formula"))
    return {name: name in ticked for name in posted.get("formulas_shown", "").split()}


def formulas_preview(proposal: Proposal) -> dict[str, object]:
    offers = proposal.formula_offers[:_MOST_BOXES]
    shown = [offer.name for offer in offers if offer.formula]
    # While the file is refused there are no boxes, and what was unticked must stay so.
    declined = [name for name, live in proposal.options.formula_choices.items() if not live]
    return {"formula_offers": offers, "formula_names": " ".join(dict.fromkeys([*shown, *declined]))}
