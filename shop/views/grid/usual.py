"""How a table differs from the usual data, at a time or as of an event."""

from collections import defaultdict
from typing import Any

from economy.tables.patches import changed_keys
from economy.tables.table import Row, Table
from shop.models import Draft
from shop.pages import pages_in
from shop.snapshots import snapshot_of, usual_snapshot
from shop.views.grid.columns import grid_value


def usual_state(draft: Draft, table: Table[Row]) -> dict[str, Any]:
    """`usual` is by uid and column: the usual value, and how it is changed unless it only follows a formula."""
    usual = usual_snapshot(draft)
    notes = {uid: str(note) for pages in pages_in(usual) for uid, note in pages.row_notes(usual, table).items()}
    state: dict[str, Any] = {"rowNotes": notes} if notes else {}
    if not draft.viewpoint:
        return state
    old, new, own = usual[table].by_uid, snapshot_of(draft)[table].by_uid, draft.viewpoint.own_cells(usual, table)
    cells: dict[str, dict[str, object]] = defaultdict(dict)
    for uid in {*changed_keys(old, new), *(uid for uid, _ in own)}:
        for column in table.data_columns if uid in old and uid in new else ():
            how = own.get((uid, column.name), "")
            if how or column.of(old[uid]) != column.of(new[uid]):
                cells[uid][column.name] = grid_value(column, column.of(old[uid])), str(how)
    return state | {"usual": cells}
