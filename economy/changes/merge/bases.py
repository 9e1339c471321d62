"""Working out a merge's base from other snapshots. A base is only compared with, so it need not be whole."""

from collections.abc import Iterable
from dataclasses import replace

from economy.changes.diff import RowChange, with_cells_of
from economy.changes.merge.conflicts import ConflictKind, Side
from economy.changes.merge.merging import merge
from economy.changes.pairing import Pairing
from economy.changes.references import follow_table_names
from economy.changes.renaming import with_names_of, with_table_names_of
from economy.changes.reshaping import reshape_rows
from economy.formulas.tables import CONSTANTS
from economy.tables.own_tables import OWN_TABLES
from economy.tables.snapshot import Snapshot
from economy.tables.table import PROVENANCE, Row

# (table, the row's uid, column)
Cell = tuple[str, str, str]


def moved(base: Snapshot, start: Snapshot, end: Snapshot) -> Snapshot:
    """With the changes from `start` to `end`, but for cells that have gone their own way since `start`."""
    return end if base is start else merge(start, base, end, otherwise=Side.OURS).plan.after


def combined(older: Snapshot, one: Snapshot, other: Snapshot) -> Snapshot:
    """The changes of both. Where they disagree neither counts, since drafts may have settled that differently."""
    both = merge(older, one, other, otherwise=Side.OURS)
    after = both.plan.after
    disputed: dict[str, dict[str, Row | None]] = {}
    for conflict in both.conflicts:
        (was, ours, _), rows = conflict.rows, disputed.setdefault(conflict.table.name, {})
        row = ours and rows.get(ours.uid, after.by_uid(conflict.table.name).get(ours.uid))
        if conflict.kind is ConflictKind.BOTH_CHANGED and was and row and conflict.column:
            rows[row.uid] = with_cells_of(was, row, {conflict.column})
        elif conflict.kind is ConflictKind.DELETED_AND_CHANGED and was:
            uid = (ours or was).uid
            rows[uid] = replace(was, uid=uid)
        elif conflict.kind is ConflictKind.BOTH_ADDED and ours:
            rows[ours.uid] = None
    return after.with_rows(disputed)


def agreed(base: Snapshot, one: Snapshot, other: Snapshot) -> Snapshot:
    """With the changes that both have made alike. What is left between it and either is that side's own."""
    if one is base or other is base:
        return base
    # Tables, then columns, then rows: each is compared under the names that the base has by then.
    base = reshape_rows(base, follow_table_names(base, _with_alike(base, one, other, [OWN_TABLES.name])))
    one, other = (with_table_names_of(base, side) for side in (one, other))
    base = reshape_rows(base, _with_alike(base, one, other, [*base.declared.defining, CONSTANTS.name]))
    one, other = (with_names_of(base, side) for side in (one, other))
    return _with_alike(base, one, other, [name for name, table in base.tables.items() if not table.defines])


def _with_alike(base: Snapshot, one: Snapshot, other: Snapshot, names: Iterable[str]) -> Snapshot:
    pairing = Pairing(base, one, other)
    alike: dict[str, dict[str, Row | None]] = {}
    for name in names:
        old, ours, theirs = pairing.rows(name)
        rows = alike[name] = {row.uid: None for each, row in old.items() if each not in ours and each not in theirs}
        for identity in ours.keys() & theirs.keys():
            was, row = old.get(identity), ours[identity]
            if row.same_as(was) or theirs[identity].same_as(was):
                continue
            differing = RowChange(name, row, theirs[identity]).cells().keys()
            if was:
                rows[was.uid] = with_cells_of(row, was, RowChange(name, was, row).cells().keys() - differing)
            elif not differing - set(PROVENANCE):
                rows[row.uid] = row
    return base.with_rows(alike)


def with_cells_from(giver: Snapshot, base: Snapshot, cells: Iterable[Cell]) -> Snapshot:
    replaced: dict[str, dict[str, Row | None]] = {}
    for table, uid, column in cells:
        rows = replaced.setdefault(table, {})
        given, row = giver.by_uid(table).get(uid), rows.get(uid) or base.by_uid(table).get(uid)
        if given and row and column in base.tables[table].column_by_name:
            rows[uid] = with_cells_of(given, row, {column})
    return base.with_rows(replaced)
