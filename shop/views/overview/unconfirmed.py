"""The values that nobody has confirmed, table by table."""

from dataclasses import dataclass

from django.core.paginator import Page
from django.http import HttpResponse

from economy.tables.caching import cached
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
from shop.views.base import Request, draft_view, render_fragment
from shop.views.paging import page_of

_TABLES_A_PAGE = 20
_UNCONFIRMED_ROWS_A_PAGE = 25
# A longer list is fetched when it is opened.
_MOST_CELLS_AT_ONCE = 20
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
    source: str
    page: Page[Row]
    rows: list[UnconfirmedRow]

    @property
    def cell_count(self) -> int:
        return sum(len(row.cells) for row in self.rows)

    @property
    def is_short(self) -> bool:
        return not self.page.has_other_pages() and self.cell_count <= _MOST_CELLS_AT_ONCE

    @property
    def confirmable_at_once(self) -> int:
        """How many cells one button confirms. It offers only what is on screen, and what one form can carry."""
        cells = self.cell_count
        return cells if 1 < cells <= _MOST_CONFIRMED_AT_ONCE else 0


@dataclass(frozen=True)
class UnconfirmedTables:
    row_count: int
    page: Page[Table[Row]]
    tables: list[UnconfirmedRows]


@draft_view
def unconfirmed_rows(request: Request, draft: Draft, table: str) -> HttpResponse:
    snapshot = snapshot_of(draft)
    source = "conflicting" if request.GET.get("source") == "conflicting" else "placeholder"
    context = {"unconfirmed": _unconfirmed(request, snapshot, snapshot.tables[table], source)}
    return render_fragment(request, draft, "shop/overview/unconfirmed.html#fetched_rows", context)


def unconfirmed_tables(request: Request, snapshot: Snapshot, source: str) -> UnconfirmedTables:
    counts = {table: len(_rows_from(snapshot, name, source)) for name, table in snapshot.active_tables.items()}
    page = page_of(request, [table for table, count in counts.items() if count], _TABLES_A_PAGE, source)
    shown = [_unconfirmed(request, snapshot, table, source) for table in page]
    return UnconfirmedTables(sum(counts.values()), page, shown)


def _unconfirmed(request: Request, snapshot: Snapshot, table: Table[Row], source: str) -> UnconfirmedRows:
    page = page_of(request, _rows_from(snapshot, table.name, source), _UNCONFIRMED_ROWS_A_PAGE)
    return UnconfirmedRows(table, source, page, [_unconfirmed_row(snapshot, table, row) for row in page])


@cached
def _rows_from(snapshot: Snapshot, table_name: str, source: str) -> list[Row]:
    return [row for row in snapshot.rows(table_name) if row.source == source]


def _unconfirmed_row(snapshot: Snapshot, table: Table[Row], row: Row) -> UnconfirmedRow:
    columns = [table.column_by_name[name] for name in doubtful_columns(table, row)]
    cells = [(column, column.of(row), worded(column.of(row), column)) for column in columns]
    return UnconfirmedRow(row, row_title(snapshot, table, row), cells)
