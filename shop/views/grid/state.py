"""A table as the grid's script holds it: whole at first, then only what has changed since its revision."""

from collections import defaultdict
from typing import Any

from economy.checks.validation import Findings
from economy.tables.columns import Column
from economy.tables.derived import Derived, Figure, Figures, grid_of
from economy.tables.provenance import doubtful_columns
from economy.tables.table import PROVENANCE, Row, Table
from economy.tables.wording import is_coded
from economy.text.messages import Phrase
from shop.models import Draft
from shop.sheets.vocabulary import column_words
from shop.snapshots import cached_snapshot, snapshot_of
from shop.versions import findings_in
from shop.views.live import pulse_of


def grid_state(draft: Draft, table_name: str, since: str = "") -> dict[str, Any]:
    """`since` is the stamp of the revision that the grid has. When that is no longer cached, it gets every row."""
    snapshot = snapshot_of(draft)
    table, grid = snapshot.tables[table_name], grid_of(snapshot, table_name)
    figures = [derived.figures(snapshot) for derived in grid.derived]
    state = pulse_of(draft) | {"marks": _marks(findings_in(draft.game, snapshot), table)}
    known = cached_snapshot(since)
    if known is None or known.modules != snapshot.modules or known.tables[table_name].columns != table.columns:
        rows = list(snapshot[table])
        if grid.order_by:
            rows.sort(key=lambda row: getattr(row, str(grid.order_by)))
        state["columns"] = [*_columns(table), *(_derived(*each) for each in enumerate(grid.derived))]
    else:
        old, new = known[table].by_uid, snapshot[table].by_uid
        moved = {uid for uid, row in new.items() if row is not old.get(uid)}
        for derived, now in zip(grid.derived, figures, strict=True):
            moved.update(uid for uid, _ in now.items() ^ derived.figures(known).items())
        rows = [row for uid, row in new.items() if uid in moved]
        state["removed"] = list(old.keys() - new.keys())
    state["rows"] = [_row(table, row, figures) for row in rows]
    return state


def _row(table: Table[Row], row: Row, figures: list[Figures]) -> list[object]:
    cells = [column.of(row) for column in table.columns]
    return [row.uid, doubtful_columns(table, row), *cells, *[_plain(each.get(row.uid)) for each in figures]]


def _plain(figure: Figure) -> object:
    return str(figure) if isinstance(figure, Phrase) else figure


def _marks(findings: Findings, table: Table[Row]) -> list[tuple[str, str | None, str]]:
    """Errors last, so that they win a cell that has a warning too."""
    return [
        (finding.uid, finding.column, finding.severity.value)
        for finding in (*findings.warnings, *findings.errors)
        if finding.table.name == table.name and finding.uid
    ]


def _columns(table: Table[Row]) -> list[dict[str, object]]:
    """A pasted header row may name a column by any word that an import knows."""
    words, headings = column_words(table), defaultdict(list)
    for word in words:
        if column := words.column(word):
            headings[column.name].append(word)
    return [
        _column(column) | {"headings": headings[column.name], "coded": is_coded(table, column)}
        for column in table.columns
    ]


def _column(column: Column) -> dict[str, object]:
    return {
        "name": column.name,
        "label": str(column.label),
        "help": str(column.help),
        "kind": column.type.called.value,
        "numeric": column.numeric,
        "key": column.key,
        "isId": column.type.is_id,
        "isPosition": column.is_position,
        "provenance": column.name in PROVENANCE,
        "prose": column.prose,
        "refersTo": None if column.type.is_list else column.refers_to,
        "choices": [(choice.value, str(choice.label)) for choice in column.choices],
    }


def _derived(index: int, derived: Derived) -> dict[str, object]:
    return {
        # No real column's name can start with "=".
        "name": f"={index}",
        "label": str(derived.label),
        "derived": True,
        "numeric": derived.decimals is not None,
        "decimals": None if derived.ready_rounded else derived.decimals,
        "suffix": derived.suffix,
        "choices": [],
    }
