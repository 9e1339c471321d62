from math import inf

from django import template

from economy.modules.currencies.goods import Good
from economy.modules.loot.tries import MOST_TRIES
from shop.snapshots import snapshot_of

register = template.Library()


@register.simple_tag(takes_context=True)
def good_name(context: template.Context, good: Good) -> str:
    return str(good.name(snapshot_of(context["draft"])))


@register.filter
def tries(count: int | None) -> str:
    return f">{MOST_TRIES:,}" if count is None else f"{count:,}"


@register.filter
def average(number: float | None) -> str:
    if number is None or number == inf:
        return "—"
    return f"{number:.3g}" if not 0.1 <= number < 1e15 else f"{number:,.{0 if number >= 10_000 else 1}f}"
