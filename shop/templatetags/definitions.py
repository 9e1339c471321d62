from collections.abc import Mapping

from django import template

register = template.Library()


@register.filter
def entry(mapping: Mapping[str, object], name: str) -> object:
    return mapping.get(name, "")
