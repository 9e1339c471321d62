"""A table as the grid's script holds it: whole at first, then only what has changed since its revision."""

from collections.abc import Callable, Iterable
from typing import Any

from economy.checks import Finding
from economy.checks.validation import validate_as_edited, validate_so_far
from economy.formulas.explaining import formula_texts
from economy.tables.derived import Figure, Figures, grid_of
from economy.tables.patches import changed_keys
from economy.tables.provenance import doubtful_columns
from economy.tables.table import Row, Table
from economy.tables.timing import changes_with_time
from economy.tables.values import Value
from economy.text.amounts import cell_amount
from economy.text.messages import Phrase
from economy.text.short_numbers import LARGE
from shop.models import Draft
from shop.snapshots import as_seen, cached_snapshot, snapshot_of, usual_snapshot
from shop.versions import findings_in, seen_findings
from shop.views.grid.columns import cell_reader, grid_columns
from shop.views.grid.faces import faces_for_grid
from shop.views.grid.names import names_for_grid
from shop.views.grid.usual import usual_state
from shop.views.live import pulse_of


def grid_state(draft: Draft, table_name: str, since: str = "", *, at_once: bool = False) -> dict[str, Any]:
    """`since` is the stamp of the revision that the grid has. When that is no longer cached, it gets every row.

    `at_once` does not wait for the checks of the game at other times. The grid then asks for those by itself.
    """
    snapshot = snapshot_of(draft)
    table, grid = snapshot.tables[table_name], grid_of(snapshot, table_name)
    figures = [derived.figures(snapshot) for derived in grid.derived]
    later = at_once and changes_with_time(usual_snapshot(draft))
    findings = findings_in(draft.game, usual_snapshot(draft), validate_as_edited if later else validate_so_far)
    seen = seen_findings(draft, findings)
    shown = (*seen.warnings, *seen.errors)
    state = pulse_of(draft, None if later else findings) | {"marks": _marks(shown, table)} | usual_state(draft, table)
    if timed := _marks((each for each in shown if each.spans), table):
        state["timedMarks"] = timed
    known = cached_snapshot(since)
    known = known and as_seen(draft, known)
    was = known.tables.get(table_name) if known and known.modules == snapshot.modules else None
    if known is None or was is None or not was.is_defined_as(table):
        known = None
        rows = list(snapshot[table])
        if grid.order_by:
            rows.sort(key=lambda row: getattr(row, str(grid.order_by)))
    else:
        old, new = known[table].by_uid, snapshot[table].by_uid
        moved = [uid for uid in changed_keys(old, new) if uid not in new or not new[uid].same_as(old.get(uid))]
        state["removed"] = [uid for uid in moved if uid not in new]
        for derived, now in zip(grid.derived, figures, strict=True):
            earlier = derived.figures(known)
            moved += [uid for uid in changed_keys(earlier, now) if earlier.get(uid) != now.get(uid)]
        rows = [new[uid] for uid in dict.fromkeys(moved) if uid in new]
    if known is None or formula_texts(known, table_name) != formula_texts(snapshot, table_name):
        state["columns"] = grid_columns(snapshot, table, grid)
    readers = [cell_reader(column) for column in table.columns]
    state["rows"] = [_row(table, row, readers, figures) for row in rows]
    state["overrides"] = {row.uid: row.overrides for row in rows if row.overrides}
    names = names_for_grid(snapshot, table, rows, known)
    state |= {"names": names, **faces_for_grid(snapshot, table, rows, names)}
    if table.own:
        state["places"] = [table.order_of(row)[0] for row in rows]
    return state


def _row(table: Table[Row], row: Row, readers: list[Callable[[Row], Value]], figures: list[Figures]) -> list[object]:
    cells = [read(row) for read in readers]
    return [row.uid, doubtful_columns(table, row), *cells, *[_plain(each.get(row.uid)) for each in figures]]


def _plain(figure: Figure) -> object:
    if isinstance(figure, int | float) and not abs(figure) < LARGE:
        return cell_amount(figure)
    return str(figure) if isinstance(figure, Phrase) else figure


def _marks(findings: Iterable[Finding], table: Table[Row]) -> list[tuple[str, str | None, str]]:
    """The gravest last, so that it wins its cell. A formula that has failed leaves a value that is out of date."""
    marks = [
        (place.row.uid, place.column, "error failed" if finding.code == "formula-error" else finding.severity)
        for finding in findings
        if (place := finding.place).row and place.table.name == table.name
    ]
    return sorted(marks, key=lambda mark: "failed" in mark[2])
