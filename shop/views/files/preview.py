"""What an import would do, as its page shows it: the cells, the problems and the findings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.core.paginator import Paginator

from economy.changes import Plan
from economy.changes.diff import RowChange
from economy.checks import Finding
from economy.tables.columns import Column
from economy.tables.own_tables import OwnColumn, OwnTable
from economy.tables.table import Row, Table
from economy.tables.wording import worded
from economy.text.messages import Wording
from shop.older_values import OlderValue
from shop.sheets.back_at_download import ALL, BackAtDownload
from shop.sheets.problems import FileProblem, by_cause
from shop.sheets.proposal import Proposal
from shop.views.files.counting import Tally, is_only_retyped

_PER_PAGE = 100
_PROBLEMS_PER_CAUSE = 5
_MOST_FINDINGS = 30
# A request holds at most 1,000 fields.
_MOST_BOXES = 200


@dataclass(frozen=True)
class Cause:
    # Each with its table and column as the page's other controls name them.
    shown: list[tuple[FileProblem, Wording, Wording]]
    not_shown: int
    # The rows that skipping would get past it, as `2-5, 9`.
    rows: str


@dataclass(frozen=True)
class CellView:
    column: Column
    before: str
    after: str
    changed: bool
    older: OlderValue | None
    # Whether it overrides its formula, where the import changes that.
    overrides: bool | None


@dataclass(frozen=True)
class RowView:
    # None for a row that is not in the file.
    number: int | None
    key: str
    added: bool
    deleted: bool
    older: OlderValue | None
    cells: list[CellView]


@dataclass(frozen=True)
class Grid:
    table: Table[Row]
    # Changed rows show only their changed cells. Added and deleted ones show their columns side by side.
    of_changed_rows: bool
    columns: list[Column]
    rows: list[RowView]


@dataclass(frozen=True)
class BackView:
    back: BackAtDownload
    chosen: bool
    chosen_with_all: bool


def problems_preview(proposal: Proposal, page: str | None) -> dict[str, object]:
    """A few of each cause or, given a page, that page of all of them."""
    if page is not None:
        shown = Paginator(proposal.problems, _PER_PAGE).get_page(page)
        return {"page": shown, "causes": [Cause(_labelled(proposal, shown), 0, "")]}
    header_rows = {(part.table.name, part.header.row) for part in proposal.parts}
    header_rows |= {(table.name, table.header_row) for table in proposal.new_tables}
    causes = []
    for group in by_cause(proposal.problems):
        rows = (each.row for each in group if each.row and header_rows and (each.table, each.row) not in header_rows)
        causes.append(
            Cause(_labelled(proposal, group[:_PROBLEMS_PER_CAUSE]), len(group[_PROBLEMS_PER_CAUSE:]), _ranges(rows))
        )
    return {"causes": causes, "cut_short": any(cause.not_shown for cause in causes)}


def _labelled(proposal: Proposal, problems: Iterable[FileProblem]) -> list[tuple[FileProblem, Wording, Wording]]:
    labelled = []
    proposed = {table.name: table.title for table in proposal.new_tables}
    for problem in problems:
        table = proposal.snapshot.tables.get(problem.table or "")
        column = problem.column or ""
        title = proposed.get(problem.table or "", problem.table or "")
        labelled.append((problem, table.title, table.label_of(column)) if table else (problem, title, column))
    return labelled


def _ranges(numbers: Iterable[int]) -> str:
    runs = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)


def back_at_download_preview(proposal: Proposal) -> dict[str, object]:
    backs, asked = proposal.back_at_download, proposal.options.put_back
    # Those that “all” leaves out come first, since only their own box can choose them.
    shown = sorted(backs, key=lambda back: not back.changed_since)[:_MOST_BOXES]
    return {
        "backs": [BackView(each, each.is_among(asked), each.is_among({ALL}.intersection(asked))) for each in shown],
        "back_count": len(backs),
        "all_put_back": ALL in asked,
    }


def changes_preview(
    proposal: Proposal,
    plan: Plan,
    page: str | None,
    findings: tuple[list[Finding], list[Finding]],
    older_values: Iterable[OlderValue] = (),
) -> dict[str, object]:
    """`findings` are those raised and those cleared."""
    older = {(each.uid, each.column): each for each in older_values}
    reverted = {uid for uid, _ in older}
    numbers = {uid: row.number for part in proposal.parts for uid, row in part.comparison.row_by_uid.items()}
    tables = sorted(plan.after.tables, key=lambda name: name not in plan.after.schema.defining)
    places = {name: place for place, name in enumerate(tables)}

    def most_harmful_first(change: RowChange) -> tuple[int, bool, bool, bool, int]:
        uid = change.row.uid
        place = places[change.table]
        return place, uid not in reverted, change.after is not None, change.before is None, numbers.get(uid, 0)

    shown = Paginator(sorted(_beside_new_tables(proposal, plan), key=most_harmful_first), _PER_PAGE).get_page(page)
    grids = []
    for (name, updates), grouped in groupby(shown, key=lambda each: (each.table, bool(each.before and each.after))):
        table, changes = plan.after.tables[name], list(grouped)
        columns = _telling_columns(table, changes)
        grids.append(Grid(table, updates, columns, list(_rows(table, changes, columns, numbers, older))))
    tally, (raised, cleared) = Tally.of_plan(plan, proposal), findings
    unchanged = sum(part.comparison.unchanged for part in proposal.parts if tally.holds_rows(part.table.name))
    return {
        "page": shown,
        "changes_anything": bool(plan.changes),
        "grids": grids,
        "counts": tally.rows | {"unchanged": unchanged},
        "shaping": tally.shaping,
        "older_count": len(older),
        "raised": raised[:_MOST_FINDINGS],
        "raised_count": len(raised),
        "cleared": cleared[:_MOST_FINDINGS],
        "cleared_count": len(cleared),
    }


def _beside_new_tables(proposal: Proposal, plan: Plan) -> Iterator[RowChange]:
    """A new table is shown as a whole, so its rows and definitions are not listed one by one."""
    new = {table.name for table in proposal.new_tables}
    for change in plan.changes:
        row = change.row
        defined = row.name if isinstance(row, OwnTable) else row.table if isinstance(row, OwnColumn) else None
        if change.table not in new and defined not in new and not is_only_retyped(change):
            yield change


def _telling_columns(table: Table[Row], changes: Sequence[RowChange]) -> list[Column]:
    def tells(column: Column, change: RowChange) -> bool:
        if change.before and change.after:
            return column.of(change.before) != column.of(change.after) or _overrides(column, change) is not None
        return column.of(change.row) != column.default

    return [column for column in table.columns if column.key or any(tells(column, change) for change in changes)]


def _overrides(column: Column, change: RowChange) -> bool | None:
    was, now = (column.name in (row.overrides if row else ()) for row in (change.before, change.row))
    return None if was == now else now


def _rows(
    table: Table[Row],
    changes: Sequence[RowChange],
    columns: Sequence[Column],
    numbers: Mapping[str, int],
    older: Mapping[tuple[str, str | None], OlderValue],
) -> Iterator[RowView]:
    for change in changes:
        uid, cells = change.row.uid, []
        for column in columns:
            before, after = (
                str(worded(column.of(row), column, table)) for row in (change.before or change.row, change.row)
            )
            overrides = _overrides(column, change)
            cells.append(CellView(column, before, after, before != after, older.get((uid, column.name)), overrides))
        added, deleted = change.before is None, change.after is None
        yield RowView(numbers.get(uid), table.key_text(change.row), added, deleted, older.get((uid, None)), cells)
