import json
from typing import Any

from django import forms, template
from django.core.paginator import Page
from django.utils.safestring import mark_safe

from economy.checks import Finding
from economy.tables.accepted_warnings import ACCEPTED_WARNINGS, warning_title
from economy.tables.charts import Chart
from economy.tables.columns import Column
from economy.tables.row_titles import row_title
from economy.tables.table import Row, Table
from economy.tables.values import show_value
from economy.tables.wording import worded
from economy.text.messages import Wording
from economy.text.names import Named, name_of
from shop.models import Draft
from shop.pages import pages_in
from shop.snapshots import snapshot_of

register = template.Library()
register.filter("cell", show_value)
register.filter(worded)


@register.simple_tag(takes_context=True)
def draft_url(context: template.Context, view: str, *args: object, **query: object) -> str:
    draft: Draft = context["draft"]
    return draft.url(view, *args, **query)


@register.simple_tag(takes_context=True)
def url_from(context: template.Context, viewpoint: str, view: str, *args: object, **query: object) -> str:
    draft: Draft = context["draft"]
    return draft.url_from(viewpoint, view, *args, **query)


@register.simple_tag(takes_context=True)
def cell_url(context: template.Context, table: Table[Row] | str, row: Row | None, column: str | None = None) -> str:
    """The table's page, with this cell selected."""
    name = table if isinstance(table, str) else table.name
    return draft_url(context, "table", name, row=row.uid if row else None, column=column)


@register.simple_tag(takes_context=True)
def finding_url(context: template.Context, finding: Finding) -> str:
    marked = 1 if finding.code == "unconfirmed-values" else None
    return draft_url(context, "table", finding.table.name, row=finding.uid, column=finding.column, marked=marked)


@register.simple_tag(takes_context=True, name="row_title")
def row_title_in_draft(context: template.Context, table: Table[Row], row: Row) -> Wording:
    return row_title(snapshot_of(context["draft"]), table, row)


@register.simple_tag(takes_context=True)
def key_title(context: template.Context, table: Table[Row], key: str) -> Wording:
    """For a row of which only the key was kept."""
    return warning_title(snapshot_of(context["draft"]), key, row_title) if table.name == ACCEPTED_WARNINGS.name else key


@register.simple_tag(takes_context=True)
def inserts(context: template.Context, place: str, *subjects: object) -> str:
    """What the modules that are on put at this place in a page."""
    snapshot, drawn = snapshot_of(context["draft"]), ""
    for pages in pages_in(snapshot):
        if insert := pages.inserts.get(place):
            with context.push(insert.context(snapshot, *subjects)):
                drawn += template.Engine.get_default().get_template(insert.template).render(context)
    return mark_safe(drawn.strip())


@register.simple_tag(takes_context=True)
def page_query(context: template.Context, page: Page[Any], number: int) -> str:
    """The present query, with this list turned to another page."""
    query = context["request"].GET.copy()
    query[getattr(page, "parameter", "page")] = str(number)
    return f"?{query.urlencode()}"


@register.filter
def nearby_pages(page: Page[Any]) -> list[int | str]:
    """The first, the last, and this one with its neighbours."""
    number, last = page.number, page.paginator.num_pages
    shown: list[int | str] = []
    for each in sorted({1, max(number - 1, 1), number, min(number + 1, last), last}):
        shown += [each] if each == 1 or each - 1 in shown else [str(page.paginator.ELLIPSIS), each]
    return shown


@register.simple_tag
def choice_box(box: forms.Widget, name: str, chosen: object, label: str, submit: bool = False) -> str:
    """Draws what `one_of` made. With `submit`, choosing from a drop-down sends its form."""
    return box.render(name, chosen, {"aria-label": label, "data-submit-on-change": submit and not is_typed(box)})


@register.filter
def is_typed(box: forms.Widget) -> bool:
    return not isinstance(box, forms.Select)


@register.filter
def local_name(row: Named) -> str:
    return str(name_of(row))


@register.inclusion_tag("shop/partials/chart.html")
def chart(figure: Chart) -> dict[str, object]:
    return {"chart": figure, "data": json.dumps(figure.as_json())}


@register.filter
def column_named(table: Table[Row], name: str) -> Column | None:
    return table.column_by_name.get(name)
