from django import template
from django.utils.html import format_html

from economy.flows import Flow, Good
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.templatetags.faces import face
from shop.views.flows.naming import spelling_of

register = template.Library()


@register.simple_tag(takes_context=True)
def good_name(context: template.Context, good: Good) -> str:
    return str(good.name(snapshot_of(context["draft"])))


@register.simple_tag(takes_context=True)
def good_label(context: template.Context, good: Good) -> str:
    """Its face and its name."""
    return format_html("{}{}", face(context, good), good_name(context, good))


@register.simple_tag(takes_context=True)
def worth_url(context: template.Context, good: Good) -> str:
    draft: Draft = context["draft"]
    return draft.url("worth", of=spelling_of(snapshot_of(draft), good))


@register.simple_tag(takes_context=True)
def flow_url(context: template.Context, flow: Flow) -> str:
    """The cell that decides it."""
    draft: Draft = context["draft"]
    return draft.url("table", flow.cell.table, row=flow.cell.uid, column=flow.cell.column)
