"""What a constant or a formula moves: on the page of constants, beside their grids, and on their rows' pages."""

from dataclasses import dataclass

from django.http import HttpResponse

from economy.formulas.explaining import following_from, naming, other_rows_naming
from economy.formulas.names import TableColumn
from economy.formulas.order import Computed, calculation
from economy.formulas.tables import CONSTANTS, FORMULAS, ColumnFormula, FormulaConstant
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_fragment

_MOST_LISTED = 8


@dataclass(frozen=True)
class Reached:
    target: TableColumn
    # Overridden ones are left out.
    cells: int
    # Otherwise it is moved through another column.
    is_direct: bool


@dataclass(frozen=True)
class Reach:
    columns: list[Reached]
    # Such as checks.
    rows: list[tuple[Table[Row], Row]]
    more: int


def reach_of_constant(snapshot: Snapshot, constant: FormulaConstant) -> Reach:
    return _reach(snapshot, naming(snapshot, constant.name), other_rows_naming(snapshot, constant.name))


def _reach(snapshot: Snapshot, direct: list[Computed], rows: list[tuple[Table[Row], Row]]) -> Reach:
    every = [*direct, *following_from(snapshot, [each.target.address for each in direct])]
    return Reach(
        [Reached(each.target, _following(snapshot, each.target), each in direct) for each in every[:_MOST_LISTED]],
        rows[:_MOST_LISTED],
        len(every[_MOST_LISTED:]) + len(rows[_MOST_LISTED:]),
    )


def _following(snapshot: Snapshot, target: TableColumn) -> int:
    return sum(target.column.name not in row.overrides for row in snapshot[target.table].by_uid.values())


def about_constant(snapshot: Snapshot, constant: FormulaConstant) -> Context:
    return {"constant": constant, "reach": reach_of_constant(snapshot, constant)}


def about_formula(snapshot: Snapshot, formula: ColumnFormula) -> Context:
    computed = calculation(snapshot).by_address.get((formula.table, formula.column))
    return {"formula": formula, "reach": computed and _reach(snapshot, [computed], [])}


@draft_view
def panel(request: Request, draft: Draft) -> HttpResponse:
    snapshot, uid = snapshot_of(draft), request.GET.get("row", "")
    context: Context = {}
    if constant := snapshot[CONSTANTS].by_uid.get(uid):
        context = about_constant(snapshot, constant)
    elif formula := snapshot[FORMULAS].by_uid.get(uid):
        context = about_formula(snapshot, formula)
    return render_fragment(request, draft, "shop/formulas/panel.html#about", context)
