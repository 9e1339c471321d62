from collections.abc import Mapping

from django import template

from economy.formulas.syntax import BadFormula

register = template.Library()


@register.filter
def entry(mapping: Mapping[str, object], name: str) -> object:
    return mapping.get(name)


@register.inclusion_tag("shop/formulas/fault.html")
def formula_fault(box: str, text: str, fault: BadFormula, unfinished: bool = False) -> dict[str, object]:
    """Says what is wrong with the text of the box with this id, which then marks the place."""
    start, end = fault.span.start, fault.span.end
    place = {"before": text[:start], "part": text[start:end], "after": text[end:]}
    # A formula that only ends too soon is most likely still being typed.
    return {"box": box, "fault": fault, "unfinished": unfinished or not place["part"].strip(), **place}
