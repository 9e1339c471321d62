from typing import Any

from django import template

from shop.models import Draft
from shop.snapshots import usual_snapshot
from shop.templatetags.faces import drawn
from shop.views.wares import Ware

register = template.Library()


@register.inclusion_tag("shop/wares/card.html", takes_context=True)
def ware_card(context: template.Context, ware: Ware, link: str = "", described: bool = False) -> dict[str, Any]:
    """The inside of an element of the class `ware`, which may be a button. The page adds its own lines under it."""
    draft: Draft = context["draft"]
    tags = ware.tags(usual_snapshot(draft) if draft.viewpoint else None)
    changed = [tag for tag in tags if tag.usual]
    return {
        "draft": draft,
        "texts_from": context.get("texts_from"),
        "ware": ware,
        "tags": tags,
        "link": link,
        "described": described,
        "art": drawn(draft, ware.face, "l"),
        "extras": [(drawn(draft, face, "s"), name, count) for face, name, count in ware.extras],
        # Of a price in several goods, one cut says little about the whole.
        "off": min((tag.off for tag in tags), default=0),
        "is_on_sale": changed and all(tag.is_cut for tag in changed),
    }


@register.inclusion_tag("shop/wares/price.html", takes_context=True)
def ware_price(context: template.Context, ware: Ware) -> dict[str, Any]:
    """A card's price alone, for what has no card."""
    return ware_card(context, ware)
