"""What the table page reads."""

from django.http import HttpResponse, JsonResponse

from economy.checks import Finding, Severity
from economy.tables.derived import grid_of
from economy.tables.provenance import doubtful_columns
from economy.tables.row_titles import row_title
from shop import history
from shop.images.stored import images_address
from shop.models import Draft
from shop.pages import panel_of
from shop.snapshots import snapshot_of
from shop.versions import seen_findings
from shop.views.base import Request, draft_view, may_edit_here, render_fragment, render_page
from shop.views.formulas.computed_cells import computed_cell
from shop.views.grid.bulk import BulkForm
from shop.views.grid.identity import identity_of
from shop.views.grid.saving import MOST_CELLS
from shop.views.grid.state import grid_state
from shop.views.rows.cells import cell_of

_MOST_FINDINGS = 20
_RECENT_CHANGES = 4
_MOST_TARGETS = 12


@draft_view
def table_page(request: Request, draft: Draft, table: str) -> HttpResponse:
    snapshot = snapshot_of(draft)
    shown = snapshot.tables[table]
    editable = may_edit_here(request, draft)
    views = list(draft.game.views.filter(table=identity_of(shown)))
    view = next((each for each in views if str(each.pk) == request.GET.get("view")), None)
    grid, panel = grid_of(snapshot, table), panel_of(snapshot, table)
    config = {
        "table": table,
        "url": draft.url("table", table),
        "locatorUrl": draft.url("locate_table", table=identity_of(shown)),
        "ordered": shown.own,
        "view": view and view.layout,
        "editable": editable,
        "growable": editable and not shown.permanent_rows,
        "takesImages": editable and shown.customisable,
        "imagesUrl": images_address(draft.game, small=True),
        "mostCells": MOST_CELLS,
        "hasViewpoint": bool(draft.viewpoint),
        "opensSide": not shown.own and bool(panel or grid.charts or any(map(_is_pressing, _findings_in(draft, table)))),
    }
    context = {
        "table": shown,
        "grid": grid,
        "panel": panel,
        "customisable": snapshot.schema.column_definitions(table),
        "views": views,
        "view": view,
        "config": config,
        "bulk_form": BulkForm(),
    }
    return render_page(request, draft, "shop/grid/table.html", context)


@draft_view
def rows(request: Request, draft: Draft, table: str) -> HttpResponse:
    return JsonResponse(
        grid_state(draft, table, request.GET.get("since", "")), json_dumps_params={"ensure_ascii": False}
    )


@draft_view
def side(request: Request, draft: Draft, table: str) -> HttpResponse:
    snapshot = snapshot_of(draft)
    findings = _findings_in(draft, table)
    context = {
        "charts": [chart(snapshot) for chart in grid_of(snapshot, table).charts],
        "table_findings": findings[:_MOST_FINDINGS],
        "not_shown": len(findings[_MOST_FINDINGS:]),
    }
    return render_fragment(request, draft, "shop/grid/table.html#side", context)


@draft_view
def cell(request: Request, draft: Draft, table: str) -> HttpResponse:
    """The selected cell explains itself: its findings, whether it is confirmed, and its last changes."""
    snapshot = snapshot_of(draft)
    shown = snapshot.tables[table]
    row = snapshot[shown].by_uid.get(request.GET.get("row", ""))
    column = shown.column_by_name.get(request.GET.get("column", ""))
    context: dict[str, object] = {"table": shown, "row": row, "column": column}
    if row:
        context["key"] = row_title(snapshot, shown, row)
    else:
        context["filled_by"] = grid_of(snapshot, table).filled_by
    if row and column:
        scope = history.Scope(table, row.uid, column.name)
        context |= {
            "value": column.of(row),
            "cell": cell_of(snapshot, shown, row, column, _MOST_TARGETS),
            "computed": computed_cell(draft, snapshot, shown, row, column),
            "is_unconfirmed": column.name in doubtful_columns(shown, row),
            "cell_findings": [
                each for each in seen_findings(draft) if (each.uid, each.column) == (row.uid, column.name)
            ],
            "entries": history.entries(snapshot, scope.change_sets(draft)[:_RECENT_CHANGES], scope, 1),
        }
    return render_fragment(request, draft, "shop/grid/cell.html", context)


def _findings_in(draft: Draft, table: str) -> list[Finding]:
    return [finding for finding in seen_findings(draft) if finding.table.name == table and not finding.accepted]


def _is_pressing(finding: Finding) -> bool:
    """A warning about the whole table is not worth the columns that the side panel would hide."""
    return bool(finding.uid) or finding.severity == Severity.ERROR
