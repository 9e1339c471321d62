"""The draft's front page: what needs attention, most urgent first."""

from collections import defaultdict
from dataclasses import dataclass

from django.http import HttpResponse
from django.urls import path

from economy.checks import Finding
from economy.tables.columns import Column
from economy.tables.provenance import doubtful_columns
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import Value
from economy.tables.wording import worded
from economy.text.messages import Wording
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.versions import findings_in
from shop.views.base import Request, draft_view, render_page

_MOST_OF_ONE_RULE = 20
_MOST_UNCONFIRMED_ROWS = 100
_MOST_CONFIRMED_AT_ONCE = 300


@dataclass(frozen=True)
class UnconfirmedRow:
    row: Row
    key: Wording
    # (column, value, the value as it is shown)
    cells: list[tuple[Column, Value, Wording]]


@dataclass(frozen=True)
class UnconfirmedRows:
    """One table's conflicting rows, or its placeholder rows."""

    table: Table[Row]
    rows: list[UnconfirmedRow]
    count: int

    @property
    def cell_count(self) -> int:
        return sum(len(row.cells) for row in self.rows)

    @property
    def confirmable_at_once(self) -> int:
        """How many cells one button confirms. It offers only what is on screen, and what one form can carry."""
        cells = self.cell_count
        return cells if self.count == len(self.rows) and 1 < cells <= _MOST_CONFIRMED_AT_ONCE else 0


@draft_view
def overview(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    findings = findings_in(draft.game, snapshot)
    context = {
        "findings": findings,
        "errors": _by_rule(findings.errors),
        "warnings": _by_rule(findings.warnings),
        "accepted": _by_rule(findings.accepted),
        "conflicting": _unconfirmed(snapshot, "conflicting"),
        "placeholders": _unconfirmed(snapshot, "placeholder"),
    }
    return render_page(request, draft, "shop/overview.html", context, partial="attention")


def _by_rule(findings: list[Finding]) -> list[tuple[list[Finding], int]]:
    """Each rule's first findings, and how many more it has."""
    groups = defaultdict(list)
    for finding in findings:
        groups[finding.code].append(finding)
    return [(group[:_MOST_OF_ONE_RULE], len(group[_MOST_OF_ONE_RULE:])) for group in groups.values()]


def _unconfirmed(snapshot: Snapshot, source: str) -> list[UnconfirmedRows]:
    found = []
    for table in snapshot.active_tables.values():
        if rows := [row for row in snapshot[table] if row.source == source]:
            shown = [_unconfirmed_row(snapshot, table, row) for row in rows[:_MOST_UNCONFIRMED_ROWS]]
            found.append(UnconfirmedRows(table, shown, len(rows)))
    return found


def _unconfirmed_row(snapshot: Snapshot, table: Table[Row], row: Row) -> UnconfirmedRow:
    columns = [table.column_by_name[name] for name in doubtful_columns(table, row)]
    cells = [(column, column.of(row), worded(column.of(row), column)) for column in columns]
    return UnconfirmedRow(row, row_title(snapshot, table, row), cells)


urlpatterns = [path("", overview, name="overview")]
