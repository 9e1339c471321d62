"""A computed cell explains itself, under the grid and on its row's page."""

import json
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext

from economy.changes import Update
from economy.formulas.explaining import Source, formula_texts, sources
from economy.formulas.names import Constant
from economy.formulas.operands import as_text, is_number
from economy.formulas.order import calculation
from economy.formulas.recalculation import outcome
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, Wording
from shop.actions.edit import apply_edits
from shop.actions.guards import refusal
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, table_or_404
from shop.views.buttons import saving_button
from shop.views.formulas.moves import as_in_grid

_MOST_SOURCES = 20


@dataclass(frozen=True)
class ShownSource:
    text: str
    value: Wording
    failure: Wording
    url: str


@dataclass(frozen=True)
class ComputedCell:
    formula: str
    sources: list[ShownSource]
    is_overridden: bool = False
    # What the formula gives, where that is not what the cell holds.
    result: Wording = ""
    # What its button “Follow the formula again” sends, as JSON.
    to_follow: str = ""


def computed_cell(draft: Draft, snapshot: Snapshot, table: Table[Row], row: Row, column: Column) -> ComputedCell | None:
    if (text := formula_texts(snapshot, table.name).get(column.name)) is None:
        return None
    computed = calculation(snapshot).by_address.get((table.name, column.name))
    shown = [_shown(draft, each) for each in sources(snapshot, table, row, text)[:_MOST_SOURCES]] if computed else []
    if column.name not in row.overrides:
        return ComputedCell(text, shown)
    found = computed and outcome(snapshot, row, computed)
    result = as_in_grid(column, found.value) or "—" if found and not found.failure else ""
    cell = {"table": table.name, "row": row.uid, "column": column.name, "seen": column.type.show(column.of(row))}
    return ComputedCell(text, shown, True, result, json.dumps(cell))


def _shown(draft: Draft, source: Source) -> ShownSource:
    if isinstance(origin := source.origin, Constant):
        url = draft.url("constants", name=origin.name)
    else:
        place = {"row": source.row.uid} if source.row else {"whole": 1}
        url = draft.url("table", origin.table.name, column=origin.column.name, **place)
    value = as_text(source.value)
    return ShownSource(
        source.text, f"{Decimal(value):,f}" if is_number(source.value) else value, source.failure or "", url
    )


@saving_button
def follow(request: Request, draft: Draft) -> str:
    name, uid, column, seen = (request.POST.get(each, "") for each in ("table", "row", "column", "seen"))
    table = table_or_404(snapshot_of(draft), name)
    # Emptying the cell would then lose its value.
    if column not in formula_texts(snapshot_of(draft), table.name):
        raise refusal(Message("The column has no formula any more."))
    edit = Update(table.name, uid, {column: ""}, {column: seen.replace("\r\n", "\n")})
    apply_edits(draft, [edit], author=request.user, door=Door.PAGE)
    return gettext("The cell follows the formula again.")
