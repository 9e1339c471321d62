from django import template

from economy.modules.currencies.goods import Good
from shop.snapshots import snapshot_of

register = template.Library()


@register.simple_tag(takes_context=True)
def good_name(context: template.Context, good: Good) -> str:
    return str(good.name(snapshot_of(context["draft"])))
